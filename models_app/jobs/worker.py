"""The worker process: Huey's consumer, and a watch that brings lost jobs back."""

import logging
import os
import signal
import threading
import time
from datetime import timedelta

from django.db import DatabaseError, close_old_connections
from django.utils import timezone

from models_app.jobs.perform import finish, running
from models_app.jobs.queue import announce, queue
from models_app.models import Job
from models_app.problems import gettext_noop, note

BEAT_SECONDS = 3
PRESUMED_DEAD_AFTER = timedelta(seconds=60)
MAX_ATTEMPTS = 3

logger = logging.getLogger(__name__)


def work(parent: int | None = None) -> None:
    queue().pre_execute()(lambda task: close_old_connections())
    threading.Thread(target=_watch, args=[parent], daemon=True).start()
    # With no time to shut down, an interrupted job is handed back instead of awaited.
    consumer = queue().create_consumer(workers=1, periodic=False, max_delay=0.3, shutdown_timeout=0)
    try:
        consumer.run()
    finally:
        interrupted = Job.objects.filter(pk__in=list(running), status=Job.Status.RUNNING)
        interrupted.update(status=Job.Status.QUEUED, progress=0, attempts=0)


def revive_lost_jobs() -> None:
    """Huey loses the message of a killed worker; every job is safe to run again."""
    silent_since = timezone.now() - PRESUMED_DEAD_AFTER
    lost = Job.objects.filter(status=Job.Status.RUNNING, alive_at__lt=silent_since)
    for job in lost.filter(attempts__gte=MAX_ATTEMPTS):
        template = gettext_noop("The worker died %(times)d times on this. Is it short of memory?")
        finish(job, Job.Status.FAILED, problems=[note(template, times=job.attempts)])
    lost.update(status=Job.Status.QUEUED, progress=0)
    if not queue().pending_count():
        for job in Job.objects.filter(status=Job.Status.QUEUED).order_by("pk"):
            announce(job.pk)


def _watch(parent: int | None) -> None:
    while parent in (None, os.getppid()):
        try:
            Job.objects.filter(pk__in=list(running)).update(alive_at=timezone.now())
            revive_lost_jobs()
        except DatabaseError:
            logger.exception("Could not check on jobs")
            close_old_connections()
        time.sleep(BEAT_SECONDS)
    signal.raise_signal(signal.SIGTERM)
