import pytest
from scipy.stats import binom, binomtest

from annotate.agreement.estimates import NO_ITEMS, TOO_FEW
from annotate.agreement.means import difference, median, proportion


@pytest.mark.parametrize(("hits", "total"), [(0, 5), (1, 1), (7, 10), (144, 200)])
def test_a_proportion_has_wilsons_interval(hits, total):
    found = proportion(hits, total)
    expected = binomtest(hits, total).proportion_ci(method="wilson")
    assert (found.value, found.low, found.high) == pytest.approx((hits / total, *expected))


@pytest.mark.parametrize("size", [6, 7, 20, 101, 5000])
def test_a_median_has_the_narrowest_interval_that_covers(size):
    found = median(range(size, 0, -1))
    assert found.value == (size + 1) / 2
    assert found.low + found.high == size + 1
    assert binom.cdf(found.low - 1, size, 0.5) <= 0.025 < binom.cdf(found.low, size, 0.5)


def test_too_little_data_says_so():
    assert proportion(0, 0).reason == median([]).reason == NO_ITEMS
    few = median([1, 2, 9])
    assert (few.value, few.low, few.reason) == (2, None, TOO_FEW)
    assert difference(few, proportion(0, 0)).reason == NO_ITEMS
    assert difference(few, median(range(9))).reason == TOO_FEW


def test_a_difference_of_proportions_has_newcombes_interval():
    found = difference(proportion(56, 70), proportion(48, 80))
    assert (found.value, found.low, found.high) == pytest.approx((0.2, 0.0524, 0.3339), abs=1e-4)
