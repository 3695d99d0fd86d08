import numpy as np
import pytest
from scipy import sparse
from sklearn.linear_model import Ridge

from models_app.gist.features.centrality import centrality
from models_app.gist.features.documents import LabelledDocument, ParsedDocument
from models_app.gist.features.lexicon import solve_ridge
from models_app.gist.features.stock_phrases import StockPhrases
from models_app.gist.features.voices import Voice, read_voices
from tests.models_app.gist.fictional import examples, judgment


def test_ridge_agrees_with_scikit_learn():
    chance = np.random.default_rng(0)
    rows, targets = chance.random((40, 8)), chance.random((40, 3))
    targets[:, 2] = 1
    weights, intercepts = solve_ridge(sparse.csr_array(rows), targets, 2.0)
    expected = Ridge(2.0).fit(rows, targets)
    assert pytest.approx(expected.coef_, abs=1e-6) == weights.T
    assert intercepts == pytest.approx(expected.intercept_, abs=1e-6)


def test_centrality_equals_the_table_of_all_pairs():
    document = ParsedDocument.read(judgment())
    rarity = np.random.default_rng(0).random(document.ngrams.nnz)
    weighted = document.ngrams.copy()
    weighted.data = rarity
    pairs = (weighted @ weighted.T).toarray()
    pairs /= np.sqrt(np.outer(pairs.diagonal(), pairs.diagonal()))
    np.fill_diagonal(pairs, 0)
    passage = np.cumsum(document.turns)
    shares = document.lengths / (document.lengths.sum() + 1)
    found = centrality(document, rarity, np.zeros(len(pairs)))
    assert found[:, 0] == pytest.approx(pairs @ shares)
    assert found[:, 1] == pytest.approx((pairs * (passage != passage[:, None])) @ shares)
    assert found[:, 10] == pytest.approx(np.tril(pairs).sum(axis=1))


def test_a_rule_that_a_party_cites_stays_in_the_partys_voice():
    wordings = [
        "上訴意旨略稱:燈未熄。",
        "按燈應常明等語。",
        "惟按燈得暫熄。",
        "故不罰。",
        "本件燈已熄。",
    ]
    voices, turns = read_voices(wordings, np.array([True, True, False, False, False]))
    assert voices.tolist() == [Voice.PARTY, Voice.PARTY, Voice.RULE, Voice.RULE, Voice.CASE]
    assert turns.tolist() == [True, True, True, False, True]


def test_a_phrase_is_remembered_only_from_three_judgments():
    data = [LabelledDocument.read(example) for example in examples(3)]
    document = ParsedDocument.read("不以受有報酬為必要。")
    assert not StockPhrases.fit(data[:2]).read(document).any()
    assert StockPhrases.fit(data).read(document)[0, :2].tolist() == [1, 0]
