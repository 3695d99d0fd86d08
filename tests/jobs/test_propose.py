"""A refresh in a project that is being labelled reaches the end, and then lets the workers rest."""

import pytest
from django.db.models import F
from django.utils import timezone

from annotate.jobs import propose, put_off_refresh
from annotate.jobs.tidy import tidy
from annotate.tasks.causal.training import CausalTraining
from models_app.jobs.perform import perform
from models_app.jobs.queue import start
from models_app.models import Job
from models_app.versions import put_in_use
from tests.support import scenes


@pytest.fixture
def project(owner, monkeypatch):
    """Eight pairs wait, of which two are the front of the queue. Another was just labelled."""
    monkeypatch.setattr(propose, "FRONT_IN_NEXT_CARDS", 1)
    monkeypatch.setattr(CausalTraining, "next_cards", 2)
    monkeypatch.setattr(CausalTraining, "batch_size", 2)
    made = scenes.project("causal", owner, labels_required=1)
    perform(scenes.queue_import(made, scenes.corpus(9)).pk)
    scenes.answer(owner, scenes.items(made)[0], "causal")
    return made


def go_live(project, **details):
    """A copy of the starter under the next number."""
    version = project.lineage.versions.get(number=0)
    version.pk, version.number = None, project.lineage.versions.count()
    version.details |= details
    version.created_at = timezone.now()
    version.save()
    put_in_use(project.lineage, version)


def refresh(project):
    perform((job := start(project.lineage, Job.Task.PROPOSE)).pk)
    job.refresh_from_db()
    assert job.status == "done"
    return scored_by(project)


def scored_by(project):
    return [item.proposed_by.number for item in scenes.items(project)]


def after_batches(monkeypatch, count, then):
    store, stored = CausalTraining.store_proposals, []

    def store_proposals(*arguments):
        stored.append(store(*arguments))
        if len(stored) == count:
            then()
        return stored[-1]

    monkeypatch.setattr(CausalTraining, "store_proposals", store_proposals)


def test_a_refresh_goes_on_with_a_quick_update_that_arrives_meanwhile(project, monkeypatch):
    go_live(project, builds_on=0)
    after_batches(monkeypatch, 2, lambda: go_live(project, builds_on=0))
    assert refresh(project) == [2, 2, 1, 1, 2, 2, 2, 2]


def test_after_a_refresh_was_cut_off_the_next_cards_come_first_and_then_the_stalest(
    project, monkeypatch
):
    for expected in ([1, 1, 1, 1, 0, 0, 0, 0], [2, 2, 1, 1, 2, 2, 0, 0]):
        if not project.lineage.active.number:
            go_live(project)
        after_batches(monkeypatch, 2, lambda: go_live(project))
        assert refresh(project) == expected


def test_the_back_of_the_queue_lags_only_for_a_while_and_only_while_people_label(project):
    for expected in ([1] * 8, [2, 2] + [1] * 6):
        go_live(project, builds_on=0)
        assert refresh(project) == expected
    project.lineage.versions.update(created_at=F("created_at") - put_off_refresh.LONGEST_LAG)
    for expected in ([3] * 8, [4, 4] + [3] * 6):
        go_live(project, builds_on=0)
        assert refresh(project) == expected
    waiting = Job.objects.filter(task=Job.Task.PROPOSE, status=Job.Status.QUEUED)
    tidy()
    assert not waiting.exists()
    project.items.update(confirmed_at=F("confirmed_at") - put_off_refresh.PAUSE)
    tidy()
    perform(waiting.get().pk)
    tidy()
    assert (scored_by(project), waiting.exists()) == ([4] * 8, False)


def test_a_full_training_lets_nothing_lag(project):
    for details in ({"builds_on": 0}, {}):
        go_live(project, **details)
        refresh(project)
    assert scored_by(project) == [2] * 8
