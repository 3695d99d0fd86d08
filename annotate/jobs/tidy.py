"""What every worker clears away now and then, on its own machine and in the shared stores.

Jobs' rows stay for good: undoing an import needs them.
"""

from datetime import datetime, timedelta
from shutil import rmtree

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.core.files.storage import default_storage
from django.utils import timezone

from annotate.actions.files.export_files import KEPT_FOR
from annotate.actions.people.rate_limits import LONGEST_PERIOD
from annotate.models import Attempt, Erasure
from annotate.tasks.causal.models import BootstrapRun
from annotate.tasks.gist.erase_judgment import empty_the_log
from annotate.tasks.gist.search.index import purge
from models_app import stored
from models_app.jobs.perform import running
from models_app.models import Job, ModelVersion, Worker
from models_app.neural.cache import cache_folder, forget

# Nothing that is being written takes this long.
ABANDONED_AFTER = timedelta(days=1)
# A machine that was away for longer empties its whole cache.
CACHE_KEYS_KEPT = timedelta(days=30)


def tidy() -> None:
    now = timezone.now()
    _forget_erased_texts()
    if Erasure.objects.filter(at__gt=now - ABANDONED_AFTER).exists():
        purge(most_seconds=20)
        empty_the_log()
    _clear_this_machine(now)
    _clear_storage(now)
    Erasure.objects.filter(at__lt=now - CACHE_KEYS_KEPT).update(cache_keys=None)
    # What lies far ahead is from before the clock was set back.
    Attempt.objects.exclude(at__range=(now - LONGEST_PERIOD, now + LONGEST_PERIOD)).delete()
    Worker.objects.exclude(alive_at__range=(now - ABANDONED_AFTER, now + ABANDONED_AFTER)).delete()
    SessionStore.clear_expired()


def _forget_erased_texts() -> None:
    """Again and again while a job that may have read the text is still running."""
    if not cache_folder().exists():
        return
    record = cache_folder() / "erasures.txt"
    done = set(record.read_text().split()) if record.exists() else set()
    for key, at in Erasure.objects.values_list("pk", "at"):
        if at.isoformat() not in done:
            readers = Job.objects.filter(status=Job.Status.RUNNING, started_at__lte=at).exists()
            forget(Erasure.objects.get(pk=key).cache_keys)
            if not readers:
                with record.open("a") as file:
                    print(at.isoformat(), file=file)


def _clear_this_machine(now: datetime) -> None:
    """Folders are listed before the rows are read, so that a new one is never taken for old."""
    home = settings.RIYU_HOME
    present = [*home.glob("checkpoints/*"), *stored.copies().glob("*/*")]
    jobs = [*Job.objects.filter(status__in=Job.UNFINISHED), *list(running.values())]
    runs = BootstrapRun.objects.select_related("job").defer("rounds", "examples")
    whole = ModelVersion.objects.filter(pruned=False).only("folder")
    wanted = {
        *(job.checkpoints for job in jobs),
        *(run.checkpoints for run in runs if run.unfinished),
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
