import numpy as np
import pytest
from scipy.stats import norm
from sklearn.metrics import roc_auc_score

from annotate.agreement.classifiers import (
    auc_estimate,
    class_scores,
    holm,
    mcnemar,
    paired_difference,
)


def test_the_tests_match_figures_worked_by_hand():
    assert mcnemar(1, 9) == pytest.approx(22 / 1024)
    assert mcnemar(0, 0) == 1
    assert holm([0.04, 0.01, 0.03]) == pytest.approx([0.06, 0.03, 0.06])
    assert [one.value for one in class_scores(6, 2, 4)] == pytest.approx([0.75, 0.6, 2 / 3])
    assert [one.value for one in class_scores(0, 0, 3)] == [None, 0, 0]


def test_a_perfect_auc_on_few_items_is_not_certain():
    best, worst = auc_estimate(1.0, 3, 3), auc_estimate(0.0, 3, 3)
    assert (best.high, worst.low) == (1, 0)
    assert best.low == pytest.approx(1 - worst.high) and best.low < 0.7


def test_intervals_cover_the_truth_about_as_often_as_they_say():
    random, covered, truth = np.random.default_rng(0), [], np.arange(100) < 35
    for _ in range(300):
        tp, fp, fn, _tn = map(int, random.multinomial(100, [0.3, 0.1, 0.2, 0.4]))
        auc = float(roc_auc_score(truth, random.normal(truth, 1)))
        known = [
            (class_scores(tp, fp, fn)[2], 2 / 3),
            (paired_difference(fp, fn, 100), -0.1),
            (auc_estimate(auc, 35, 65), norm.cdf(0.5**0.5)),
        ]
        covered.append([one.low <= true <= one.high for one, true in known])
    assert np.mean(covered, axis=0) == pytest.approx([0.95] * 3, abs=0.035)
