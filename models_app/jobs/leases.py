"""Who may work on a job. A lease lasts while its worker's heartbeat renews it."""

import os
import shutil
import socket
from typing import Any
from uuid import uuid4

from django.db import transaction
from django.db.models import F, QuerySet
from django.db.models.functions import Now
from django.utils import timezone

from models_app import stored
from models_app.encoders import has_encoders
from models_app.models import Job, heard_of_lately
from models_app.problems import gettext_noop, note

# Attempts in a row that are lost at about the same point, before the job is given up.
MOST_DEATHS = 10
# After more than these, the job waits twice as long each time. A job that kills its worker looks
# like one whose machine keeps restarting, and only the second gets better with time.
DEATHS_WITHOUT_PAUSE = 2
LONGEST_PAUSE_IN_LEASES = 32
_A_STEP_FURTHER = 0.01
_KEEPS_DYING = gettext_noop(
    "The worker was lost %(times)d times at the same point of this. Is it short of memory?"
)


def worker_name() -> str:
    return f"{socket.gethostname()}:{os.getpid()}"


@transaction.atomic
def claim(job_id: int) -> Job | None:
    """A project's jobs in one lane run one at a time, in the order asked."""
    job = Job.objects.filter(pk=job_id, status=Job.Status.QUEUED).first()
    if not job:
        return None
    job.lineage.lock()
    if not is_ready(job):
        return None
    taken = Job.objects.filter(pk=job.pk, status=Job.Status.QUEUED).update(
        status=Job.Status.RUNNING,
        lease=uuid4(),
        worker=worker_name(),
        started_at=timezone.now(),
        alive_at=Now(),
        attempts=F("attempts") + 1,
    )
    return Job.objects.get(pk=job_id) if taken else None


def is_ready(job: Job) -> bool:
    """Whether this worker could take the waiting job now."""
    if _is_pausing(job) or not has_encoders(job.encoders):
        return False
    return job.task in Job.HELPING or not _must_wait(job)


def _must_wait(job: Job) -> bool:
    """A job that waits for a worker with its encoder holds up no other."""
    alike = job.lineage.jobs.filter(task__in=Job.LANE_TASKS[job.lane], status__in=Job.UNFINISHED)
    return any(
        other.status == Job.Status.RUNNING or (other.pk < job.pk and has_encoders(other.encoders))
        for other in alike.exclude(task__in=Job.HELPING)
    )


def _is_pausing(job: Job) -> bool:
    if job.deaths <= DEATHS_WITHOUT_PAUSE:
        return False
    leases = min(2 ** (job.deaths - DEATHS_WITHOUT_PAUSE), LONGEST_PAUSE_IN_LEASES)
    return Job.objects.filter(heard_of_lately(leases), pk=job.pk).exists()


def leased(job: Job) -> QuerySet[Job]:
    """The job's row, unless it has passed to another attempt since `job` was read."""
    return Job.objects.filter(pk=job.pk, status=Job.Status.RUNNING, lease=job.lease)


def hand_back(job: Job) -> None:
    leased(job).update(status=Job.Status.QUEUED, progress=0)


def finish(job: Job, row: QuerySet[Job], status: Job.Status, **fields: Any) -> None:
    if row.update(status=status, finished_at=timezone.now(), **fields):
        shutil.rmtree(job.checkpoints, ignore_errors=True)
        if job.stored_as:
            stored.delete_on_commit(job.stored_as)


def cancel(job: Job) -> None:
    """A running job stops at its next progress report."""
    this = Job.objects.filter(pk=job.pk)
    this.filter(status__in=Job.UNFINISHED).update(cancel_requested=True)
    finish(job, this.filter(status=Job.Status.QUEUED), Job.Status.CANCELLED)


def revive_lost_jobs() -> None:
    """Every job is safe to run again."""
    lost = Job.objects.filter(status=Job.Status.RUNNING).exclude(heard_of_lately())
    for job in lost.all():
        row = lost.filter(pk=job.pk, lease=job.lease)
        deaths = 1 if job.progress > job.furthest + _A_STEP_FURTHER else job.deaths + 1
        if job.cancel_requested:
            finish(job, row, Job.Status.CANCELLED)
        elif deaths >= MOST_DEATHS:
            problems = [*job.problems, note(_KEEPS_DYING, times=deaths)]
            finish(job, row, Job.Status.FAILED, problems=problems)
        else:
            row.update(
                status=Job.Status.QUEUED,
                progress=0,
                furthest=max(job.furthest, job.progress),
                deaths=deaths,
                alive_at=Now(),
            )
