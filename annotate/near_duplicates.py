import unicodedata
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable

# Dice's coefficient over runs of characters, from which two texts count as one.
TOO_ALIKE = 0.7
# The share of an excerpt that its source holds. The rest allows for a site's own lines.
EXCERPTED = 0.97


class Distinct:
    """Admits a text unless it is nearly one admitted before, or comes from the same place."""

    def __init__(self, width: int) -> None:
        self.width = width
        self.admitted: dict[Hashable, set[str]] = {}

    def admit(self, text: str, place: Hashable) -> bool:
        plain = _plain(text)
        runs = {plain[at : at + self.width] for at in range(max(1, len(plain) - self.width + 1))}
        if place in self.admitted or any(
            2 * len(runs & other) >= TOO_ALIKE * (len(runs) + len(other))
            for other in self.admitted.values()
        ):
            return False
        self.admitted[place] = runs
        return True


class Copies:
    """Finds texts that are mostly the same sentences. Light enough to hold a whole project."""

    def __init__(self, texts: Iterable[tuple[int, str]]) -> None:
        self.lengths: dict[int, int] = {}
        self.holders: dict[int, list[int]] = defaultdict(list)
        for key, text in texts:
            sentences = _sentences(text)
            self.lengths[key] = sum(map(len, sentences))
            for sentence in sentences:
                self.holders[hash(sentence)].append(key)

    def of(self, text: str) -> set[int]:
        sentences = _sentences(text)
        shared: Counter[int] = Counter()
        for sentence in sentences:
            for key in self.holders.get(hash(sentence), ()):
                shared[key] += len(sentence)
        length = sum(map(len, sentences))
        return {
            key
            for key, common in shared.items()
            if 2 * common >= TOO_ALIKE * (length + self.lengths[key])
        }


def is_excerpt(text: str, source: str) -> bool:
    sentences, whole = _sentences(text), _plain(source)
    found = sum(len(sentence) for sentence in sentences if sentence in whole)
    return found >= EXCERPTED * sum(map(len, sentences))


def _sentences(text: str) -> set[str]:
    return set(_plain(text).split("。"))


def _plain(text: str) -> str:
    return "".join(unicodedata.normalize("NFKC", text).split())


def letters_of(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold()))
