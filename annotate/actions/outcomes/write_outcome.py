"""The only code that writes an item's label, the time it was confirmed, and what the task adds."""

from datetime import datetime

from django.db.models import QuerySet
from django.utils import timezone

from annotate.actions.versions.request_training import count_as_newly_confirmed
from annotate.models import Item, Project, Review
from annotate.tasks.base.answers import Outcome


def write_outcome(item: Item, status: str, outcome: Outcome) -> None:
    """Saves the count of answers and the settlement too. A changed label counts as new."""
    answers = item.project.task.answers
    before = item.label, list(map(tuple, answers.outcome_spans(item)))
    if before != (outcome.label, list(map(tuple, outcome.spans))):
        item.confirmed_at = timezone.now() if outcome.label else None
        if outcome.label:
            count_as_newly_confirmed(item)
    item.status, item.label = status, outcome.label
    item.save(update_fields=["answers", "status", "label", "confirmed_at", "settlement"])
    answers.save_outcome(item, outcome)


def clear_outcome(item: Item, status: str) -> None:
    """Its answers are kept, and no longer measured against an outcome."""
    clear_outcomes(item.project, Item.objects.filter(pk=item.pk), status)
    item.status, item.label, item.confirmed_at = status, "", None


def clear_outcomes(project: Project, items: QuerySet[Item], status: str) -> None:
    Review.objects.filter(item__in=items).update(unlike_outcome=None)
    project.task.answers.clear_outcomes(items)
    items.update(status=status, label="", confirmed_at=None)


def suspend_outcomes(items: QuerySet[Item], status: str) -> int:
    """They keep their labels, which no longer count as confirmed. Gives how many there were."""
    return items.update(status=status, confirmed_at=None)


def resume_outcome(item: Item, status: str, confirmed_at: datetime | None) -> None:
    """Put back what the item had before it was suspended."""
    item.status, item.confirmed_at = status, confirmed_at
    item.save(update_fields=["status", "confirmed_at"])
