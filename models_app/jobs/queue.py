"""The Huey queues, and putting jobs on them."""

import json
from functools import cache
from typing import Any

from django.conf import settings
from django.db import transaction

from models_app.jobs.perform import perform
from models_app.models import Job, JobQueue, Lineage

# A request waits no longer than this for Redis. Without its message, a job starts seconds later.
PATIENCE_SECONDS = 1

_opened: list[Any] = []


class JsonMessages:
    """Huey's serializer is pickle, which would let whoever can write to Redis run code."""

    def serialize(self, message: Any) -> bytes:
        return json.dumps(message).encode()

    def deserialize(self, data: bytes) -> Any:
        from huey.registry import Message

        return Message(*json.loads(data))


@cache
def _task(name: str, url: str) -> Any:
    # Here, since it imports every store's client, and a web server seldom needs it.
    from huey import RedisHuey, SqliteHuey

    options = {"name": f"riyu_{name}", "results": False, "serializer": JsonMessages()}
    if url:
        from redis import ConnectionPool

        patience = dict.fromkeys(("socket_timeout", "socket_connect_timeout"), PATIENCE_SECONDS)
        pool = ConnectionPool.from_url(url, **patience)
        huey = RedisHuey(connection_pool=pool, blocking=False, **options)
    else:
        file = str(settings.RIYU_HOME / "queue.sqlite3")
        huey = SqliteHuey(filename=file, timeout=PATIENCE_SECONDS, **options)
    _opened.append(huey)
    return huey.task(name="perform")(perform)


def queue(name: str) -> Any:
    return _task(name, settings.REDIS_URL).huey


def close_queues() -> None:
    """Before their file is deleted, which Windows refuses while it is open."""
    _task.cache_clear()
    while _opened:
        _opened.pop().storage.close()


def is_reachable() -> bool:
    try:
        queue(JobQueue.TRAIN).pending_count()
    except Exception:
        return False
    return True


def announce(job: Job) -> None:
    _task(job.lane, settings.REDIS_URL)(job.pk)


def start(lineage: Lineage, task: str, started_by: Any = None, **arguments: Any) -> Job:
    job = lineage.jobs.create(task=task, started_by=started_by, arguments=arguments)
    transaction.on_commit(lambda: announce(job), robust=True)
    return job


@transaction.atomic
def start_once(lineage: Lineage, task: str, started_by: Any = None, **arguments: Any) -> Job:
    """For work that reads its input when it begins: one waiting job serves every request."""
    lineage.lock()
    waiting = lineage.jobs.filter(task=task, status=Job.Status.QUEUED, cancel_requested=False)
    alike = (job for job in waiting.order_by("pk") if job.arguments == arguments)
    return next(alike, None) or start(lineage, task, started_by, **arguments)
