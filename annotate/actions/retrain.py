from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from annotate.models import Item, Membership, Project, User
from annotate.models.projects import NewLabel
from annotate.prepared import prepared
from models_app.jobs.queue import start_once
from models_app.models import Job


def retrain(admin: Membership) -> Job:
    admin.require_admin()
    return ask_for_training(admin.project, admin.user)


def count_as_newly_confirmed(item: Item) -> None:
    """Call this wherever an item's `confirmed_at` is set to the present."""
    NewLabel.objects.bulk_create(
        [NewLabel(item_id=item.pk, project_id=item.project_id)],
        update_conflicts=True,
        unique_fields=["item"],
        update_fields=["read_by"],
    )


@prepared
def _sets_of_confirmed(project: int, since: datetime) -> QuerySet[Item, int | None]:
    confirmed = Item.objects.filter(project=project, confirmed_at__gt=since)
    return confirmed.values_list("evaluation", flat=True)


def newly_confirmed(project: Project) -> int:
    # Counted in Python, so that SQLite uses the index on the time and not the queue's.
    return _sets_of_confirmed(project.pk, project.training_asked_at).count(None)


def retrain_if_due(project: Project) -> None:
    if project.retrain_after and newly_confirmed(project) >= project.retrain_after:
        ask_for_training(project)


@transaction.atomic
def ask_for_training(project: Project, user: User | None = None) -> Job:
    project.training_asked_at = timezone.now()
    project.save(update_fields=["training_asked_at"])
    return start_once(project.lineage, Job.Task.TRAIN, user)


def ask_for_drafts(project: Project) -> None:
    if project.draft_recipe:
        start_once(project.lineage, Job.Task.DRAFT)
