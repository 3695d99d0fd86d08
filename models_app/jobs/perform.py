"""Runs one job, and keeps its row up to date."""

import logging
import threading
import time
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from copy import deepcopy
from importlib import import_module

from django.conf import settings
from django.db import InterfaceError, OperationalError, transaction
from django.db.models.functions import Now
from django.utils.module_loading import import_string

from models_app.disk import is_disk_full
from models_app.jobs.leases import claim, finish, hand_back, leased
from models_app.models import Job, JobQueue
from models_app.problems import Problem, gettext_noop, note

REPORT_EVERY_SECONDS = 0.5
MAX_PROBLEMS = 200
_RESUMED = gettext_noop("Taken up again after an interruption.")

logger = logging.getLogger(__name__)
# The jobs that this process is running, by key, for the worker's heartbeat.
running: dict[int, Job] = {}
stopping = threading.Event()


class Cancelled(Exception):
    pass


class Interrupted(BaseException):
    """Another attempt will go on with the job, so this is no failure to clean up after."""


class Run:
    """What a job's function gets: its row, and the means to report."""

    def __init__(self, job: Job) -> None:
        self.job = job
        self.reported_at = 0.0
        saved = job.resume_point.get("counts", {})
        self._counts = {name: Counter(counts) for name, counts in saved.items()}
        if job.resume_point:
            job.resume_point["resumed_at"] = job.resume_point["progress"]

    def progress(self, share_done: float) -> None:
        self.job.progress = share_done
        if stopping.is_set():
            raise Interrupted
        if time.monotonic() - self.reported_at >= REPORT_EVERY_SECONDS:
            self.renew_lease()
            self.reported_at = time.monotonic()

    def renew_lease(self) -> None:
        """Raises unless the job is still wanted, and ours. A transaction keeps it so."""
        row = leased(self.job)
        if not row.filter(cancel_requested=False).update(
            progress=self.job.progress, alive_at=Now()
        ):
            raise Cancelled if row.exists() else Interrupted

    def counts(self, name: str) -> Counter[str]:
        """A tally that is saved with each batch, and so covers every attempt."""
        return self._counts.setdefault(name, Counter())

    @contextmanager
    def storing_batch(self) -> Iterator[None]:
        """One transaction for a batch of rows and for the job's account of them.

        A job that stores a batch is advancing, however little of the whole that is.
        """
        job, before, said = self.job, deepcopy(self._counts), len(self.job.results)
        try:
            with transaction.atomic():
                yield
                self.renew_lease()
                job.resume_point |= {"counts": self._counts, "progress": job.progress}
                leased(job).update(
                    resume_point=job.resume_point,
                    results=job.results,
                    problems=job.problems,
                    deaths=0,
                )
        except BaseException:
            del job.results[said:]
            for name, counts in self._counts.items():
                counts.clear()
                counts.update(before.get(name, {}))
            raise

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


def perform(job_id: int) -> bool:
    """False if the job is not there to be taken."""
    job = None if stopping.is_set() else claim(job_id)
    if not job:
        return False
    running[job_id] = job
    try:
        status = _attempt(Run(job))
        finish(job, leased(job), status, results=job.results, problems=job.problems)
    except Interrupted:
        hand_back(job)
    finally:
        running.pop(job_id, None)
    return True


def perform_next(queue: str) -> bool:
    """Finds work without the queue's messages, which may be lost."""
    return perform_one_of(Job.QUEUE_TASKS[JobQueue(queue)])


def perform_one_of(tasks: Collection[str], *, encoder_work_only: bool = False) -> bool:
    waiting = Job.objects.filter(status=Job.Status.QUEUED, task__in=tasks).order_by("pk")
    return any(perform(job.pk) for job in waiting if not encoder_work_only or job.encoders)


def _attempt(run: Run) -> Job.Status:
    if run.job.attempts > 1 and note(_RESUMED) not in run.job.results:
        run.say(_RESUMED)
    try:
        run.renew_lease()
        import_module(import_string(settings.JOB_MODULE)(run.job)).run(run)
    except Cancelled:
        return Job.Status.CANCELLED
    except Problem as problem:
        run.job.problems.append(problem.note)
    except Exception as error:
        if is_disk_full(error):
            template = gettext_noop("The disk is full. Make room, and start this again.")
        elif isinstance(error, OperationalError | InterfaceError):
            # The database is away. The lease will run out, and the job be taken up again.
            raise
        else:
            template = gettext_noop(
                "An unexpected %(error)s stopped this. The worker's log has more."
            )
        logger.exception("Job %d failed", run.job.pk)
        run.job.problems.append(note(template, error=type(error).__name__))
    else:
        return Job.Status.DONE
    return Job.Status.FAILED
