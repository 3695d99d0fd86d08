"""95% intervals from leaving out one item, or one whole judgment, at a time.

Nothing is random, so the same labels give the same interval whatever their order or coding.
"""

import math
from collections.abc import Callable
from functools import cached_property

import numpy as np

from annotate.agreement import tallies
from annotate.agreement.estimates import (
    NO_SHARED_ITEMS,
    ONE_LABEL,
    TOO_FEW,
    Estimate,
    Z,
    undefined,
)
from annotate.agreement.means import wilson
from annotate.agreement.tallies import AGREEING, SHARED, Floats

Statistic = Callable[[Floats], Floats]

# Imagined items, half agreed and half disputed, that go into the interval but not the value.
# Without them a rare class gives intervals that are too narrow, and perfect agreement none.
IMAGINED_ITEMS = 2.0


class Sample:
    """`units` is a tally; `repeats` says how many times each of its columns occurred."""

    def __init__(self, units: Floats, repeats: Floats, clustered: bool) -> None:
        self.units, self.repeats, self.clustered = units, repeats, clustered
        self.total = units @ repeats
        self.size = int(repeats @ (units[SHARED] > 0))

    def observed(self) -> Estimate:
        """Wilson's interval, at the number of independent items that would vary as much."""
        if not self.size:
            return undefined(NO_SHARED_ITEMS)
        share = min(float(tallies.observed(self.total)), 1.0)
        if self.clustered and self.size < 2:
            return Estimate(share, None, None, self.size, TOO_FEW)
        surplus = self.units[AGREEING] - share * self.units[SHARED]
        if self.clustered:
            shifts = surplus / (self.total[SHARED] - self.units[SHARED])
            variance = _variance(shifts, self.repeats)
        else:
            variance = float(self.repeats @ surplus**2) / self.size**2
        effective = share * (1 - share) / variance if variance > 1e-20 else self.size
        return Estimate(share, *wilson(share, effective, self._quantile), self.size)

    def coefficient(self, statistic: Statistic) -> Estimate:
        if not self.size:
            return undefined(NO_SHARED_ITEMS)
        if statistic is not tallies.ac1 and np.count_nonzero(tallies.blocks(self.total)[1]) < 2:
            return undefined(ONE_LABEL, self.size)
        value = min(float(statistic(self.total)), 1.0)
        if self.clustered and self.size < 2:
            return Estimate(value, None, None, self.size, TOO_FEW)
        total, without_each, removed, repeats = self._smoothed
        centre = float(statistic(total))
        variance = _variance((statistic(without_each) - centre) / removed, repeats)
        # Fisher's transformation keeps the interval inside -1..1 and skews it away from the ends.
        centre = max(centre, -0.99)
        reach = self._quantile * math.sqrt(variance) / (1 - centre**2)
        low, high = (math.tanh(math.atanh(centre) + side * reach) for side in (-1, 1))
        return Estimate(value, min(low, value), max(high, value), self.size)

    @cached_property
    def _smoothed(self) -> tuple[Floats, Floats, Floats, Floats]:
        """The total with the imagined items; that total less each unit; how much was removed."""
        categories = tallies.category_count(self.units)
        agreed = np.eye(categories).ravel()
        weights = (agreed + (1 - agreed) / (categories - 1)) * IMAGINED_ITEMS / (2 * categories)
        # Sentences of one judgment agree or differ in runs, so an imagined unit is a run too.
        run = math.sqrt(self.total[SHARED] / self.size)
        units = np.hstack([self.units, tallies.cell_tallies(categories) * run])
        repeats = np.concatenate([self.repeats, weights])
        total, removed = units @ repeats, np.minimum(repeats, 1)
        return total, total[:, None] - units * removed, removed, repeats

    @cached_property
    def _quantile(self) -> float:
        if not self.clustered:
            return Z
        # Imported here to keep it out of the web server's start-up.
        from scipy.special import stdtrit

        return float(stdtrit(self.size - 1, 0.975))


def _variance(shifts: Floats, repeats: Floats) -> float:
    size = repeats.sum()
    return float(repeats @ (shifts - repeats @ shifts / size) ** 2 * (size - 1) / size)
