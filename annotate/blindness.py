"""Who may learn other people's answers. Every page, count and download asks here."""

from django.core.exceptions import PermissionDenied
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from annotate.models import Item, Membership, Review

DECIDED = (Item.Status.CONFIRMED, Item.Status.DISPUTED)


def unfinished_evaluation_sets(member: Membership) -> list[int]:
    """The evaluation sets of which the member still has a part to label."""
    owed = member.reviews.owed().exclude(item__evaluation=None)
    return list(owed.values_list("item__evaluation", flat=True).distinct())


def items_not_awaiting(member: Membership) -> QuerySet[Item]:
    """All but the items that the member holds or could be asked to label, and unfinished sets."""
    is_open = Q(status=Item.Status.OPEN)
    answered = Q(pk__in=member.reviews.answered().values("item"))
    held = Q(pk__in=member.reviews.holding().values("item"), status__in=Item.VOTED)
    items = member.project.items.exclude(is_open & ~answered).exclude(held)
    # A substitute that went back to its set's reserve keeps its answers, in case it returns.
    items = items.exclude(status=Item.Status.SET_ASIDE, answers__gt=0)
    giveaways = member.project.task.answers.giveaways(member.project, is_open & ~answered)
    if giveaways is not None:
        items = items.exclude(Q(pk__in=giveaways.values("pk")) & ~answered)
    return items.exclude(evaluation__in=unfinished_evaluation_sets(member))


def items_with_visible_answers(member: Membership) -> QuerySet[Item]:
    """The items on which the member may see who answered what."""
    items = items_not_awaiting(member)
    if member.is_admin:
        return items
    answered = member.reviews.answered().values("item")
    return items.filter(pk__in=answered, status__in=DECIDED)


def require_visible_answers(member: Membership, item: Item) -> None:
    if not items_with_visible_answers(member).filter(pk=item.pk).exists():
        raise PermissionDenied(
            _("Answers stay hidden while you may still be asked to label this item or its set.")
        )


def show_outcome(member: Membership, item: Item) -> bool:
    """Whether the item has an outcome that the member may see. If so, it counts as seen."""
    has_outcome = bool(item.label) and item.status != Item.Status.CHECK
    if not (has_outcome and items_not_awaiting(member).filter(pk=item.pk).exists()):
        return False
    note_answers_shown(member, [item])
    return True


def note_answers_shown(member: Membership, items: list[Item]) -> None:
    """Whoever has seen another's answer can no longer give or change an independent one."""
    reviewed = set(member.reviews.filter(item__in=items).values_list("item", flat=True))
    # An undo or a higher number of labels can bring an item back into the queue.
    Review.objects.bulk_create(
        (
            Review(
                project=member.project,
                item=item,
                user_id=member.user_id,
                final=True,
                saw_others=True,
            )
            for item in items
            if item.answers and item.pk not in reviewed
        ),
        ignore_conflicts=True,
    )
    finalise_answers(member, items)


def note_statuses_shown(member: Membership, items: list[Item]) -> None:
    """That an item is confirmed or disputed gives away the other answer."""
    if decided := [item for item in items if item.status in DECIDED and item.answers > 1]:
        finalise_answers(member, decided)


def changeable_answers(member: Membership) -> QuerySet[Review]:
    frozen = member.project.evaluations.exclude(frozen_at=None)
    answers = member.reviews.answered().filter(final=False, item__status__in=Item.VOTED)
    return answers.exclude(item__evaluation__in=frozen)


def answers_with_hidden_outcome(member: Membership) -> QuerySet[Review]:
    """Those that the member could still change, on items whose status tells if others agreed."""
    return changeable_answers(member).filter(item__status__in=DECIDED, item__answers__gt=1)


def has_answers_to_compare(member: Membership) -> bool:
    """Whether `note_outcomes_shown` would make any answer final."""
    hidden = answers_with_hidden_outcome(member)
    return hidden.exclude(item__evaluation__in=unfinished_evaluation_sets(member)).exists()


def note_outcomes_shown(member: Membership, items: QuerySet[Item] | None = None) -> None:
    """For a list or a count that tells confirmed from disputed, even by what it leaves out."""
    _make_final(member, answers_with_hidden_outcome(member), items)


def note_agreement_shown(
    member: Membership, items: QuerySet[Item], *, with_model: bool = False
) -> None:
    """Figures over few items, or before and after one more, tell how each item went.

    Agreement with the model likewise tells its answer to an item that was labelled blind.
    """
    told = Q(item__answers__gt=1) | (Q(item__blind=True) if with_model else Q())
    _make_final(member, changeable_answers(member).filter(told), items)


def _make_final(
    member: Membership, answers: QuerySet[Review], items: QuerySet[Item] | None
) -> None:
    if items is not None:
        answers = answers.filter(Exists(items.filter(pk=OuterRef("item"))))
    # Most calls have nothing to write, and should not wait for a turn to do so.
    if answers.exists():
        answers.exclude(item__evaluation__in=unfinished_evaluation_sets(member)).update(final=True)


def finalise_answers(member: Membership, items: list[Item] | QuerySet[Item]) -> None:
    """The member's own answers become final wherever someone else has answered too."""
    others = Review.objects.answered().filter(item__in=items).exclude(user=member.user)
    # Not `member.reviews`: given the project, SQLite would walk all of the person's answers.
    own = Review.objects.filter(item__in=others.values("item"), user=member.user_id)
    own.filter(saw_others=False).update(final=True, saw_others=True)
