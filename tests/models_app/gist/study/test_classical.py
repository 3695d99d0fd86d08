"""The models that never build the wide matrix of windows, against scikit-learn's given it."""

import numpy as np
import pytest
from scipy import sparse
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB, MultinomialNB
from sklearn.svm import LinearSVC
from sklearn.tree import DecisionTreeClassifier

from models_app.gist.study import classical
from models_app.gist.study.table import UnitTable, WeightedUnits
from models_app.gist.study.terms import fit_tfidf, tfidf
from models_app.progress import silent
from tests.models_app.gist.study.tiny import small

CHANCE = np.random.default_rng(0)
FEATURES = CHANCE.random((300, 4), dtype=np.float32) * 4
WIDE = np.array(
    [
        padded[start : start + 3].ravel()
        for judgment in np.split(FEATURES, 30)
        for padded in [np.pad(judgment, ((1, 1), (0, 0)))]
        for start in range(10)
    ]
)
LABELS = WIDE[:, 0] - WIDE[:, 6] + WIDE[:, 11] + CHANCE.normal(size=300) > 3
WEIGHTS = np.where(LABELS, 3.0, 1.0)
PENALTY = (FEATURES**2).sum() / 300 * np.sqrt(3)


def ours(kind, features=FEATURES):
    table = UnitTable(features, [10] * 30)
    recipe = small(kind, context=1, depth=3)
    fitted = classical.fit(kind, WeightedUnits(table, LABELS, np.ones(300)), recipe, 0, silent)
    return classical.probabilities(kind, fitted, table)


@pytest.mark.parametrize("features", [FEATURES, sparse.csr_array(FEATURES)], ids=["dense", "csr"])
@pytest.mark.parametrize(
    ("kind", "model"),
    [
        ("logistic", LogisticRegression(C=1 / PENALTY)),
        ("tree", DecisionTreeClassifier(max_depth=3, min_weight_fraction_leaf=0.002)),
    ],
)
def test_probabilities_match(kind, model, features):
    theirs = model.fit(WIDE, LABELS, WEIGHTS).predict_proba(WIDE)[:, 1]
    np.testing.assert_allclose(ours(kind, features), theirs, atol=0.01)


@pytest.mark.parametrize(
    ("kind", "features", "model"),
    [
        ("svm", FEATURES, LinearSVC(C=1 / PENALTY / 4, intercept_scaling=100)),
        ("bayes", FEATURES, GaussianNB(var_smoothing=0.06)),
        ("bayes", sparse.csr_array(FEATURES), MultinomialNB(alpha=0.1)),
    ],
)
def test_decisions_match(kind, features, model):
    theirs = model.fit(WIDE, LABELS, WEIGHTS).predict(WIDE)
    assert ((ours(kind, features) > 0.5) == theirs).mean() > 0.98


def test_tfidf_matches():
    units = [["燈塔", "看守", "燈塔"], ["看守", "渡船"], []]
    fitted = fit_tfidf(units, 1, 10)
    theirs = TfidfVectorizer(analyzer=list, vocabulary=fitted["words"].tolist(), sublinear_tf=True)
    expected = theirs.fit_transform(units).toarray()
    np.testing.assert_allclose(tfidf(units, fitted).toarray(), expected, atol=1e-6)
