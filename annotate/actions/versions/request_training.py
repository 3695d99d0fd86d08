"""Asks for training: when an admin wants it, and when enough labels are newly confirmed."""

import math

from django.db import transaction
from django.db.models import QuerySet

from annotate.models import Item, Membership, Project, User
from annotate.models.projects import NewLabel
from models_app.jobs.queue import start, start_once
from models_app.models import Job

_TRAININGS_LOOKED_AT = 20
# With quick updates, a full training runs at so many labels, and whenever they have grown so much.
FEWEST_FOR_FULL_TRAINING = 40
GROWTH_FOR_FULL_TRAINING = 1.5


@transaction.atomic
def retrain_now(admin: Membership) -> Job:
    """A second press puts no second full training behind the first."""
    admin.require_admin()
    project = admin.project
    project.lineage.lock()
    if project.has_quick_updates:
        jobs = project.lineage.jobs.filter(status__in=Job.UNFINISHED, cancel_requested=False)
        asking = jobs.filter(task=Job.Task.UPDATE, arguments__full=True)
        if waiting := asking.filter(status=Job.Status.QUEUED).first():
            return waiting
        if asking.exists() or jobs.filter(task=Job.Task.TRAIN).exists():
            return start_once(project.lineage, Job.Task.UPDATE, admin.user)
    return request_training(project, admin.user)


def count_as_newly_confirmed(item: Item) -> None:
    """Call this wherever an item's `confirmed_at` is set to the present."""
    NewLabel.objects.bulk_create(
        [NewLabel(item_id=item.pk, project_id=item.project_id)],
        update_conflicts=True,
        unique_fields=["item"],
        update_fields=["read_by"],
    )


def newly_confirmed(project: Project) -> int:
    """The labels that no finished training has read."""
    return _new_labels(project).count()


def _new_labels(project: Project) -> QuerySet[NewLabel]:
    """Those that still stand and may train."""
    return NewLabel.objects.filter(
        project=project.pk, item__evaluation=None, item__confirmed_at__isnull=False
    )


def labels_needed(project: Project) -> int | None:
    """How many newly confirmed labels start the next training. None if it is off, or is waiting."""
    if not project.retrain_after:
        return None
    trainings = Job.objects.filter(lineage=project.lineage_id, task=_reader(project))
    latest = trainings.order_by("-pk").values_list("pk", "status")[:_TRAININGS_LOOKED_AT]
    if any(status == Job.Status.QUEUED for _, status in latest):
        return None
    unfinished = 0
    for key, status in latest:
        if status == Job.Status.RUNNING:
            return _new_labels(project).filter(read_by=key).count() + project.retrain_after
        if status == Job.Status.DONE:
            break
        unfinished += 1
    # One that was cancelled or failed is tried again at the next label. After that each try
    # takes a further batch, so that a training that cannot succeed does not run at every label.
    return project.retrain_after * max(unfinished, 1)


def retrain_if_due(project: Project) -> None:
    if not project.retrain_after or (count := newly_confirmed(project)) < project.retrain_after:
        return
    if (needed := labels_needed(project)) and count >= needed:
        start_once(project.lineage, _reader(project))


def request_training(project: Project, user: User | None = None) -> Job:
    """Where the project has quick updates, one of those runs first, and starts the rest."""
    if project.has_quick_updates:
        return start_once(project.lineage, Job.Task.UPDATE, user, full=True)
    return start_once(project.lineage, Job.Task.TRAIN, user)


def request_full_training_if_due(project: Project, labels: int, *, asked: bool) -> None:
    if labels >= (FEWEST_FOR_FULL_TRAINING if asked else labels_for_full_training(project)):
        with transaction.atomic():
            project.lineage.lock()
            trainings = project.lineage.jobs.filter(task=Job.Task.TRAIN, cancel_requested=False)
            if not trainings.filter(status=Job.Status.QUEUED).update(arguments={"labels": labels}):
                start(project.lineage, Job.Task.TRAIN, labels=labels)


def labels_for_full_training(project: Project) -> int:
    """One that failed or was cancelled counts too, so that it is not tried at every update."""
    last = project.lineage.jobs.filter(task=Job.Task.TRAIN).order_by("pk").last()
    then = last.arguments.get("labels", 0) if last else 0
    return max(FEWEST_FOR_FULL_TRAINING, math.ceil(GROWTH_FOR_FULL_TRAINING * then))


def _reader(project: Project) -> str:
    """The job that reads newly confirmed labels."""
    return Job.Task.UPDATE if project.has_quick_updates else Job.Task.TRAIN
