"""Refreshes the proposals of items that nobody has opened: the next ones first, then the stalest.

A long refresh is shared among the workers: each further one takes its part of the batches.
"""

from collections.abc import Sequence

from django.db.models import QuerySet

from annotate.jobs.put_off_refresh import PUT_OFF, versions_recent_enough
from annotate.models import Item, Project
from models_app.encoders import can_score, workers_for
from models_app.jobs.leases import cancel
from models_app.jobs.perform import Cancelled, Run
from models_app.jobs.queue import start, start_once
from models_app.models import Job, ModelVersion
from models_app.problems import gettext_noop
from models_app.progress import Progress

# Less work than this is not worth a further worker's loading the model.
BATCHES_A_WORKER = 10
# The front of the queue, which never lags, is so many times what a quick update scores itself.
FRONT_IN_NEXT_CARDS = 10
QUEUE_ORDER = ("-answers", "position")
REFRESHED = gettext_noop("Unopened items scored again: %(count)d. Proposals changed: %(changed)d.")


def run(run: Run) -> None:
    project = run.job.lineage.project
    refresher = Refresher(run, project, project.lineage.active)
    front = FRONT_IN_NEXT_CARDS * project.task.training.next_cards
    refresher.refresh_front(front)
    _refresh_with_help(run, refresher, refresher.due_keys())
    project.task.training.finish_refreshing(project)
    # New proposals change the queue's order.
    refresher.refresh_front(front)
    if refresher.outdated(unopened_items(project=project)).exists():
        with run.storing_batch():
            run.job.resume_point[PUT_OFF] = True
    refresher.report()


def _refresh_with_help(run: Run, refresher: "Refresher", keys: list[int]) -> None:
    project = refresher.project
    worthwhile = len(keys) // (BATCHES_A_WORKER * project.task.training.batch_size)
    parts = max(min(len(workers_for(refresher.version)), worthwhile), 1)
    helpers = [
        start(project.lineage, Job.Task.HELP_PROPOSE, part=part, parts=parts)
        for part in range(1, parts)
    ]
    # Its own part, and then, from the back, whatever the others have not reached.
    own = [key for key in keys if not key % parts]
    others = [key for key in reversed(keys) if key % parts]
    try:
        refresher.refresh(own + others, run.progress)
    except Cancelled:
        for job in helpers:
            cancel(job)
        raise


def refresh_next_cards(run: Run, project: Project, version: ModelVersion) -> None:
    """So that people see a quick update at once, whatever else waits to be scored."""
    refresher = Refresher(run, project, version)
    refresher.refresh_front(project.task.training.next_cards)
    refresher.report()


class Refresher:
    def __init__(self, run: Run, project: Project, version: ModelVersion) -> None:
        self.run, self.project, self.training = run, project, project.task.training
        self._use(version)
        # For each item that was scored, whether its proposal changed.
        self.changed: list[bool] = []

    def outdated(self, items: QuerySet[Item], but: Sequence[ModelVersion] = ()) -> QuerySet[Item]:
        versions = [self.version, *but]
        return items.exclude(self.training.up_to_date(self.project, versions, self.model))

    def refresh_front(self, count: int) -> None:
        queue = unopened_items(project=self.project).order_by(*QUEUE_ORDER)
        self.refresh(list(queue.values_list("pk", flat=True)[:count]), self.run.stay_cancellable)

    def due_keys(self) -> list[int]:
        """The stalest first, so that a refresh that was cut off goes on where it was."""
        recent = versions_recent_enough(self.project, self.version)
        due = self.outdated(unopened_items(project=self.project), recent).order_by(*QUEUE_ORDER)
        rows = sorted(due.values_list("pk", "proposed_by"), key=lambda row: row[1] or 0)
        return [key for key, _ in rows]

    def refresh(self, keys: Sequence[int], progress: Progress) -> None:
        size = self.training.batch_size
        for at in range(0, len(keys), size):
            progress(at / len(keys))
            if not self._follow_quick_updates():
                return
            outdated = self.outdated(Item.objects.filter(pk__in=keys[at : at + size], opened=False))
            if items := list(outdated.select_related(*self.training.related)):
                self.changed += self.training.store_proposals(
                    self.project, self.version, self.model, items, self.run.stay_cancellable
                )

    def _follow_quick_updates(self) -> bool:
        """False once any other version is in use, since a refresh with that one is waiting."""
        if _is_in_use(self.version):
            return True
        active = self.project.lineage.active
        if active.base_number != self.version.base_number or active.number < self.version.number:
            return False
        self._use(active)
        return True

    def _use(self, version: ModelVersion) -> None:
        self.version, self.model = version, self.training.model_class.load(version.path)

    def report(self) -> None:
        self.run.say(REFRESHED, count=len(self.changed), changed=sum(self.changed))


def version_for_import(project: Project) -> ModelVersion:
    """The version in use, or the starter on a worker that lacks its encoder."""
    active = project.lineage.active
    return active if can_score(active) else project.lineage.starter


def refresh_if_outdated(project: Project, scored_by: ModelVersion) -> None:
    """For a job that added items while another version was, or may have come, in use."""
    if project.lineage.active != scored_by:
        start_once(project.lineage, Job.Task.PROPOSE)


def unopened_items(**conditions: object) -> QuerySet[Item]:
    return Item.objects.filter(opened=False, evaluation=None, status=Item.Status.OPEN, **conditions)


def rescorable_items(project: Project, version: ModelVersion, items: Sequence[Item]) -> list[Item]:
    """Locks the project, and gives those still unopened, if the version is still in use."""
    project.lock()
    if not _is_in_use(version):
        return []
    keys = set(unopened_items(pk__in=[item.pk for item in items]).values_list("pk", flat=True))
    return [item for item in items if item.pk in keys]


def _is_in_use(version: ModelVersion) -> bool:
    return ModelVersion.objects.filter(pk=version.pk, lineage__in_use=version.pk).exists()
