from dataclasses import astuple

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from annotate.agreement.coefficients import summarise
from annotate.agreement.estimates import NO_SHARED_ITEMS, ONE_LABEL
from tests.agreement import two_people
from tests.agreement.tables import from_contingency, long_rows, summary_of

quick = settings(derandomize=True, deadline=None, database=None)
TWO_COUNTS = st.lists(st.integers(0, 6), min_size=2, max_size=2)
TABLES = st.lists(TWO_COUNTS, min_size=2, max_size=2)


def test_a_large_table_gets_nearly_the_textbook_interval():
    kappa = two_people.cohen([[560, 460], [100, 880]])
    assert kappa.value == pytest.approx(0.4438, abs=1e-4)
    assert (kappa.low, kappa.high) == pytest.approx((0.407, 0.480), abs=0.003)


def test_undefined_values_say_why():
    assert two_people.cohen([[20, 0], [0, 0]]).reason == ONE_LABEL
    nothing = [[0, 0], [0, 0]]
    for estimate in (
        two_people.cohen(nothing),
        two_people.observed(nothing),
        *two_people.clustered([]),
    ):
        assert (estimate.value, estimate.reason) == (None, NO_SHARED_ITEMS)


def test_a_gist_one_sentence_longer_lowers_agreement():
    same = two_people.clustered([[[3, 0], [0, 12]], [[2, 0], [0, 9]]])
    longer = two_people.clustered([[[3, 1], [0, 11]], [[2, 0], [0, 9]]])
    assert [estimate.value for estimate in same] == [1, 1]
    assert longer[0].value == pytest.approx(25 / 26)
    assert longer[1].value < 1


@quick
@given(TABLES)
def test_a_table_gives_what_its_labels_give(table):
    summary = summary_of(from_contingency(table))
    assert astuple(two_people.cohen(table)) == pytest.approx(astuple(summary.cohen))
    assert astuple(two_people.observed(table)) == pytest.approx(astuple(summary.observed))


@quick
@given(st.lists(TABLES, max_size=5))
def test_tables_by_judgment_give_what_their_sentences_give(tables):
    ratings = [pair for table in tables for pair in from_contingency(table)]
    judgment = np.repeat(np.arange(len(tables)), [np.sum(table) for table in tables])
    items, people, labels = np.array(long_rows(ratings), dtype=int).reshape(-1, 3).T
    summary = summarise(items, people, labels, judgment[items])
    observed, kappa = two_people.clustered(tables)
    assert astuple(observed) == pytest.approx(astuple(summary.observed))
    assert astuple(kappa) == pytest.approx(astuple(summary.cohen))
