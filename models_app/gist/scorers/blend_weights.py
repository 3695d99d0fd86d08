"""How much a new stage counts against the model that it builds on."""

from collections import Counter
from collections.abc import Sequence

from models_app.gist.scorers.stages import Stage, judgments_by_category

# Enough for one label to show in the scores, and too little for it to do harm.
LEAST_WEIGHT = 0.03
# The weight is halfway at this many judgments of a category, plus `_BASE_WEIGHT` for each one of
# that category that the base has seen.
_HALFWAY = 12.0
_BASE_WEIGHT = 0.5
# What a judgment counts for towards other categories, where the base has not seen those either.
_SPILLOVER = 0.1


def blend_weights_by_category(
    taught: Counter[str], base: Sequence[Stage], most: float
) -> dict[str, float]:
    """New judgments of a category are weighed against those of it that the base has seen."""
    if not base:
        return {"": 1.0}
    known = judgments_by_category(base)

    def weight(category: str) -> float:
        others = 0 if known[category] else taught.total() - taught[category]
        count = taught[category] + _SPILLOVER * others
        half = _HALFWAY + _BASE_WEIGHT * known[category]
        # Squares keep a handful of odd labels harmless, and let many take over.
        earned = count**2 / (count**2 + half**2)
        return LEAST_WEIGHT + max(most - LEAST_WEIGHT, 0) * earned

    return {category: weight(category) for category in sorted({"", *taught, *known})}
