"""What every worker sees to now and then, on its own machine and in the shared stores.

Jobs' rows stay for good: undoing an import needs them.
"""

from datetime import datetime, timedelta
from shutil import rmtree

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.core.files.storage import default_storage
from django.db.models.functions import Now
from django.utils import timezone

from annotate.actions.files.export_files import KEPT_FOR
from annotate.actions.people.rate_limits import LONGEST_PERIOD
from annotate.jobs.put_off_refresh import resume_refreshes
from annotate.jobs.share_import import abandoned_batches
from annotate.models import Attempt, PendingPrediction
from annotate.tasks.base.registry import all_tasks
from models_app import stored
from models_app.jobs.perform import running
from models_app.models import Job, ModelVersion, Worker

# Nothing that is being written takes this long.
ABANDONED_AFTER = timedelta(days=1)


def tidy() -> None:
    now = timezone.now()
    for task in all_tasks():
        task.upkeep.tidy(now)
    _clear_this_machine(now)
    _clear_storage(now)
    # What lies far ahead is from before the clock was set back.
    Attempt.objects.exclude(at__range=(now - LONGEST_PERIOD, now + LONGEST_PERIOD)).delete()
    Worker.objects.exclude(alive_at__range=(now - ABANDONED_AFTER, now + ABANDONED_AFTER)).delete()
    # Left by a web server that was killed while it waited.
    PendingPrediction.objects.filter(asked_at__lt=Now() - timedelta(minutes=5)).delete()
    abandoned_batches().delete()
    SessionStore.clear_expired()
    resume_refreshes()


def _clear_this_machine(now: datetime) -> None:
    """Folders are listed before the rows are read, so that a new one is never taken for old."""
    home = settings.RIYU_HOME
    present = [*home.glob("checkpoints/*"), *stored.copies().glob("*/*")]
    jobs = [*Job.objects.filter(status__in=Job.UNFINISHED), *list(running.values())]
    whole = ModelVersion.objects.filter(pruned=False).only("folder")
    wanted = {
        *(job.checkpoints for job in jobs),
        *(folder for task in all_tasks() for folder in task.upkeep.checkpoints_in_use()),
        *(stored.copies() / job.stored_as for job in jobs if job.stored_as),
        *(stored.copies() / version.stored_as for version in whole),
    }
    long_ago = (now - ABANDONED_AFTER).timestamp()
    left = [folder for folder in home.glob("scratch/*") if folder.stat().st_mtime < long_ago]
    for folder in {*present, *left} - wanted:
        rmtree(folder, ignore_errors=True)


def _clear_storage(now: datetime) -> None:
    """A model that no row names is left alone: the wrong database must not cost the models."""
    pruned = {one.stored_as for one in ModelVersion.objects.filter(pruned=True).only("folder")}
    for folder in pruned.intersection(stored.folders_in("models")):
        stored.delete(folder)
    for folder in stored.folders_in("uploads"):
        job = Job.objects.filter(arguments__uploads=folder.removeprefix("uploads/")).first()
        if not job.unfinished if job else _is_abandoned(folder, now):
            stored.delete(folder)
    for folder in stored.folders_in("exports"):
        job = Job.objects.filter(arguments__export=folder.removeprefix("exports/")).first()
        given_up = job and job.status in (Job.Status.FAILED, Job.Status.CANCELLED)
        if not job or given_up or job.created_at < now - KEPT_FOR:
            stored.delete(folder)


def _is_abandoned(folder: str, now: datetime) -> bool:
    first = stored.files_in(folder)[:1]
    return any(default_storage.get_modified_time(name) < now - ABANDONED_AFTER for name in first)
