"""Shares, medians and their differences, each with a 95% interval."""

import math

import numpy as np
from numpy.typing import ArrayLike

from annotate.agreement.estimates import NO_ITEMS, TOO_FEW, Estimate, Z, undefined


def proportion(hits: int, total: int) -> Estimate:
    if not total:
        return undefined(NO_ITEMS)
    return Estimate(hits / total, *wilson(hits / total, total), total)


def wilson(share: float, size: float, quantile: float = Z) -> tuple[float, float]:
    pull = quantile**2 / size
    centre = (share + pull / 2) / (1 + pull)
    reach = math.sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    return max(0.0, min(share, centre - reach)), min(1.0, max(share, centre + reach))


def median(values: ArrayLike) -> Estimate:
    """The interval runs between two of the values, so it assumes nothing about their spread."""
    ordered = np.sort(np.asarray(values, dtype=float))
    size = len(ordered)
    if not size:
        return undefined(NO_ITEMS)
    middle = float(np.median(ordered))
    # How many values fall below the true median is binomial with a chance of one half.
    below = np.arange(1, size // 2 + 1)
    log_ways = np.concatenate([[0.0], np.cumsum(np.log((size - below + 1) / below))])
    rank = int((np.cumsum(np.exp(log_ways - size * math.log(2))) <= 0.025).sum())
    if not rank:
        return Estimate(middle, None, None, size, TOO_FEW)
    return Estimate(middle, float(ordered[rank - 1]), float(ordered[-rank]), size)


def difference(a: Estimate, b: Estimate) -> Estimate:
    """`a` less `b`, from independent samples. The interval combines theirs (MOVER)."""
    items = a.items + b.items
    if a.value is None or b.value is None:
        return undefined(a.reason if a.value is None else b.reason, items)
    gap = a.value - b.value
    if a.low is None or a.high is None or b.low is None or b.high is None:
        return Estimate(gap, None, None, items, TOO_FEW)
    down = math.hypot(a.value - a.low, b.high - b.value)
    up = math.hypot(a.high - a.value, b.value - b.low)
    return Estimate(gap, gap - down, gap + up, items)
