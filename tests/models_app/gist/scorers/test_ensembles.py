"""`best` and the published recipes, through `GistModel`."""

import numpy as np
import pytest
import torch
from scipy.special import logit

from models_app.digests import wording_digest
from models_app.gist.examples import Example
from models_app.gist.model import GistModel, starter
from models_app.gist.scorers.best.net import JudgmentLSTM
from models_app.gist.text.parse import parse
from models_app.problems import Problem
from tests.models_app.gist.fictional import examples, judgment

pytestmark = pytest.mark.slow
BEST = "best,folds=2,forests=1,trees=30,learning_rate=0.3,nets=2,width=16,epochs=8,dropout=0.1"
BAGGED = "bagged,members=3,width=16,context=1,epochs=4,learning_rate=0.02,words=characters"
UNSEEN = examples(6, seed=99)
TEXTS = [example.text for example in UNSEEN]


@pytest.fixture(scope="module", autouse=True)
def _own_cache_and_one_thread(tmp_path_factory):
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("RIYU_CACHE", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("RIYU_DEVICE", "cpu")
        yield
    torch.set_num_threads(threads)


@pytest.fixture(params=[BEST, BAGGED], ids=["best", "bagged"])
def recipe(request):
    if request.param == BAGGED:
        pytest.importorskip("gensim")
    return request.param


def scores(model):
    return np.concatenate([found.scores for found in model.predict(TEXTS)])


def test_it_learns_votes_and_is_saved_whole(recipe, tmp_path):
    shares = []
    model = GistModel.fit(
        examples(40), recipe=recipe, dev=examples(10, seed=7), progress=shares.append
    )
    *found, empty = model.predict([*TEXTS, ""])
    for prediction, example in zip(found, UNSEEN, strict=True):
        best = int(np.argmax(prediction.scores))
        assert [prediction.sentences[best]] == example.spans
        assert prediction.votes[best][0] > prediction.votes[0][0]
    assert found[0].votes[0][1] == model.card.members == 3
    assert empty.votes == []
    assert np.diff(shares).min() > -1e-9
    model.save(tmp_path / "model")
    loaded = GistModel.load(tmp_path / "model")
    assert (loaded.card, loaded.predict(TEXTS)) == (model.card, found)


@pytest.mark.parametrize(
    "one",
    [examples(1, choose="經查")[0], Example(judgment(), []), Example("駁回。", [(0, 3)])],
    ids=["odd gist", "no gist", "one sentence"],
)
def test_one_label_barely_moves_the_starter_and_brings_votes(recipe, one):
    model = GistModel.fit([one], recipe=recipe, base=starter())
    assert 0 < np.abs(logit(scores(model)) - logit(scores(starter()))).max() < 1
    assert model.predict(TEXTS)[0].votes[0][1] == 3
    assert model.card.curve == starter().card.curve


def test_judgments_held_out_to_measure_still_train_the_ensemble(monkeypatch):
    from models_app.gist.study.scorer import PublishedScorer

    train, taught = PublishedScorer.train, []

    def watched(recipe, some, *rest):
        taught.append(some)
        return train(recipe, some, *rest)

    monkeypatch.setattr(PublishedScorer, "train", watched)
    data = examples(12, choose="經查")
    card = GistModel.fit(data, recipe=f"{BAGGED},representation=tfidf", base=starter()).card
    assert (card.measured_by, card.measured_on, len(taught[0])) == ("hold-out", 4, 8)
    assert {one.text for one in taught[1]} == {one.text for one in data}
    assert card.trained_on == {
        wording_digest(one.text): [parse(one.text).sentences.index(one.spans[0])] for one in data
    }


def test_an_interrupted_run_resumes_and_ends_as_an_unbroken_one(tmp_path):
    def fit(progress):
        data = examples(8)
        return GistModel.fit(data, recipe=BEST, progress=progress, checkpoints=tmp_path)

    def interrupt(_):
        if list(tmp_path.glob("*/member-2")):
            raise InterruptedError

    with pytest.raises(InterruptedError):
        fit(interrupt)
    finished = {file: file.stat().st_mtime_ns for file in tmp_path.glob("*/member-1")}
    resumed, unbroken = [], []
    model = fit(resumed.append)
    whole = GistModel.fit(examples(8), recipe=BEST, progress=unbroken.append)
    assert scores(model).tolist() == scores(whole).tolist()
    # The eight epochs of one net and one of the next, each of eight steps.
    assert len(unbroken) - len(resumed) == (8 + 1) * 8
    assert finished == {file: file.stat().st_mtime_ns for file in finished}


def test_a_damaged_member_is_named(tmp_path):
    GistModel.fit(examples(3), recipe=BEST).save(tmp_path / "model")
    (tmp_path / "model/ensemble-0/net-1.npz").write_bytes(b"PK")
    with pytest.raises(Problem, match=r"net-1\.npz is missing, damaged"):
        GistModel.load(tmp_path / "model")


def test_a_net_reads_each_judgment_of_a_batch_apart():
    torch.manual_seed(0)
    net, rows = JudgmentLSTM(5, 8).eval(), torch.randn(9, 5)
    padded = torch.nn.utils.rnn.pad_sequence([rows[:3], rows[3:]], batch_first=True)
    short, long = net(padded, torch.tensor([3, 6])).detach().numpy()
    together = np.concatenate([short[:3], long])
    apart = np.concatenate([net.log_odds(rows[:3].numpy()), net.log_odds(rows[3:].numpy())])
    assert together == pytest.approx(apart, abs=1e-5)
