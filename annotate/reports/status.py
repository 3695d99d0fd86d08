"""The state of the workers, the queues and the stores, for whoever runs the site."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils import timezone

from annotate.models import Event
from annotate.reports.health import database_is_full
from models_app.disk import full_folders
from models_app.jobs.queue import is_reachable
from models_app.models import Job, JobQueue, Worker, heard_of_lately

FAILURES_SINCE = timedelta(days=7)
MOST_FAILURES = 30


@dataclass(frozen=True)
class QueueState:
    queue: JobQueue
    workers: int
    running: list[Job]
    waiting: int
    waiting_since: datetime | None


@dataclass(frozen=True)
class Status:
    # Each with `alive`.
    workers: list[Worker]
    queues: list[QueueState]
    failures: list[Job]
    database: str
    messages: str
    messages_reachable: bool
    free_bytes: int
    full_folders: list[Path]
    database_is_full: bool
    last_backup: datetime | None

    @property
    def unserved(self) -> list[JobQueue]:
        return [one.queue for one in self.queues if not one.workers]


def site_status() -> Status:
    jobs = Job.objects.select_related("lineage__project")
    unfinished = list(jobs.filter(status__in=Job.UNFINISHED).order_by("pk"))
    failed = jobs.filter(status=Job.Status.FAILED, finished_at__gt=timezone.now() - FAILURES_SINCE)
    workers = list(Worker.objects.annotate(alive=heard_of_lately()).order_by("name"))
    alive = [worker for worker in workers if worker.alive]
    backups = Event.objects.filter(category=Event.Category.BACKUP).order_by("pk")
    return Status(
        workers=list(workers),
        queues=[_state(queue, alive, unfinished) for queue in JobQueue],
        failures=list(failed.order_by("-finished_at")[:MOST_FAILURES]),
        database=connection.display_name,
        messages="Redis" if settings.REDIS_URL else "SQLite",
        messages_reachable=is_reachable(),
        free_bytes=shutil.disk_usage(settings.RIYU_HOME).free,
        full_folders=full_folders(),
        database_is_full=database_is_full(),
        last_backup=backups.values_list("at", flat=True).last(),
    )


def _state(queue: JobQueue, workers: Sequence[Worker], unfinished: list[Job]) -> QueueState:
    jobs = [job for job in unfinished if job.queue == queue]
    waiting = [job.created_at for job in jobs if job.status == Job.Status.QUEUED]
    return QueueState(
        queue,
        workers=sum(queue in worker.queues for worker in workers),
        running=[job for job in jobs if job.status == Job.Status.RUNNING],
        waiting=len(waiting),
        waiting_since=min(waiting, default=None),
    )
