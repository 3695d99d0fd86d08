from dataclasses import astuple, replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import cohen_kappa_score

from annotate.agreement.coefficients import summarise
from annotate.agreement.estimates import NO_SHARED_ITEMS, NOT_TWO_PEOPLE, ONE_LABEL, TOO_FEW
from tests.agreement.simulation import Design, coverage
from tests.agreement.tables import (
    FORTY_SHARED,
    STATISTICS,
    THOUSAND_SINGLE,
    from_contingency,
    long_rows,
    summary_of,
)

quick = settings(derandomize=True, deadline=None, database=None, max_examples=150)
LABELS = st.none() | st.integers(0, 3)
RATINGS = st.integers(2, 4).flatmap(
    lambda people: st.lists(st.lists(LABELS, min_size=people, max_size=people), max_size=15)
)


def test_moderate_agreement_has_an_interval():
    summary = summary_of(from_contingency([[4, 1], [2, 3]]))
    assert summary.items == 10
    assert summary.observed.value == pytest.approx(0.7)
    assert summary.cohen.value == pytest.approx(0.4)
    assert summary.cohen.low < 0 < 0.4 < summary.cohen.high < 1
    assert not summary.skewed


def test_one_label_throughout_leaves_kappa_undefined_with_the_reason():
    summary = summary_of([[1, 1]] * 20)
    assert summary.observed.value == summary.ac1.value == 1
    for estimate in (summary.cohen, summary.fleiss, summary.alpha):
        assert astuple(estimate) == (None, None, None, 20, ONE_LABEL)


def test_skew_gives_a_negative_kappa_and_a_high_ac1():
    summary = summary_of(from_contingency([[18, 1], [1, 0]]))
    assert summary.observed.value == pytest.approx(0.9)
    assert summary.cohen.value == pytest.approx(-1 / 19)
    assert summary.ac1.value == pytest.approx((0.9 - 0.095) / (1 - 0.095))
    assert summary.skewed


@pytest.mark.parametrize("ratings", [[], [[1, None], [None, 0]]])
def test_no_item_in_common(ratings):
    summary = summary_of(ratings)
    assert summary.items == 0
    for name in STATISTICS:
        assert astuple(getattr(summary, name)) == (None, None, None, 0, NO_SHARED_ITEMS)


def test_an_unseen_item_is_missing_and_not_a_no():
    shared = from_contingency([[4, 1], [2, 3]])
    with_unseen, without = summary_of([*shared, [0, None], [None, 0]]), summary_of(shared)
    assert with_unseen == without


def test_items_with_one_label_count_only_when_asked_for_and_only_in_fleiss_and_ac1():
    ratings = from_contingency(FORTY_SHARED) + THOUSAND_SINGLE
    usual, gwet = summary_of(ratings), summary_of(ratings, single_labels=True)
    assert (usual.fleiss.value, usual.ac1.value) == pytest.approx((0.621, 0.675), abs=5e-4)
    assert (gwet.fleiss.value, gwet.ac1.value) == pytest.approx((0.107, 0.782), abs=5e-4)
    assert replace(gwet, fleiss=usual.fleiss, ac1=usual.ac1) == usual


@quick
@given(RATINGS, st.lists(st.integers(0, 5), max_size=10))
def test_no_item_with_one_label_moves_any_figure_even_with_a_new_category(ratings, singles):
    assert summary_of(ratings + [[label] for label in singles]) == summary_of(ratings)


def test_cohen_needs_two_people_and_the_others_do_not():
    summary = summary_of([[0, 0, 0], [1, 1, 0], [1, 1, 1]])
    assert (summary.cohen.value, summary.cohen.reason) == (None, NOT_TWO_PEOPLE)
    assert summary.fleiss.value == pytest.approx(0.55)


def test_perfect_agreement_on_few_items_is_not_certain():
    few, many = (summary_of([[0, 0], [1, 1]] * count).cohen for count in (5, 100))
    assert few.value == many.value == 1
    assert few.low < many.low < 1


def test_sentences_that_agree_in_runs_widen_the_interval():
    ratings = [pair for pair in from_contingency([[8, 2], [2, 8]]) for _ in range(30)]
    items, people, labels = np.array(long_rows(ratings)).T
    alone = summarise(items, people, labels).cohen
    together = summarise(items, people, labels, items // 30).cohen
    assert together.value == pytest.approx(alone.value)
    assert together.items == 20
    assert together.high - together.low > 4 * (alone.high - alone.low)


def test_one_judgment_gives_a_value_without_an_interval():
    items, people, labels = np.array(long_rows(from_contingency([[4, 1], [2, 3]]))).T
    kappa = summarise(items, people, labels, items * 0).cohen
    assert astuple(kappa) == (pytest.approx(0.4), None, None, 1, TOO_FEW)


@pytest.mark.parametrize("rare", [0.5, 0.1])
def test_intervals_cover_the_true_value(rare):
    found = coverage(Design("2 people"), rare, kappa=0.44, runs=500, seed=0)
    assert all(0.92 <= share <= 0.98 for share in found.values()), found


@quick
@given(RATINGS, st.booleans())
@pytest.mark.filterwarnings("error")
def test_every_estimate_lies_in_its_interval_or_says_why_not(ratings, clustered):
    items, people, labels = np.array(long_rows(ratings), dtype=int).reshape(-1, 3).T
    summary = summarise(items, people, labels, items // 3 if clustered else None)
    for name in STATISTICS:
        found = getattr(summary, name)
        assert bool(found.reason) == (found.low is None)
        assert found.low is None or found.low <= found.value <= found.high <= 1


@quick
@given(RATINGS, st.randoms(use_true_random=False))
def test_order_and_coding_change_nothing(ratings, random):
    rows = [(10**12 * item, 9 - person, -7 * label) for item, person, label in long_rows(ratings)]
    random.shuffle(rows)
    recoded, plain = summarise(*np.array(rows, dtype=int).reshape(-1, 3).T), summary_of(ratings)
    for name in STATISTICS:
        assert astuple(getattr(recoded, name)) == pytest.approx(astuple(getattr(plain, name)))


@quick
@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), max_size=30))
def test_cohen_matches_scikit_learn(ratings):
    ratings = [(0, 1), *ratings]
    expected = cohen_kappa_score(*zip(*ratings, strict=True))
    assert summary_of(ratings).cohen.value == pytest.approx(expected, abs=1e-9)
