"""Runs one job, and keeps its row up to date."""

import logging
import shutil
import time
from importlib import import_module
from typing import Any

from django.conf import settings
from django.db.models import F
from django.utils import timezone

from models_app.models import Job
from models_app.problems import Problem, gettext_noop, note

REPORT_EVERY_SECONDS = 0.5
MAX_PROBLEMS = 200

logger = logging.getLogger(__name__)
# The jobs that this process is running, for the worker's heartbeat.
running: set[int] = set()


class Cancelled(Exception):
    pass


class Run:
    """What a job's function gets: its row, and the means to report."""

    def __init__(self, job: Job) -> None:
        self.job = job
        self.reported_at = 0.0

    def progress(self, share_done: float) -> None:
        self.job.progress = share_done
        if time.monotonic() - self.reported_at < REPORT_EVERY_SECONDS:
            return
        self.reported_at = time.monotonic()
        wanted = Job.objects.filter(pk=self.job.pk, cancel_requested=False)
        if not wanted.update(progress=share_done):
            raise Cancelled

    def stay_cancellable(self, share_of_step: float) -> None:
        """For a long step whose own share says nothing about the whole."""
        self.progress(self.job.progress)

    def say(self, template: str, **values: str | int | float) -> None:
        self.job.results.append(note(template, **values))

    def complain(self, problem: Problem) -> None:
        if len(self.job.problems) < MAX_PROBLEMS:
            self.job.problems.append(problem.note)
        elif len(self.job.problems) == MAX_PROBLEMS:
            self.job.problems.append(note(gettext_noop("Further problems are not listed.")))


def perform(job_id: int) -> None:
    now = timezone.now()
    taken = Job.objects.filter(pk=job_id, status=Job.Status.QUEUED).update(
        status=Job.Status.RUNNING, started_at=now, alive_at=now, attempts=F("attempts") + 1
    )
    if not taken:
        return
    run = Run(Job.objects.get(pk=job_id))
    running.add(job_id)
    try:
        status = _attempt(run)
        finish(run.job, status, results=run.job.results, problems=run.job.problems)
    finally:
        running.discard(job_id)


def _attempt(run: Run) -> Job.Status:
    try:
        import_module(f"{settings.JOB_PACKAGE}.{run.job.task}").run(run)
    except Cancelled:
        return Job.Status.CANCELLED
    except Problem as problem:
        run.job.problems.append(problem.note)
        return Job.Status.FAILED
    except Exception as error:
        logger.exception("Job %d failed", run.job.pk)
        template = gettext_noop("An unexpected %(error)s stopped this. The server's log has more.")
        run.job.problems.append(note(template, error=type(error).__name__))
        return Job.Status.FAILED
    return Job.Status.DONE


def finish(job: Job, status: Job.Status, **fields: Any) -> None:
    Job.objects.filter(pk=job.pk).update(status=status, finished_at=timezone.now(), **fields)
    for folder in (job.uploads, job.checkpoints):
        shutil.rmtree(folder, ignore_errors=True)


def cancel(job: Job) -> None:
    """A running job stops at its next progress report."""
    this = Job.objects.filter(pk=job.pk)
    this.filter(status__in=Job.UNFINISHED).update(cancel_requested=True)
    if this.filter(status=Job.Status.QUEUED).update(status=Job.Status.CANCELLED):
        finish(job, Job.Status.CANCELLED)
