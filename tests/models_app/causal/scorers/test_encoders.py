"""The recipes with a transformer, on a tiny untrained one. All text is fictional."""

import json

import numpy as np
import pytest
import transformers

from models_app.causal.model import CausalModel, starter
from models_app.causal.pairs import Labelled, Pair
from models_app.causal.scorers.tuned_encoder import PairNetwork
from models_app.problems import Problem
from tests.models_app.causal.fiction import corpus, labelled_by_outcome
from tests.models_app.gist.study import tiny
from tests.models_app.gist.study.conftest import _own_cache_and_one_thread  # noqa: F401

pytestmark = pytest.mark.slow
LABELS = labelled_by_outcome(["丘", "谷"])
PAIRS = [one.pair for one in LABELS[:4]] + [Pair("", "", ""), Pair("雨" * 9999, "", "\ud800")]
SMALL = "rounds=1,most_positives=60,pool_size=60,added_per_round=20,stop_when_worse=no"
TUNING = "epochs=2,learning_rate=0.005"


@pytest.fixture(scope="module")
def encoder(tmp_path_factory):
    letters = sorted(set("".join(corpus())))
    pieces = [*letters, *(f"##{letter}" for letter in letters)]
    return tiny.encoder(tmp_path_factory.mktemp("encoder"), characters=pieces)


@pytest.mark.parametrize("name", ["baseline", "best", "best-gpu,tuned_layers=1"])
def test_it_trains_is_saved_whole_and_can_be_taught_again(name, encoder, tmp_path):
    recipe, shares = f"{name},{SMALL},{TUNING},encoder={encoder}", []
    model = CausalModel.fit(corpus(), recipe=recipe, labelled=LABELS, progress=shares.append)
    assert model.card.rounds[0]["labels"] == len(LABELS)
    assert np.diff(shares).min() > -1e-9
    model.save(tmp_path / "model")
    loaded = CausalModel.load(tmp_path / "model")
    assert (loaded.card, loaded.predict(PAIRS)) == (model.card, model.predict(PAIRS))
    assert loaded.predict([]) == []

    assert loaded.retaught(LABELS).predict(PAIRS) == pytest.approx(model.predict(PAIRS))
    loaded.retaught([Labelled(one.pair, not one.causal) for one in LABELS]).save(tmp_path / "next")
    moved = np.subtract(CausalModel.load(tmp_path / "next").predict(PAIRS), model.predict(PAIRS))
    assert (moved[:4] < 0).tolist() == [one.causal for one in LABELS[:4]]


def test_fine_tuning_learns_what_people_said_and_only_in_the_top_layers(encoder):
    recipe = f"baseline,{SMALL},rounds=0,epochs=12,learning_rate=0.005,tuned_layers=1"
    model = CausalModel.fit(corpus(), recipe=f"{recipe},encoder={encoder}", labelled=LABELS)
    net = model.classifier.neural
    assert not any("embeddings" in name or "layer.0" in name for name in net.weights)
    untaught = model.retaught([])
    verdicts = untaught.classifier.verdicts([one.pair for one in LABELS])
    causal = np.array([one.causal for one in LABELS])
    assert verdicts.log_odds[causal].mean() > verdicts.log_odds[~causal].mean()
    outputs = net.outputs([one.pair for one in LABELS], lambda share: None)
    assert verdicts.confidence.tolist() == outputs.max(axis=1).tolist()


def test_the_clauses_are_two_segments_unless_a_stored_version_learnt_them_as_one(encoder, tmp_path):
    # The Japanese BERT's own class of tokenizer, which gives no segments unless it is asked.
    folder, vocabulary = tmp_path / "encoder", tmp_path / "vocab.txt"
    known = transformers.AutoTokenizer.from_pretrained(encoder).get_vocab()
    vocabulary.write_text("\n".join(sorted(known, key=known.get)), encoding="utf-8")
    transformers.AutoModel.from_pretrained(encoder).save_pretrained(folder)
    transformers.BertJapaneseTokenizer(str(vocabulary), model_max_length=64).save_pretrained(folder)
    recipe = f"baseline,{SMALL},rounds=0,epochs=1,encoder={folder}"
    CausalModel.fit(corpus(), recipe=recipe).save(tmp_path / "model")

    def read_segments():
        network = CausalModel.load(tmp_path / "model").classifier.neural._network
        return network.tokens([Pair("雨", "", "雨")])[0].get("token_type_ids")

    segments = read_segments()
    assert (segments[0], segments[-1]) == (0, 1)
    record = json.loads((tmp_path / "model" / "neural.json").read_text())
    del record["marks_segments"]
    (tmp_path / "model" / "neural.json").write_text(json.dumps(record))
    assert read_segments() is None


def test_a_killed_run_ends_as_an_unbroken_one_without_starting_again(
    encoder, tmp_path, monkeypatch
):
    recipe, calls = f"baseline,{SMALL},{TUNING},encoder={encoder}", []
    forward = PairNetwork.__call__
    monkeypatch.setattr(PairNetwork, "__call__", lambda *given: calls.append(1) or forward(*given))
    whole = CausalModel.fit(corpus(), recipe=recipe)
    unbroken = len(calls)

    def die_in_the_last_epoch(share):
        if share > 0.8:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        CausalModel.fit(
            corpus(), recipe=recipe, checkpoints=tmp_path, progress=die_in_the_last_epoch
        )
    calls.clear()
    resumed = CausalModel.fit([], recipe=recipe, checkpoints=tmp_path)
    assert len(calls) < unbroken / 2
    assert (resumed.card, resumed.predict(PAIRS)) == (whole.card, whole.predict(PAIRS))


def test_the_published_method_takes_nothing_from_a_base(encoder):
    recipe = f"baseline,{SMALL},rounds=0,epochs=1,encoder={encoder}"
    alone, based = (CausalModel.fit(corpus(), recipe=recipe, base=one) for one in (None, starter()))
    assert alone.predict(PAIRS) == based.predict(PAIRS)


def test_a_missing_encoder_or_file_is_named(encoder, tmp_path):
    with pytest.raises(Problem, match="could not be loaded"):
        CausalModel.fit(corpus(), recipe=f"best,encoder={tmp_path}")
    CausalModel.fit(corpus(), recipe=f"best,{SMALL},encoder={encoder}").save(tmp_path / "model")
    for name in ("frozen.npz", "neural.json"):
        (tmp_path / "model" / name).write_text("?")
        with pytest.raises(Problem, match=f"{name} is missing, damaged"):
            CausalModel.load(tmp_path / "model")
