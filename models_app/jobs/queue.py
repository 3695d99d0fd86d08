"""The Huey queues, and putting jobs on them."""

import json
from functools import cache
from typing import Any

from django.conf import settings
from django.db import transaction
from huey import Huey, RedisHuey, SqliteHuey
from huey.api import TaskWrapper
from huey.registry import Message
from huey.serializer import Serializer

from models_app.jobs.perform import perform
from models_app.models import Job, Lineage, Queue

# A request waits no longer than this for Redis. Without its message, a job starts seconds later.
PATIENCE_SECONDS = 1


class JsonMessages(Serializer):
    """Huey's own is pickle, by which whoever can write to Redis could run code in a worker."""

    def _serialize(self, data: Message) -> bytes:
        return json.dumps(data).encode()

    def _deserialize(self, data: bytes) -> Message:
        return Message(*json.loads(data))


@cache
def _task(name: str, url: str) -> TaskWrapper:
    options = {"name": f"riyu_{name}", "results": False, "serializer": JsonMessages()}
    if url:
        from redis import ConnectionPool

        patience = dict.fromkeys(("socket_timeout", "socket_connect_timeout"), PATIENCE_SECONDS)
        pool = ConnectionPool.from_url(url, **patience)
        huey = RedisHuey(connection_pool=pool, blocking=False, **options)
    else:
        file = str(settings.RIYU_HOME / "queue.sqlite3")
        huey = SqliteHuey(filename=file, timeout=PATIENCE_SECONDS, **options)
    return huey.task(name="perform")(perform)


def queue(name: str) -> Huey:
    return _task(name, settings.REDIS_URL).huey


def is_reachable() -> bool:
    try:
        queue(Queue.TRAIN).pending_count()
    except Exception:
        return False
    return True


def announce(job: Job) -> None:
    _task(job.queue, settings.REDIS_URL)(job.pk)


def start(lineage: Lineage, task: str, started_by: Any = None, **arguments: Any) -> Job:
    job = lineage.jobs.create(task=task, started_by=started_by, arguments=arguments)
    transaction.on_commit(lambda: announce(job), robust=True)
    return job


@transaction.atomic
def start_once(lineage: Lineage, task: str, started_by: Any = None) -> Job:
    """For work that reads its input when it begins: one waiting job serves every request."""
    lineage.lock()
    waiting = lineage.jobs.filter(task=task, status=Job.Status.QUEUED, cancel_requested=False)
    return waiting.first() or start(lineage, task, started_by)
