from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef

from annotate.actions.outcomes.store_outcome import store_outcome
from annotate.actions.queue.create_check_items import create_check_items
from annotate.actions.queue.order_queue import order_judgments
from annotate.actions.versions.request_training import request_drafts, request_training
from annotate.models import Item, Membership, Project, Review
from annotate.tasks.causal.switch_connectives import switch_connectives
from annotate.tasks.gist.models import Judgment
from models_app.jobs.queue import start_once
from models_app.models import Job


@transaction.atomic
def change_settings(admin: Membership, **settings: Any) -> None:
    admin.require_admin()
    project = admin.project
    project.lock()
    changed = {name for name, value in settings.items() if getattr(project, name) != value}
    connectives = project.connectives
    for name, value in settings.items():
        setattr(project, name, value)
    project.save()
    if "labels_required" in changed:
        _count_again(project)
    if "contested_first" in changed:
        order_judgments(project, project.items.all())
    if changed & {"recipe", "recipe_changes"}:
        request_training(project, admin.user)
    if "connectives" in changed:
        switch_connectives(project, connectives)
    if changed & {"favour_recall", "queue_order"}:
        start_once(project.lineage, Job.Task.PROPOSE, admin.user)
    if changed & {"draft_recipe", "draft_changes"}:
        request_drafts(project)
    create_check_items(project)


def _count_again(project: Project) -> None:
    """The common cases go in bulk, since nobody can save a decision meanwhile."""
    voted = project.items.filter(
        answers__gt=0, evaluation=None, settlement=None, status__in=Item.VOTED
    )
    short = voted.filter(answers__lt=project.labels_required).exclude(status=Item.Status.OPEN)
    Review.objects.filter(item__in=short).update(unlike_outcome=None)
    Judgment.objects.filter(item__in=short).update(spans=[], unsettled=[])
    short.update(status=Item.Status.OPEN, label="", confirmed_at=None)
    dissent = Review.objects.answered().filter(item=OuterRef("pk")).exclude(unlike_outcome=0)
    for item in voted.filter(Exists(dissent), answers__gte=project.labels_required):
        store_outcome(item)
