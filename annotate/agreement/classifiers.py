"""A two-way classifier's scores with 95% intervals, and the paired comparison of two."""

import math
from collections.abc import Sequence

from scipy.optimize import brentq
from scipy.stats import binomtest

from annotate.agreement.estimates import NO_ITEMS, Estimate, Z, undefined
from annotate.agreement.means import proportion, wilson

_EDGE = 1e-9


def class_scores(hits: int, false_alarms: int, misses: int) -> tuple[Estimate, Estimate, Estimate]:
    """Precision, recall and F1. F1 rises with the share of hits, and takes its interval."""
    f1, total = undefined(NO_ITEMS), hits + false_alarms + misses
    if total:
        shares = hits / total, *wilson(hits / total, total)
        value, low, high = (2 * share / (1 + share) for share in shares)
        f1 = Estimate(value, low, high, total)
    return proportion(hits, hits + false_alarms), proportion(hits, hits + misses), f1


def auc_estimate(auc: float | None, positives: int, negatives: int) -> Estimate:
    """Newcombe's score interval, which needs only the counts and keeps a width at 0 and 1."""
    if auc is None or not (positives and negatives):
        return undefined(NO_ITEMS)
    others = (positives + negatives) / 2 - 1

    def beyond(true: float) -> float:
        spread = 1 + others * ((1 - true) / (2 - true) + true / (1 + true))
        return abs(true - auc) - Z * math.sqrt(true * (1 - true) * spread / positives / negatives)

    inside = min(max(auc, _EDGE), 1 - _EDGE)
    low = brentq(beyond, 0, inside) if auc > _EDGE else 0.0
    high = brentq(beyond, inside, 1) if auc < 1 - _EDGE else 1.0
    return Estimate(auc, low, high, positives + negatives)


def paired_difference(only_first: int, only_second: int, items: int) -> Estimate:
    """In accuracy, from how many items each alone got right. The interval is Agresti and Min's."""
    size, gap = items + 2, only_first - only_second
    reach = Z * math.sqrt(only_first + only_second + 1 - gap**2 / size) / size
    return Estimate(gap / items, max(-1, gap / size - reach), min(1, gap / size + reach), items)


def mcnemar(only_first: int, only_second: int) -> float:
    """The exact two-sided p-value."""
    differing = only_first + only_second
    return float(binomtest(only_first, differing).pvalue) if differing else 1.0


def holm(p_values: Sequence[float]) -> list[float]:
    """Adjusted for there being several tests."""
    adjusted, highest = list(p_values), 0.0
    for rank, at in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        adjusted[at] = highest = max(highest, min(1.0, p_values[at] * (len(p_values) - rank)))
    return adjusted
