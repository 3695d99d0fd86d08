from datetime import datetime, timedelta

from annotate.models import Project
from annotate.tasks.base.upkeep import Upkeep
from annotate.tasks.gist.erase_judgment import empty_the_log
from annotate.tasks.gist.models import Erasure
from annotate.tasks.gist.precedent.read_precedent import request_unread_precedent
from annotate.tasks.gist.search.index import index_missing, purge
from models_app.models import Job
from models_app.neural.cache import cache_folder, forget

# An erasure purges the index and the log itself, unless a reader is in the way.
PURGE_AGAIN_FOR = timedelta(days=1)
# A machine that was away for longer empties its whole cache.
CACHE_KEYS_KEPT = timedelta(days=30)


class GistUpkeep(Upkeep):
    def after_migrating(self) -> None:
        index_missing()
        for project in Project.objects.filter(kind="gist"):
            request_unread_precedent(project)

    def tidy(self, now: datetime) -> None:
        """Removes the last traces of erased judgments."""
        _forget_erased_texts()
        if Erasure.objects.filter(at__gt=now - PURGE_AGAIN_FOR).exists():
            purge(most_seconds=20)
            empty_the_log()
        Erasure.objects.filter(at__lt=now - CACHE_KEYS_KEPT).update(cache_keys=None)


def _forget_erased_texts() -> None:
    """Again and again while a job that may have read the text is still running."""
    if not cache_folder().exists():
        return
    record = cache_folder() / "erasures.txt"
    done = set(record.read_text("utf-8").split()) if record.exists() else set()
    for key, at in Erasure.objects.values_list("pk", "at"):
        if at.isoformat() not in done:
            readers = Job.objects.filter(status=Job.Status.RUNNING, started_at__lte=at).exists()
            forget(Erasure.objects.get(pk=key).cache_keys)
            if not readers:
                with record.open("a", encoding="utf-8") as file:
                    print(at.isoformat(), file=file)
