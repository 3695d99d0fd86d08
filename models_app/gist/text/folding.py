"""Text without the differences that do not matter: wraps, width, variant characters."""

import re
import unicodedata
from functools import lru_cache

# Of folded text, in which ，；：！？ are narrow.
CLAUSE = re.compile(r"[^,。;:!?]+[,。;:!?]*")


def fold(text: str) -> str:
    # A character at a time, so that a piece of a text folds to a piece of the folded text.
    return "".join(map(_folded, text))


def origins(text: str) -> list[int]:
    """For each character of `fold(text)`, where in `text` it came from."""
    return [at for at, character in enumerate(text) for _ in _folded(character)]


def however_spaced(words: str) -> re.Pattern[str]:
    """Finds them in text that is not folded: across wraps, in either case, with 台 or 臺."""
    letters = ("[台臺]" if one in "台臺" else re.escape(one) for one in "".join(words.split()))
    return re.compile(r"\s*".join(letters), re.IGNORECASE)


@lru_cache(maxsize=2**15)
def _folded(character: str) -> str:
    category = unicodedata.category(character)
    plain = unicodedata.normalize("NFKC", character)
    # ① and ⒈ number a list, and must not join the digits that follow them.
    if category == "No" and plain.rstrip(".").isdecimal():
        return f"({plain.rstrip('.')})"
    kept = (c for c in plain if not c.isspace() and unicodedata.category(c) not in ("Mn", "Cf"))
    return "".join(kept).replace("臺", "台")
