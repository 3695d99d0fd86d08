"""Reads a running import's files on a further worker, and prepares batches ahead of it."""

import json
import time
from collections import deque

from annotate.jobs.read_uploads import upload_batches
from annotate.jobs.share_import import abandoned_batches, batch_just_read
from annotate.models import PreparedBatch
from models_app.jobs.leases import is_ready, leased
from models_app.jobs.perform import Cancelled, Run
from models_app.jobs.queue import start
from models_app.models import Job, JobQueue
from models_app.problems import gettext_noop
from models_app.version_files import is_usable

# In batches. The import would come to a nearer one before it was ready.
LEAST_AHEAD, MOST_AHEAD = 8, 40
PAUSE_SECONDS = 0.2
PREPARED = gettext_noop("Rows prepared for the import: %(count)d.")


class NoLongerHelping(Cancelled):
    """The import has ended, or this worker is wanted for another job."""


class FollowedImport(Run):
    """The import as a helper goes through it. Nothing is written to the import's own row."""

    def __init__(self, job: Job, helper: Run) -> None:
        super().__init__(job)
        self.helper = helper
        # The file and the row at the end of each batch that was read here and is not yet stored.
        self.ahead: deque[list[int]] = deque()

    def renew_lease(self) -> None:
        self.helper.progress(self.job.progress)
        stored = leased(self.job).values_list("resume_point__position")[:1]
        if not stored:
            raise NoLongerHelping
        while self.ahead and self.ahead[0] <= (stored[0][0] or [])[:2]:
            self.ahead.popleft()
        if _is_other_work_waiting():
            start(self.job.lineage, Job.Task.HELP_IMPORT, **self.helper.job.arguments)
            raise NoLongerHelping

    def take_batch(self) -> PreparedBatch | None:
        """The one just read, unless the import is too near it or another helper has it."""
        self.ahead.append(self.job.resume_point["position"][:2])
        self.renew_lease()
        while len(self.ahead) > MOST_AHEAD:
            time.sleep(PAUSE_SECONDS)
            self.renew_lease()
        if len(self.ahead) <= LEAST_AHEAD:
            return None
        batch, is_free = PreparedBatch.objects.get_or_create(**batch_just_read(self.job))
        return batch if is_free else None


def run(run: Run) -> None:
    asked, counts = run.job.arguments, run.counts("rows")
    imports = run.job.lineage.jobs.filter(status=Job.Status.RUNNING, lease=asked["attempt"])
    try:
        if job := imports.filter(pk=asked["helps"]).first():
            _prepare_batches(FollowedImport(job, run))
    except NoLongerHelping:
        pass
    except OSError:
        # An import that ends deletes its files.
        if imports.exists():
            raise
    finally:
        abandoned_batches().delete()
        run.say(PREPARED, count=counts["prepared"])


def _prepare_batches(followed: FollowedImport) -> None:
    project, helper = followed.job.lineage.project, followed.helper
    version = project.lineage.versions.get(pk=helper.job.arguments["version"])
    if not is_usable(version, read_through=False):
        return
    importing = project.task.importing
    reader, importer = importing.reader(project), importing.importer(followed, project)
    importer.score_with(version)
    size = importer.batch_size
    for rows in upload_batches(followed, reader.read, size, importer.weigh, importer.takes):
        if batch := followed.take_batch():
            content = json.dumps(importer.work_ahead(rows), ensure_ascii=False)
            if PreparedBatch.objects.filter(pk=batch.pk).update(content=content):
                helper.counts("rows")["prepared"] += len(rows)


def _is_other_work_waiting() -> bool:
    waiting = Job.objects.filter(status=Job.Status.QUEUED, task__in=Job.LANE_TASKS[JobQueue.IMPORT])
    return any(map(is_ready, waiting.exclude(task__in=Job.HELPING)))
