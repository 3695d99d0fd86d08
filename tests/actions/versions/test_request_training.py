"""What counts as newly confirmed, and when it starts a training."""

from datetime import timedelta

import pytest
from django.utils import timezone

from annotate.actions.versions.request_training import newly_confirmed, retrain_now
from annotate.jobs import train
from models_app.jobs.leases import cancel
from models_app.problems import Problem
from tests.support import scenes
from tests.support.scenes import member


@pytest.fixture
def project(pairs):
    scenes.adjust(pairs, labels_required=1, retrain_after=2)
    return pairs


def label(project, user, count=1):
    for item in scenes.items(project)[:count]:
        scenes.answer(user, item, "not_causal")


def waiting(project):
    return project.lineage.jobs.filter(task="train", status="queued").first()


def models_page(project, user):
    return scenes.browser(user).get(scenes.url("models", project)).text


@pytest.mark.parametrize("shift", [timedelta(days=-400), timedelta(days=400)])
@pytest.mark.slow
def test_a_changed_clock_neither_hides_labels_nor_counts_them_again(
    project, owner, monkeypatch, shift
):
    label(project, owner, 2)
    scenes.work()
    now = timezone.now
    monkeypatch.setattr(timezone, "now", lambda: now() + shift)
    label(project, owner)
    assert (newly_confirmed(project), waiting(project)) == (1, None)
    label(project, owner)
    assert newly_confirmed(project) == 2 and waiting(project)


@pytest.mark.parametrize("ending", ["cancelled", "failed"])
@pytest.mark.slow
def test_an_unfinished_training_keeps_the_count_and_is_tried_again_ever_later(
    project, owner, monkeypatch, ending
):
    def fail(*arguments):
        raise Problem("No luck.")

    def end():
        job = waiting(project)
        cancel(job) if ending == "cancelled" else scenes.work()
        job.refresh_from_db()
        assert job.status == ending

    monkeypatch.setattr(train, "_train", fail)
    scenes.adjust(project, retrain_after=3)
    label(project, owner, 3)
    end()
    assert "labels: 3. Training starts by itself at 4." in models_page(project, owner)
    label(project, owner)
    end()
    assert "labels: 4. Training starts by itself at 6." in models_page(project, owner)
    label(project, owner)
    assert not waiting(project)
    label(project, owner)
    monkeypatch.undo()
    scenes.work()
    assert "labels: 0. Training starts by itself at 3." in models_page(project, owner)


def test_a_label_confirmed_during_a_training_stays_new_and_starts_no_second(
    project, owner, monkeypatch
):
    label(project, owner, 2)
    fit = train.try_and_fit
    monkeypatch.setattr(train, "try_and_fit", lambda *a: label(project, owner) or fit(*a))
    before = project.lineage.jobs.filter(task="train").count()
    scenes.work()
    assert project.lineage.jobs.filter(task="train").count() == before
    assert newly_confirmed(project) == 1


def test_only_a_changed_label_that_still_stands_is_new(project, owner):
    scenes.adjust(project, retrain_after=0)
    item = scenes.items(project)[0]
    scenes.answer(owner, item, "causal")
    retrain_now(member(project, owner))
    scenes.work()
    scenes.answer(owner, item, "causal")
    assert newly_confirmed(project) == 0
    scenes.answer(owner, item, "not_causal")
    assert newly_confirmed(project) == 1
    scenes.adjust(project, labels_required=2)
    assert newly_confirmed(project) == 0


def test_official_gists_are_new_labels(owner):
    project = scenes.project("gist", owner)
    scenes.add(project, scenes.judgments(2, official=True) + scenes.judgments(1, start=2))
    assert newly_confirmed(project) == 2
