"""Gives items to named people, and moves a leaver's share."""

from collections.abc import Iterable

from django.db import transaction
from django.utils.translation import gettext as _

from annotate.actions.refusals import Refusal
from annotate.actions.take import seat, with_free_seat
from annotate.chance import lot
from annotate.models import EvaluationSet, Item, Membership, Review, User

MAX_AT_ONCE = 2000


@transaction.atomic
def assign(admin: Membership, members: list[Membership], count: int) -> dict[Membership, int]:
    """Each gets the next `count` items with a free seat, so they share as many as seats allow."""
    admin.require_admin()
    project = admin.project
    project.lock()
    given = {}
    for member in members:
        items = list(with_free_seat(project, member.user)[:count])
        for item in items:
            seat(item, member.user, assigned=True, position=item.position)
        given[member] = len(items)
    return given


@transaction.atomic
def assign_items(admin: Membership, member: Membership, item_ids: Iterable[int]) -> int:
    """Those of the chosen items that still have a seat for this person."""
    admin.require_admin()
    admin.project.lock()
    ids = list(item_ids)
    claimed = member.reviews.holding().filter(item__in=ids, item__status=Item.Status.OPEN)
    count = claimed.update(assigned=True)
    for item in with_free_seat(admin.project, member.user).filter(pk__in=ids):
        seat(item, member.user, assigned=True, position=item.position)
        count += 1
    return count


def assign_blind(evaluation: EvaluationSet, items: list[Item], users: list[User]) -> None:
    evaluation.items.filter(pk__in=[item.pk for item in items]).update(opened=True, blind=True)
    Review.objects.bulk_create(
        Review(
            project_id=item.project_id,
            item=item,
            user=user,
            assigned=True,
            position=_own_order(evaluation, item, user),
        )
        for user in users
        for item in items
    )


@transaction.atomic
def hand_over(admin: Membership, leaver: Membership, heir: Membership | None) -> tuple[int, int]:
    """How many items moved, and how many stay because the heir has a seat on them already.

    With no heir, ordinary items go back to the queue, and an evaluation set's stay.
    """
    admin.require_admin()
    admin.project.lock()
    if leaver == heir:
        raise Refusal(_("Choose someone else to take the items."))
    owed = leaver.reviews.owed()
    movable = owed.filter(item__evaluation=None)
    if heir:
        done_with = heir.reviews.exclude(state=Review.State.WAITING, final=False)
        seated = done_with | heir.reviews.holding()
        movable = owed.exclude(item__in=seated.values("item"))
    moved = list(movable.select_related("item__evaluation"))
    for review in moved:
        item = review.item
        review.delete()
        if heir:
            order = _own_order(item.evaluation, item, heir.user) if item.evaluation else None
            seat(item, heir.user, assigned=True, position=order or item.position)
    staying = owed.count()
    if not staying:
        # So that substitutes for badly split pairs no longer go to the leaver.
        leaver.reviews.update(assigned=False)
    return len(moved), staying


def release_work(admin: Membership, leaver: Membership) -> None:
    if leaver.reviews.owed().exists():
        raise Refusal(
            _("%(name)s still has assigned items. Hand them over first.") % {"name": leaver.user}
        )
    leaver.reviews.filter(state=Review.State.WAITING).update(held_until=None, assigned=False)


def _own_order(evaluation: EvaluationSet, item: Item, user: User) -> int:
    """Negative, so that an evaluation set comes before other assigned work."""
    return -1 - lot(evaluation.seed, user.username, item.position)
