"""Lets further workers do the slow work on a long import's batches before it comes to them.

The import alone stores and reports, in the order of its files, so help changes nothing in the
result. It never waits for a helper, and does itself whatever is not ready.
"""

import json
import time
from typing import Any, Self

from django.db.models import Exists, OuterRef, QuerySet

from annotate.models import PreparedBatch
from models_app.jobs.perform import Run
from models_app.jobs.queue import start
from models_app.models import Job, JobQueue, ModelVersion, Worker

# An import looks for spare workers this often. One that ends sooner is not worth their while.
LOOK_EVERY_SECONDS = 2.0


class SharedImport:
    """One attempt at an import. Another attempt asks for help anew."""

    def __init__(self, run: Run, version: ModelVersion | None) -> None:
        self.job, self.version = run.job, version
        self.looked_at, self.helpers = time.monotonic(), 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self.helpers:
            waiting = self.job.lineage.jobs.filter(status=Job.Status.QUEUED, attempts=0)
            waiting.filter(task=Job.Task.HELP_IMPORT, arguments__helps=self.job.pk).delete()
            PreparedBatch.objects.filter(attempt=str(self.job.lease)).delete()

    def take_prepared(self) -> dict[str, Any]:
        """What a helper has worked out about the batch that was just read, if anything."""
        if time.monotonic() - self.looked_at >= LOOK_EVERY_SECONDS:
            self._ask_spare_workers()
            self.looked_at = time.monotonic()
        if not self.helpers:
            return {}
        row = PreparedBatch.objects.filter(**batch_just_read(self.job))
        content = row.values_list("content", flat=True).first()
        row.delete()
        return json.loads(content or "{}")

    def _ask_spare_workers(self) -> None:
        if not (version := self.version):
            return
        spare = sum(
            JobQueue.IMPORT in worker.queues and set(version.encoders) <= set(worker.encoders)
            for worker in Worker.objects.alive().exclude(name=self.job.worker)
        )
        while self.helpers < spare:
            start(
                self.job.lineage,
                Job.Task.HELP_IMPORT,
                helps=self.job.pk,
                attempt=str(self.job.lease),
                version=version.pk,
                encoders=version.encoders,
            )
            self.helpers += 1


def batch_just_read(job: Job) -> dict[str, Any]:
    return {"attempt": job.lease, "position": "/".join(map(str, job.resume_point["position"]))}


def abandoned_batches() -> QuerySet[PreparedBatch]:
    running = Job.objects.filter(status=Job.Status.RUNNING, lease=OuterRef("attempt"))
    return PreparedBatch.objects.exclude(Exists(running))
