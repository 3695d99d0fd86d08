"""The judgments of which nobody is shown a priority, a choice of gists or any precedent."""

from django.db.models import F, Q
from django.db.models.lookups import LessThan

from annotate.models import Item, Project

# What is said of a revised text would also be true of its revision, which may be blind.
_HIDDEN_STATUSES = (Item.Status.SET_ASIDE, Item.Status.SUPERSEDED)


def is_hidden(item: Item) -> bool:
    """A judgment is listed before it is opened, so one that will fall blind counts already."""
    if item.blind or item.evaluation_id or item.status in _HIDDEN_STATUSES:
        return True
    is_waiting = not item.opened and item.status == Item.Status.OPEN
    return is_waiting and item.project.task.queueing.falls_blind(item.project, item)


def hidden_judgments(project: Project) -> Q:
    """`is_hidden` as a condition on judgments. One whose draw is not stored may fall blind."""
    hidden = Q(item__blind=True) | Q(item__evaluation__isnull=False)
    hidden |= Q(item__status__in=_HIDDEN_STATUSES)
    if not project.blind_percent:
        return hidden
    falls_blind = Q(triage__isnull=True) | Q(
        LessThan(F("triage__blind_draw") % 100, project.blind_percent)
    )
    return hidden | Q(falls_blind, item__opened=False, item__status=Item.Status.OPEN)
