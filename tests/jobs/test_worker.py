import resource
import shutil
import sys
from contextlib import contextmanager
from datetime import timedelta

import pytest
from django.db import OperationalError
from django.utils import timezone

from annotate.jobs import import_files
from annotate.jobs.tidy import tidy
from models_app import stored
from models_app.gist.model import GistModel
from models_app.jobs.leases import (
    DEATHS_WITHOUT_PAUSE,
    MOST_DEATHS,
    cancel,
    claim,
    revive_lost_jobs,
)
from models_app.jobs.perform import Cancelled, Run, perform, perform_next, stopping
from models_app.jobs.queue import is_reachable, queue, start
from models_app.models import Job, Worker
from riyu.supervision import kept_running
from tests.support import scenes
from tests.support.servers import wait_until


@pytest.fixture
def job(owner):
    queue("import").flush()
    return scenes.queue_import(scenes.project("gist", owner), scenes.judgments(2))


def status_and_texts(job):
    job.refresh_from_db()
    return job.status, job.lineage.project.documents.count()


def fall_silent(job, minutes=2, **fields):
    last_seen = timezone.now() - timedelta(minutes=minutes)
    Job.objects.filter(pk=job.pk).update(alive_at=last_seen, **fields)
    revive_lost_jobs()


def test_a_job_waits_on_the_queue_and_a_second_message_does_nothing(transactional_db, job):
    assert status_and_texts(job) == ("queued", 0)
    queue("import").execute(queue("import").dequeue())
    assert not perform(job.pk)
    assert (status_and_texts(job), job.attempts) == (("done", 2), 1)
    assert not job.uploads.exists()


def test_redis_carries_json_and_a_job_needs_no_message(transactional_db, owner, redis, settings):
    settings.REDIS_URL = redis.url
    project = scenes.project("gist", owner)
    first = scenes.queue_import(project, scenes.judgments(1))
    assert b'"models_app.jobs.perform.perform"' in queue("import").storage.enqueued_items()[0]
    queue("import").execute(queue("import").dequeue())
    redis.kill()
    second = scenes.queue_import(project, scenes.judgments(1, start=1))
    assert not is_reachable()
    assert perform_next("import")
    assert [status_and_texts(job) for job in (first, second)] == [("done", 2)] * 2


def test_a_cancelled_job_never_starts_and_its_files_go(transactional_db, job):
    cancel(job)
    perform(job.pk)
    assert status_and_texts(job) == ("cancelled", 0)
    assert not job.uploads.exists()


def test_a_running_job_stops_at_its_next_report(job):
    cancel(claim(job.pk))
    assert status_and_texts(job) == ("running", 0)
    with pytest.raises(Cancelled):
        Run(job).progress(0.5)
    fall_silent(job)
    assert status_and_texts(job) == ("cancelled", 0)


def test_of_workers_who_ask_at_once_one_gets_the_job(transactional_db, job):
    assert sum(map(bool, scenes.at_once(*[lambda: claim(job.pk)] * 4))) == 1


def test_a_project_s_queue_runs_in_order_and_holds_up_no_other(job, owner):
    later, training = start(job.lineage, "import_judgments"), start(job.lineage, "train")
    elsewhere = start(scenes.project("gist", owner).lineage, "import_judgments")
    assert not claim(later.pk)
    assert claim(training.pk) and claim(job.pk) and claim(elsewhere.pk)
    assert not claim(later.pk)


def test_the_job_of_a_dead_worker_runs_again_and_a_live_one_s_is_left(job):
    fall_silent(claim(job.pk), minutes=0)
    scenes.work()
    assert status_and_texts(job) == ("running", 0)
    fall_silent(job)
    scenes.work()
    assert status_and_texts(job) == ("done", 2)
    assert "Taken up again" in scenes.told(job)


@pytest.mark.parametrize("minutes", [2, -60], ids=["lost", "clock set back"])
def test_a_lost_worker_and_its_job_are_known_whichever_way_the_clock_went(job, minutes):
    last_seen = timezone.now() - timedelta(minutes=minutes)
    Worker.objects.create(name="lost", queues=["import"], alive_at=last_seen)
    fall_silent(claim(job.pk), minutes=minutes)
    scenes.work()
    assert status_and_texts(job) == ("done", 2)
    assert not Worker.objects.alive()


