"""Text without the differences that do not matter: wraps, width, variant characters."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from models_app.spans import Span

# Of folded text, in which ，；：！？ are narrow.
CLAUSE = re.compile(r"[^,。;:!?]+[,。;:!?]*")


class _FoldedCharacters(dict[int, str]):
    """A table for `str.translate` that fills as characters are met, up to a limit."""

    def __missing__(self, code: int) -> str:
        folded = _folded(chr(code))
        if len(self) < 2**15:
            self[code] = folded
        return folded


_FOLDED = _FoldedCharacters()


def fold(text: str) -> str:
    # A character at a time, so that a piece of a text folds to a piece of the folded text.
    return text.translate(_FOLDED)


def origins(text: str) -> list[int]:
    """For each character of `fold(text)`, where in `text` it came from."""
    return [at for at, character in enumerate(text) for _ in _FOLDED[ord(character)]]


def folded_spans(text: str, spans: Iterable[Sequence[int]]) -> list[Span]:
    """Where each span of `text` lies in `fold(text)`."""
    pairs = [(span[0], span[1]) for span in spans]
    moved, position, length = {}, 0, 0
    for edge in sorted({edge for pair in pairs for edge in pair}):
        length += len(fold(text[position:edge]))
        moved[edge], position = length, edge
    return [(moved[start], moved[end]) for start, end in pairs]


def however_spaced(words: str) -> re.Pattern[str]:
    """Finds them in text that is not folded: across wraps, in either case, with 台 or 臺."""
    letters = ("[台臺]" if one in "台臺" else re.escape(one) for one in "".join(words.split()))
    return re.compile(r"\s*".join(letters), re.IGNORECASE)


def _folded(character: str) -> str:
    category = unicodedata.category(character)
    plain = unicodedata.normalize("NFKC", character)
    # ① and ⒈ number a list, and must not join the digits that follow them.
    if category == "No" and plain.rstrip(".").isdecimal():
        return f"({plain.rstrip('.')})"
    kept = (c for c in plain if not c.isspace() and unicodedata.category(c) not in ("Mn", "Cf"))
    return "".join(kept).replace("臺", "台")
