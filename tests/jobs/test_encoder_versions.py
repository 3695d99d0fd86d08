"""A version with an encoder scores only on a worker that has it, and a long refresh is shared."""

import threading

import pytest
from django.db.models.functions import Now

from annotate.actions.refusals import WorkerMissing
from annotate.actions.versions import predict_text
from annotate.jobs import propose
from annotate.jobs.answer_predictions import answer_predictions
from annotate.models import PendingPrediction
from annotate.tasks.causal.score_pair import score_pair
from annotate.tasks.causal.training import CausalTraining
from models_app.causal.model import starter
from models_app.causal.pairs import Pair
from models_app.encoders import encoders_named, is_at_hand
from models_app.jobs.perform import perform, perform_one_of
from models_app.jobs.queue import start
from models_app.models import Job, Worker
from tests.support import scenes

PAIR = Pair("雪が積もった", "ため", "道が混んだ")


@pytest.fixture
def encoder(pairs, tmp_path):
    """The folder, not yet there, that the version in use is said to need."""
    copy = pairs.lineage.active
    copy.pk, copy.number, copy.encoders = None, 1, [str(tmp_path / "encoder")]
    copy.details["labels"] = 0
    copy.save()
    type(pairs.lineage).objects.filter(pk=pairs.lineage_id).update(in_use=copy)
    return tmp_path / "encoder"


def add_worker(name, queue, *encoders):
    Worker.objects.create(name=name, queues=[queue], encoders=encoders, alive_at=Now())


def test_a_recipe_needs_only_what_it_loads(tmp_path):
    named = {"encoder": "a/b", "segmenter": "c/d"}
    assert encoders_named(named | {"representation": "skipgram", "words": "jieba"}) == []
    assert encoders_named(named | {"representation": "transformer", "words": "ckip"}) == [
        "a/b",
        "c/d",
    ]
    assert encoders_named({"neural": "frozen", "encoder": "a/b"}) == ["a/b"]
    assert is_at_hand(str(tmp_path))
    assert not any(map(is_at_hand, ["fictional/absent", str(tmp_path / "absent"), "no name"]))


def test_an_import_goes_on_with_the_starter_until_a_worker_has_the_encoder(pairs, owner, encoder):
    assert scenes.add(pairs, scenes.corpus(3, start=50)).status == "done"
    assert {item.proposed_by.number for item in scenes.items(pairs)} == {0}
    assert "no worker that has it" in scenes.browser(owner).get(scenes.url("models", pairs)).text
    assert perform(start(pairs.lineage, Job.Task.EVALUATE).pk)
    encoder.mkdir()
    assert perform_one_of(Job.LANE_TASKS["score"], encoder_work_only=True)
    assert {item.proposed_by.number for item in scenes.items(pairs)} == {1}


def test_a_request_waits_for_that_worker_or_says_that_none_is_running(
    transactional_db, pairs, owner, encoder, monkeypatch
):
    member, done = scenes.member(pairs, owner), threading.Event()
    monkeypatch.setattr(predict_text, "answer_here", lambda *_: pytest.fail("It scored here."))
    add_worker("plain", "score")
    with pytest.raises(WorkerMissing, match="no worker that has it is running"):
        score_pair(member, PAIR)
    encoder.mkdir()
    add_worker("with the encoder", "train", str(encoder))

    def ask():
        try:
            return score_pair(member, PAIR)[1]
        finally:
            done.set()

    def serve():
        while not done.wait(0.02):
            answer_predictions()

    assert scenes.at_once(ask, serve)[0] == pytest.approx(starter().predict([PAIR])[0])
    monkeypatch.setattr(predict_text, "WAIT_SECONDS", 0)
    with pytest.raises(WorkerMissing, match="in time"):
        score_pair(member, PAIR)
    assert not PendingPrediction.objects.exists()


def test_two_workers_share_a_refresh_and_one_alone_finishes_it(pairs, monkeypatch):
    monkeypatch.setattr(propose, "BATCHES_A_WORKER", 1)
    monkeypatch.setattr(propose, "FRONT_IN_NEXT_CARDS", 0)
    monkeypatch.setattr(CausalTraining, "batch_size", 2)
    add_worker("one", "score")
    add_worker("two", "score")
    store, count = CausalTraining.store_proposals, len(scenes.items(pairs))

    def let_the_other_work(*arguments):
        perform_one_of([Job.Task.HELP_PROPOSE])
        return store(*arguments)

    for is_helped in (False, True):
        if is_helped:
            monkeypatch.setattr(CausalTraining, "store_proposals", let_the_other_work)
        pairs.items.update(proposed_by=None)
        start(pairs.lineage, Job.Task.PROPOSE)
        scenes.work()
        helped, own = (job.results[0]["values"]["count"] for job in Job.objects.order_by("-pk")[:2])
        assert (helped + own, helped > 0, own > 0) == (count, is_helped, True)
        assert all(item.proposed_by for item in scenes.items(pairs))
