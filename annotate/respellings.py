"""Recognises an item in a text that someone has retyped, trimmed or padded."""

import unicodedata
from functools import lru_cache

from models_app.causal.mining.clauses import LONGEST_CLAUSE
from models_app.causal.mining.words import reading
from models_app.causal.pairs import Pair

# Percentages of characters that two texts have in common, in order.
SAME_CLAUSE = 80
SAME_OPENING = 55
# Fewer characters than this are part of too many pairs to stand for one.
SHORTEST_EXCERPT = 8
OPENING = 2000
RUN_LENGTH = 8
RUNS_SAMPLED = 100
SHARED_RUNS = 0.5


class AskedPair:
    """The connective, the order of the clauses, and kana for kanji make no difference."""

    def __init__(self, pair: Pair) -> None:
        clauses = _spellings(pair.cause), _spellings(pair.connective), _spellings(pair.effect)
        self.spellings = list(zip(*clauses, strict=True))

    def repeats(self, cause: str, effect: str) -> bool:
        stored = zip(_spellings(cause), _spellings(effect), strict=True)
        return any(
            _same_clauses(asked, held) for asked, held in zip(self.spellings, stored, strict=True)
        )


class AskedJudgment:
    """Runs of characters find an excerpt or a padded copy, and the opening finds a respelt one."""

    def __init__(self, text: str) -> None:
        self.letters = _letters(text)
        self.runs = {self.letters[at : at + RUN_LENGTH] for at in range(len(self.letters))}
        self.sample = _sampled_runs(self.letters)

    def repeats(self, text: str) -> bool:
        from rapidfuzz.fuzz import ratio

        letters = _letters(text)
        sample = _sampled_runs(letters)
        return (
            ratio(self.letters[:OPENING], letters[:OPENING]) >= SAME_OPENING
            or sum(run in self.runs for run in sample) >= SHARED_RUNS * len(sample)
            or sum(run in letters for run in self.sample) >= SHARED_RUNS * len(self.sample)
        )


def _same_clauses(asked: tuple[str, ...], held: tuple[str, ...]) -> bool:
    from rapidfuzz.fuzz import partial_ratio, ratio

    def holds(text: str, parts: tuple[str, ...]) -> bool:
        return all(
            len(part) <= len(text) and partial_ratio(part, text) >= SAME_CLAUSE for part in parts
        )

    cause, connective, effect = asked
    return (
        ratio(cause + effect, "".join(held)) >= SAME_CLAUSE
        or holds(cause + connective + effect, held)
        or (len(cause + effect) >= SHORTEST_EXCERPT and holds("".join(held), (cause, effect)))
    )


@lru_cache(maxsize=20_000)
def _spellings(clause: str) -> tuple[str, str]:
    """As written, and as read aloud."""
    written = _letters(clause)[:LONGEST_CLAUSE]
    return written, reading(written)


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold()))


def _sampled_runs(letters: str) -> list[str]:
    starts = range(0, max(1, len(letters) - RUN_LENGTH), max(1, len(letters) // RUNS_SAMPLED))
    return [letters[at : at + RUN_LENGTH] for at in starts]
