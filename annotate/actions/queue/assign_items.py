"""Gives items to named people, and moves a leaver's share."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from annotate.actions.evaluation.change_set import set_labellers, unfinished_sets
from annotate.actions.queue.claim_items import assign_review, claimable_items
from annotate.actions.record_event import record_event
from annotate.actions.refusals import Refusal
from annotate.models import EvaluationSet, Event, Item, Membership, Review
from models_app.problems import gettext_noop

MAX_AT_ONCE = 2000


@transaction.atomic
def assign_next_items(
    admin: Membership, members: list[Membership], count: int
) -> dict[Membership, int]:
    """Each gets the next `count` items with a free seat, so they share as many as seats allow."""
    admin.require_admin()
    project = admin.project
    project.lock()
    given = {}
    for member in members:
        items = list(claimable_items(project, member.user)[:count])
        for item in items:
            assign_review(item, member.user, assigned=True, position=item.position)
        given[member] = len(items)
    return given


@transaction.atomic
def assign_chosen_items(admin: Membership, member: Membership, item_ids: Iterable[int]) -> int:
    """Those of the chosen items that still have a seat for this person."""
    admin.require_admin()
    admin.project.lock()
    ids = list(item_ids)
    claimed = member.reviews.holding().filter(item__in=ids, item__status=Item.Status.OPEN)
    count = claimed.update(assigned=True)
    for item in claimable_items(admin.project, member.user).filter(pk__in=ids):
        assign_review(item, member.user, assigned=True, position=item.position)
        count += 1
    return count


@transaction.atomic
def hand_over_items(
    admin: Membership, leaver: Membership, heir: Membership | None
) -> tuple[int, int]:
    """How many items moved, and how many stay because the heir has a seat on them already.

    With no heir, ordinary items go back to the queue, and an evaluation set's stay.
    """
    admin.require_admin()
    admin.project.lock()
    if leaver == heir:
        raise Refusal(_("Choose someone else to take the items."))
    owed = leaver.reviews.owed()
    before = owed.count()
    movable = owed.filter(item__evaluation=None)
    if heir:
        done_with = heir.reviews.exclude(state=Review.State.WAITING, final=False)
        movable = movable.exclude(item__in=(done_with | heir.reviews.holding()).values("item"))
    for review in movable.select_related("item"):
        Review.objects.filter(pk=review.pk).update(assigned=False, held_until=None)
        if heir:
            assign_review(review.item, heir.user, assigned=True, position=review.item.position)
    if heir:
        _hand_over_sets(leaver, heir)
    staying = owed.count()
    template = gettext_noop("Returned items of %(name)s to the queue: %(count)d.")
    names = {"name": str(leaver)}
    if heir:
        template = gettext_noop("Handed items of %(name)s over to %(heir)s: %(count)d.")
        names["heir"] = str(heir)
    record_event(Event.Category.PEOPLE, admin, template, count=before - staying, **names)
    return before - staying, staying


def release_work(admin: Membership, leaver: Membership) -> None:
    """Ordinary items go back to the queue, and each set goes on with its other labellers."""
    sets = _sets_of(leaver)
    leaver.reviews.exclude(state=Review.State.ANSWERED).update(held_until=None, assigned=False)
    for evaluation in sets:
        set_labellers(evaluation, list(evaluation.labellers.exclude(pk=leaver.user_id)))


def _hand_over_sets(leaver: Membership, heir: Membership) -> None:
    for evaluation in _sets_of(leaver):
        labellers = set(evaluation.labellers.all())
        if leaver.user not in labellers:
            # The leaver has withdrawn an answer since an earlier hand-over.
            set_labellers(evaluation, list(labellers))
        elif heir.user not in labellers:
            set_labellers(evaluation, list(labellers - {leaver.user} | {heir.user}))


def _sets_of(member: Membership) -> list[EvaluationSet]:
    owed = member.reviews.owed().values("item__evaluation")
    theirs = Q(labellers=member.user) | Q(pk__in=owed)
    return list(unfinished_sets(member.project).filter(theirs).distinct())
