"""The Huey queue, and putting jobs on it."""

from functools import cache
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import transaction
from huey import SqliteHuey
from huey.api import TaskWrapper

from models_app.jobs.perform import perform
from models_app.models import Job, Lineage


@cache
def _task_in(home: Path) -> TaskWrapper:
    huey = SqliteHuey("riyu", filename=str(home / "queue.sqlite3"), results=False, timeout=30)
    return huey.task(name="perform")(perform)


def queue() -> SqliteHuey:
    return _task_in(settings.RIYU_HOME).huey


def announce(job_id: int) -> None:
    _task_in(settings.RIYU_HOME)(job_id)


def start(lineage: Lineage, task: str, started_by: Any = None, **arguments: Any) -> Job:
    job = lineage.jobs.create(task=task, started_by=started_by, arguments=arguments)
    transaction.on_commit(lambda: announce(job.pk), robust=True)
    return job


def start_once(lineage: Lineage, task: str, started_by: Any = None) -> Job:
    """For work that reads its input when it begins: one waiting job serves every request."""
    with transaction.atomic():
        waiting = lineage.jobs.filter(task=task, status=Job.Status.QUEUED).first()
        return waiting or start(lineage, task, started_by)
