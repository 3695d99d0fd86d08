"""Refreshes the proposals of items that nobody has opened, those at the front of the queue first.

A long refresh is shared among the workers: each further one takes its part of the batches.
"""

from collections.abc import Sequence

from django.db.models import QuerySet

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
QUEUE_ORDER = ("-answers", "position")
REFRESHED = gettext_noop("Unopened items scored again: %(count)d. Proposals changed: %(changed)d.")


def run(run: Run) -> None:
    project = run.job.lineage.project
    refresher = Refresher(run, project, project.lineage.active)
    keys = refresher.outdated_keys()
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
        refresher.refresh(in_batches(project, own + others), run.progress)
    except Cancelled:
        for job in helpers:
            cancel(job)
        raise
    project.task.training.finish_refreshing(project)
    refresher.report()


def refresh_next_cards(run: Run, project: Project, version: ModelVersion) -> None:
    """So that people see a quick update at once, whatever else waits to be scored."""
    refresher = Refresher(run, project, version)
    queue = unopened_items(project=project).order_by(*QUEUE_ORDER).values_list("pk", flat=True)
    refresher.refresh([list(queue[: project.task.training.next_cards])], run.stay_cancellable)
    refresher.report()


def in_batches(project: Project, keys: list[int]) -> list[list[int]]:
    size = project.task.training.batch_size
    return [keys[at : at + size] for at in range(0, len(keys), size)]


class Refresher:
    def __init__(self, run: Run, project: Project, version: ModelVersion) -> None:
        self.run, self.project, self.version = run, project, version
        self.training = project.task.training
        self.model = self.training.model_class.load(version.path)
        self.up_to_date = self.training.up_to_date(project, version, self.model)
        # For each item that was scored, whether its proposal changed.
        self.changed: list[bool] = []

    def outdated_keys(self) -> list[int]:
        outdated = unopened_items(project=self.project).exclude(self.up_to_date)
        return list(outdated.order_by(*QUEUE_ORDER).values_list("pk", flat=True))

    def refresh(self, batches: Sequence[Sequence[int]], progress: Progress) -> None:
        """It stops once another version is in use, since a refresh with that one is waiting."""
        for done, keys in enumerate(batches):
            progress(done / len(batches))
            if not _is_in_use(self.version):
                return
            outdated = Item.objects.filter(pk__in=keys, opened=False).exclude(self.up_to_date)
            if items := list(outdated.select_related(*self.training.related)):
                self.changed += self.training.store_proposals(
                    self.project, self.version, self.model, items, self.run.stay_cancellable
                )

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