@pytest.mark.parametrize("minutes", [5, -60], ids=["waited out", "clock set back"])
def test_a_job_that_keeps_dying_pauses_before_its_next_attempt(job, minutes):
    for _ in range(DEATHS_WITHOUT_PAUSE + 1):
        fall_silent(claim(job.pk))
    assert not claim(job.pk)
    fall_silent(job, minutes=minutes)
    scenes.work()
    assert status_and_texts(job) == ("done", 2)


def test_a_job_is_given_up_only_if_it_keeps_dying_at_one_point(job):
    for progress in [0.1, 0.2, 0.3, *[0.4] * MOST_DEATHS]:
        fall_silent(job, minutes=60)
        fall_silent(claim(job.pk), progress=progress)
    assert status_and_texts(job) == ("failed", 0)
    assert "short of memory" in scenes.told(job)


@pytest.mark.slow
def test_a_worker_that_was_presumed_dead_makes_no_version(job, monkeypatch):
    scenes.add(project := job.lineage.project, scenes.judgments(2, start=5, official=True))
    training, save = start(job.lineage, "train"), GistModel.save

    def stall(model, folder):
        save(model, folder)
        fall_silent(training)
        claim(training.pk)

    monkeypatch.setattr(GistModel, "save", stall)
    before = stored.folders_in("models")
    perform(training.pk)
    training.refresh_from_db()
    assert (training.status, training.attempts) == ("running", 2)
    assert (project.lineage.versions.count(), stored.folders_in("models")) == (1, before)


def test_a_worker_that_stops_hands_its_job_back(job, monkeypatch, request):
    request.addfinalizer(stopping.clear)
    monkeypatch.setattr(import_files, "run", lambda run: stopping.set() or run.progress(0.5))
    perform(job.pk)
    assert (status_and_texts(job), job.deaths, job.uploads.exists()) == (("queued", 0), 0, True)


def test_a_job_outlasts_an_outage_of_the_database(job, monkeypatch):
    def lose_the_connection(run):
        raise OperationalError("server closed the connection")

    with monkeypatch.context() as patch, pytest.raises(OperationalError):
        patch.setattr(import_files, "run", lose_the_connection)
        perform(job.pk)
    fall_silent(job)
    scenes.work()
    assert status_and_texts(job) == ("done", 2)


@contextmanager
def no_room():
    """The system refuses to write more than a few kilobytes to a file."""
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (4096, usual[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)


def test_on_a_full_disk_training_fails_visibly_and_leaves_no_model(job, monkeypatch):
    scenes.add(job.lineage.project, scenes.judgments(2, start=5, official=True))
    monkeypatch.setattr(GistModel, "save", no_room()(GistModel.save))
    training, before = start(job.lineage, "train"), stored.folders_in("models")
    scenes.work()
    assert "The disk is full" in scenes.told(training)
    assert (job.lineage.active.number, stored.folders_in("models")) == (0, before)


def test_a_crash_is_reported_on_the_job(job):
    shutil.rmtree(job.uploads)
    perform(job.pk)
    assert status_and_texts(job) == ("failed", 0)
    assert "An unexpected FileNotFoundError" in scenes.told(job)


def test_tidying_clears_what_ended_elsewhere_and_keeps_what_is_wanted(job):
    job.checkpoints.mkdir(parents=True)
    tidy()
    assert job.checkpoints.exists() and job.uploads.exists()
    Job.objects.update(status="done")
    tidy()
    assert not job.checkpoints.exists() and not job.uploads.exists()
    assert job.lineage.active.path.exists()


def test_a_worker_process_that_ends_is_started_again(tmp_path):
    command = [sys.executable, "-c", f"import tempfile; tempfile.mkstemp(dir={str(tmp_path)!r})"]
    with kept_running(command, interval=0.01):
        assert wait_until(lambda: len(list(tmp_path.iterdir())) > 1)
