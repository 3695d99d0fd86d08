"""95% intervals from leaving out one item, or one whole judgment, at a time.

Nothing is random, so the same labels give the same interval whatever their order or coding.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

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
from annotate.agreement.tallies import AGREEING, SHARED, Codes, Floats

Statistic = Callable[[Floats], Floats]

# Imagined items, half agreed and half disputed, that go into the interval but not the value.
# Without them a rare class gives intervals that are too narrow, and perfect agreement none.
IMAGINED_ITEMS = 2.0


class Samples:
    """Many samples at once, since a page has hundreds. Each method gives an estimate for each.

    `units` is a tally. For each of its columns, `repeats` says how many times it occurred, and
    `sample` to which of the `count` samples it belongs.
    """

    def __init__(
        self,
        units: Floats,
        repeats: Floats | None = None,
        sample: Codes | None = None,
        count: int = 1,
        *,
        clustered: bool,
    ) -> None:
        self.units, self.count, self.clustered = units, count, clustered
        self.repeats = np.ones(units.shape[1]) if repeats is None else repeats
        self.sample = np.zeros(units.shape[1], np.int64) if sample is None else sample
        weighted = units if repeats is None else units * repeats
        self.totals = np.array([np.bincount(self.sample, row, count) for row in weighted], float)
        sizes = np.bincount(self.sample, self.repeats * (units[SHARED] > 0), count)
        self.sizes = sizes.astype(np.int64)

    # An empty or one-sided sample divides by zero, and then gets a reason in place of a value.
    @np.errstate(divide="ignore", invalid="ignore")
    def observed(self) -> list[Estimate]:
        """Wilson's interval, at the number of independent items that would vary as much."""
        shares = np.minimum(tallies.observed(self.totals), 1)
        surplus = self.units[AGREEING] - shares[self.sample] * self.units[SHARED]
        if self.clustered:
            shifts = surplus / (self.totals[SHARED][self.sample] - self.units[SHARED])
            variances = _variances(shifts, self.repeats, self.sample, self.count)
        else:
            squares = np.bincount(self.sample, self.repeats * surplus**2, self.count)
            variances = squares / self.sizes**2
        effective = np.where(variances > 1e-20, shares * (1 - shares) / variances, self.sizes)
        columns = self.sizes, shares, effective, self._quantiles
        return [
            self._without_interval(share, size)
            or Estimate(share, *wilson(share, independent, quantile), size)
            for size, share, independent, quantile in _rows(columns)
        ]

    @np.errstate(divide="ignore", invalid="ignore")
    def coefficient(self, statistic: Statistic) -> list[Estimate]:
        values = np.minimum(statistic(self.totals), 1)
        totals, without_each, repeats, sample = self._smoothed
        centres = statistic(totals)
        shifts = (statistic(without_each) - centres[sample]) / np.minimum(repeats, 1)
        # Fisher's transformation keeps the interval inside -1..1 and skews it away from the ends.
        centres = np.maximum(centres, -0.99)
        errors = np.sqrt(_variances(shifts, repeats, sample, self.count))
        reach = self._quantiles * errors / (1 - centres**2)
        lows, highs = (np.tanh(np.arctanh(centres) + side * reach) for side in (-1, 1))
        one_label = np.count_nonzero(tallies.blocks(self.totals)[1], axis=0) < 2
        return [
            undefined(ONE_LABEL, size)
            if size and is_one_label and statistic is not tallies.ac1
            else self._without_interval(value, size)
            or Estimate(value, min(low, value), max(high, value), size)
            for size, value, low, high, is_one_label in _rows(
                (self.sizes, values, lows, highs, one_label)
            )
        ]

    def _without_interval(self, value: float, size: int) -> Estimate | None:
        if not size:
            return undefined(NO_SHARED_ITEMS)
        return Estimate(value, None, None, size, TOO_FEW) if self.clustered and size < 2 else None

    @cached_property
    def _smoothed(self) -> tuple[Floats, Floats, Floats, Codes]:
        """The totals with the imagined items; those less each unit; its repeats; its sample."""
        categories = tallies.category_count(self.units)
        agreed = np.eye(categories).ravel()
        weights = (agreed + (1 - agreed) / (categories - 1)) * IMAGINED_ITEMS / (2 * categories)
        cells = tallies.cell_tallies(categories)
        # Sentences of one judgment agree or differ in runs, so an imagined unit is a run too.
        runs = np.sqrt(self.totals[SHARED] / self.sizes)
        totals = self.totals + np.outer(cells @ weights, runs)
        sample = np.concatenate([self.sample, np.arange(self.count).repeat(len(weights))])
        without_each = totals.take(sample, axis=1)
        # An imagined unit occurs less than once, and no more of it than that is left out.
        without_each[:, : len(self.sample)] -= self.units
        without_each[:, len(self.sample) :] -= np.kron(runs, cells * weights)
        repeats = np.concatenate([self.repeats, np.tile(weights, self.count)])
        return totals, without_each, repeats, sample

    @cached_property
    def _quantiles(self) -> Floats:
        if not self.clustered:
            return np.full(self.count, Z)
        # Imported here to keep it out of the web server's start-up.
        from scipy.special import stdtrit

        return stdtrit(np.maximum(self.sizes - 1, 1), 0.975)


def _variances(shifts: Floats, repeats: Floats, sample: Codes, count: int) -> Floats:
    sizes = np.bincount(sample, repeats, count)
    means = np.bincount(sample, repeats * shifts, count) / sizes
    return np.bincount(sample, repeats * (shifts - means[sample]) ** 2, count) * (sizes - 1) / sizes


def _rows(columns: Iterable[NDArray[Any]]) -> Iterator[tuple[Any, ...]]:
    return zip(*(column.tolist() for column in columns), strict=True)
