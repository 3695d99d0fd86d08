"""Shows a person everyone's answers. Their own can then no longer change."""

from django.db.models import Prefetch, QuerySet
from django.shortcuts import get_object_or_404

from annotate.blindness import (
    items_with_visible_answers,
    note_answers_shown,
    note_outcomes_shown,
    require_visible_answers,
)
from annotate.models import Item, Membership, Review

LISTS = ["open", "settled", "flagged", "replaced"]


def find_item(member: Membership, item_id: int) -> Item:
    """A check item has no page of answers, which would give it away."""
    return get_object_or_404(member.project.items.exclude(status=Item.Status.CHECK), pk=item_id)


def show_answers(member: Membership, items: QuerySet[Item]) -> list[Item]:
    """Each item comes with its answers in `given`. The caller has chosen visible ones."""
    answers = Review.objects.answered().select_related("user", "decision").order_by("user")
    shown = items.select_related("evaluation", *member.project.task.related)
    rows: list[Item] = list(shown.prefetch_related(Prefetch("reviews", answers, "given")))
    note_answers_shown(member, rows)
    return rows


def show_answers_of(member: Membership, item: Item) -> Item:
    require_visible_answers(member, item)
    return show_answers(member, member.project.items.filter(pk=item.pk))[0]


def list_disputes(member: Membership, which: str = "open") -> QuerySet[Item]:
    """One of `LISTS`. Even an empty list tells that the others agreed."""
    note_outcomes_shown(member)
    visible = items_with_visible_answers(member).exclude(status=Item.Status.CHECK).order_by("pk")
    if which == "settled":
        return visible.exclude(settlement=None).order_by("-settlement")
    if which == "flagged":
        answers = member.project.reviews.answered()
        flagged = answers.exclude(decision__unsure=False, decision__comment="")
        return visible.filter(pk__in=flagged.values("item"))
    return visible.filter(status=Item.Status.DISPUTED if which == "open" else Item.Status.REPLACED)


def next_dispute(member: Membership, current: Item) -> Item | None:
    visible = items_with_visible_answers(member).order_by("pk")
    others = visible.filter(status=Item.Status.DISPUTED).exclude(pk=current.pk)
    return others.filter(pk__gt=current.pk).first() or others.first()
