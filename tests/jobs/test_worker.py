import shutil
import sys
import time
from datetime import timedelta

import pytest
from django.utils import timezone

from models_app.jobs.perform import cancel, perform
from models_app.jobs.queue import queue
from models_app.jobs.worker import MAX_ATTEMPTS, revive_lost_jobs
from models_app.models import Job
from riyu.supervision import kept_running
from tests import scenes


@pytest.fixture
def job(owner):
    queue().flush()
    return scenes.queue_import(scenes.project("gist", owner), scenes.judgments(2))


def status_and_texts(job):
    job.refresh_from_db()
    return job.status, job.lineage.project.documents.count()


def lose(job, minutes, attempts=1):
    last_seen = timezone.now() - timedelta(minutes=minutes)
    Job.objects.filter(pk=job.pk).update(status="running", alive_at=last_seen, attempts=attempts)
    revive_lost_jobs()
    scenes.work()


def test_a_job_waits_on_the_queue_and_a_second_message_does_nothing(transactional_db, job):
    assert status_and_texts(job) == ("queued", 0)
    queue().execute(queue().dequeue())
    perform(job.pk)
    assert (status_and_texts(job), job.attempts) == (("done", 2), 1)


def test_a_cancelled_job_never_starts_and_its_files_go(job):
    cancel(job)
    perform(job.pk)
    assert status_and_texts(job) == ("cancelled", 0)
    assert not job.uploads.exists()


def test_a_running_job_stops_at_its_next_report(job):
    Job.objects.update(status="running")
    cancel(job)
    assert status_and_texts(job) == ("running", 0)
    lose(job, minutes=2)
    assert status_and_texts(job) == ("cancelled", 0)


def test_the_job_of_a_dead_worker_runs_again_and_a_live_one_s_is_left(job):
    lose(job, minutes=0)
    assert status_and_texts(job) == ("running", 0)
    lose(job, minutes=2)
    assert status_and_texts(job) == ("done", 2)


def test_a_job_that_keeps_killing_the_worker_fails(job):
    lose(job, minutes=2, attempts=MAX_ATTEMPTS)
    assert status_and_texts(job) == ("failed", 0)
    assert "short of memory" in scenes.told(job)


def test_a_crash_is_reported_on_the_job(job):
    shutil.rmtree(job.uploads)
    perform(job.pk)
    assert status_and_texts(job) == ("failed", 0)
    assert "An unexpected FileNotFoundError" in scenes.told(job)


def test_a_worker_process_that_ends_is_started_again(tmp_path):
    command = [sys.executable, "-c", f"import tempfile; tempfile.mkstemp(dir={str(tmp_path)!r})"]
    with kept_running(command, interval=0.01):
        for _ in range(3000):
            if len(list(tmp_path.iterdir())) > 1:
                break
            time.sleep(0.01)
    assert len(list(tmp_path.iterdir())) > 1
