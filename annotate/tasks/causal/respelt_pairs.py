"""Recognises a pair in a text that someone has retyped, trimmed or padded."""

from functools import lru_cache

from annotate.near_duplicates import letters_of
from models_app.causal.mining.clauses import LONGEST_CLAUSE
from models_app.causal.mining.words import reading
from models_app.causal.pairs import Pair

# Percentages of characters that two texts have in common, in order.
SAME_CLAUSE = 80
# Fewer characters than this are part of too many pairs to stand for one.
SHORTEST_EXCERPT = 8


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
    written = letters_of(clause)[:LONGEST_CLAUSE]
    return written, reading(written)
