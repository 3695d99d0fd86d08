from types import SimpleNamespace

import numpy as np
import pytest
from scipy.special import expit

from models_app.gist.evaluation.card_scores import precision_recall_curve, recall_threshold
from models_app.gist.examples import Example
from models_app.gist.features.documents import LabelledDocument
from models_app.gist.scorers.calibration import Calibration
from models_app.gist.scorers.stages import Opinion


def test_overconfident_scores_are_set_right():
    chance = np.random.default_rng(0)
    odds = chance.normal(-1, 2, (300, 40))
    labels = chance.random(odds.shape) < expit(odds)
    data = [SimpleNamespace(labels=row, settled=np.ones(40, dtype=bool)) for row in labels]
    fitted = Calibration.fit(data, list(2 * odds + 1))
    assert (fitted.slope, fitted.intercept) == pytest.approx((0.5, -0.5), abs=0.06)


def test_the_curve_counts_settled_clauses():
    data = [LabelledDocument.read(Example("甲，乙。丙。丁。戊。", [(0, 4), (6, 8)], [(8, 10)]))]
    opinions = [Opinion(np.array([2.0, 0.1, -1.0, 3.0]), np.zeros((0, 4)))]
    rows = {cut: shares for cut, *shares in precision_recall_curve(data, opinions, 0.33)}
    assert (rows[0.2], rows[0.33], rows[0.8]) == ([0.75, 1], [0.6667, 0.6667], [1, 0.6667])
    assert len(rows) <= 40


def test_favouring_recall_takes_the_lower_threshold_with_the_best_f2():
    rows = [[0.1, 0.2, 1.0], [0.2, 0.6, 0.9], [0.3, 0.7, 0.7], [0.4, 1.0, 1.0]]
    assert (recall_threshold(rows, 0.4), recall_threshold([], 0.4)) == (0.2, 0.2)
