"""How much a new stage counts against the model that it builds on."""

from collections import Counter
from collections.abc import Sequence

from models_app.gist.stages import Stage, experience

# Enough for one label to show in the scores, and too little for it to do harm.
LEAST = 0.03
# Trust is halfway at this many judgments of a kind, plus `_BASE_WEIGHT` for each one of that kind
# that the base has seen.
_HALFWAY = 12.0
_BASE_WEIGHT = 0.5
# What a judgment counts for towards other kinds, where the base has not seen those either.
_SPILLOVER = 0.1


def trust_by_kind(taught: Counter[str], base: Sequence[Stage], most: float) -> dict[str, float]:
    """New judgments of a kind are weighed against those of that kind that the base has seen."""
    if not base:
        return {"": 1.0}
    known = experience(base)

    def trust(kind: str) -> float:
        others = 0 if known[kind] else taught.total() - taught[kind]
        count = taught[kind] + _SPILLOVER * others
        half = _HALFWAY + _BASE_WEIGHT * known[kind]
        # Squares keep a handful of odd labels harmless, and let many take over.
        earned = count**2 / (count**2 + half**2)
        return LEAST + max(most - LEAST, 0) * earned

    return {kind: trust(kind) for kind in sorted({"", *taught, *known})}
