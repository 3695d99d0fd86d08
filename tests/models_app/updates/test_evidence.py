import numpy as np
import pytest

from models_app.updates.evidence import (
    Evidence,
    JudgedLabel,
    Marks,
    ScoreDifference,
    accuracy_marks,
    f1_marks,
    score_of,
)

RIGHT, WRONG = accuracy_marks(0.9, True), accuracy_marks(0.1, True)


def labels(count, new, in_use, starter=WRONG, **how):
    return [JudgedLabel(new, in_use, starter, **how)] * count


def test_f1_weighs_units_by_their_size():
    truth, sizes = np.array([True, True, False, True]), np.array([1, 2, 3, 0])
    marks = f1_marks(np.array([0.9, 0.1, 0.6, 0.9]), 0.5, truth, sizes)
    assert score_of([marks]) == pytest.approx(2 * 1 / (4 + 3), abs=0.001)


def test_the_interval_is_of_the_paired_difference():
    old = [RIGHT] * 50 + [WRONG] * 50
    assert ScoreDifference.between(old, old).high == 0
    found = ScoreDifference.between([RIGHT] * 70 + [WRONG] * 30, old)
    # The difference is binomial: 0.2, give or take 1.96 * 0.04.
    assert (found.change, found.low, found.high) == pytest.approx((0.2, 0.122, 0.278), abs=0.012)


def test_blind_labels_decide_when_they_are_many_or_clear():
    assisted = labels(300, WRONG, RIGHT, proposed_by_in_use=True)
    for blind in (labels(50, RIGHT, RIGHT, blind=True), labels(8, RIGHT, WRONG, blind=True)):
        evidence = Evidence.of(assisted + blind)
        assert (evidence.counted, evidence.is_worse_than_in_use) == ("blind", False)
    assert Evidence.of(assisted + labels(8, RIGHT, RIGHT, blind=True)).is_worse_than_in_use


def test_a_run_of_approvals_neither_keeps_a_version_in_use_nor_hides_harm():
    approved = labels(45, RIGHT, RIGHT, proposed_by_in_use=True)
    approved += labels(5, WRONG, RIGHT, proposed_by_in_use=True)
    assert not Evidence.of(approved + labels(30, RIGHT, RIGHT)).is_worse_than_in_use
    harmed = labels(28, RIGHT, RIGHT) + labels(2, WRONG, RIGHT)
    assert Evidence.of(approved + harmed).is_worse_than_in_use


def test_a_small_loss_passes_against_the_version_in_use_but_not_against_the_starter():
    evidence = Evidence.of(labels(299, RIGHT, RIGHT, RIGHT) + labels(1, WRONG, RIGHT, RIGHT))
    assert (evidence.is_worse_than_in_use, evidence.is_worse_than_starter) == (False, True)


def test_with_no_gist_to_find_the_smaller_error_wins():
    quiet, loud = Marks(0, 0, 0.01), Marks(0, 9, 0.3)
    assert not Evidence.of(labels(9, quiet, loud, loud)).is_worse_than_starter
    assert Evidence.of(labels(9, loud, quiet, quiet)).is_worse_than_starter
