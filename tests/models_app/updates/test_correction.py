from dataclasses import replace

import numpy as np
import pytest
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from models_app.problems import Problem
from models_app.updates.correction import Correction, CorrectionFitter
from models_app.updates.features import ItemFeatures, LabelledFeatures


def item(row, yes, name=""):
    rows, one = sparse.csr_array(np.array([row], np.float32)), np.ones(1)
    features = ItemFeatures(np.zeros(1), np.zeros((1, 2)), one, rows, sparse.csr_array([one]))
    return LabelledFeatures(name, features, np.array([yes]), np.array([True]))


@pytest.fixture(scope="module")
def sample():
    chance = np.random.default_rng(0)
    rows = chance.normal(size=(300, 6))
    truth = rows @ [2, -1, 0.5, 0, 0, 0] + chance.logistic(size=300) > 0
    return rows, truth, list(map(item, rows, truth))


def test_with_no_base_it_is_logistic_regression(sample):
    rows, truth, items = sample
    wanted = LogisticRegression(C=0.5, fit_intercept=False).fit(rows, truth).coef_[0]
    assert CorrectionFitter(items, Correction(), 1).fit(0.5).weights == pytest.approx(
        wanted, abs=0.03
    )


def test_labels_absorbed_in_parts_teach_about_the_same_as_all_at_once(sample):
    items, correction = sample[2], Correction()
    for start in range(0, 300, 100):
        correction = CorrectionFitter(items[start : start + 100], correction, 1).fit(1)
    whole = CorrectionFitter(items, Correction(), 1).fit(1)
    assert correction.weights == pytest.approx(whole.weights, abs=0.15)


def test_a_label_does_not_reach_its_own_fold():
    items = [item(row, True) for row in np.eye(4)]
    unseen = CorrectionFitter(items, Correction(), 1).out_of_fold(np.array([0, 1, 0, 1]), 9)
    assert np.concatenate(unseen).tolist() == [0] * 4


def test_a_rare_feature_gets_no_weight_and_an_unused_one_keeps_its_own():
    first = CorrectionFitter([item([1, 1, 0], True), item([1, 0, 0], True)], Correction(), 2).fit(1)
    second = CorrectionFitter([item([0, 0, 1], False)] * 2, first, 2).fit(1)
    assert (first.columns.tolist(), second.columns.tolist()) == ([0], [0, 2])
    assert second.weights[0] == first.weights[0] > 0 > second.weights[1]


def test_features_and_corrections_come_back_as_stored(sample, tmp_path):
    features, file = sample[2][0].features, tmp_path / "correction.npz"
    (correction := CorrectionFitter(sample[2], Correction(), 1).fit(1)).write(file)
    stored = ItemFeatures.from_bytes(features.to_bytes())
    assert Correction.read(file).log_odds(stored) == correction.log_odds(features)
    named = replace(features, category="最高法院 civil", whole_item_rows=1)
    stored = ItemFeatures.from_bytes(named.to_bytes())
    assert (stored.category, stored.whole_item_rows) == (named.category, 1)
    Correction(correction.columns, correction.weights[:1], correction.precisions).write(file)
    with pytest.raises(Problem, match="damaged"):
        Correction.read(file)
