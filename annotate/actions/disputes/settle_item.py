"""Settling, reopening and discussing an item. None of it changes anyone's answer."""

from django.db import transaction
from django.utils.translation import gettext as _

from annotate.actions.evaluation.freeze_set import require_set_open
from annotate.actions.outcomes.store_outcome import store_outcome
from annotate.actions.refusals import Refusal, Stale
from annotate.blindness import require_visible_answers
from annotate.models import Decision, Item, Membership, Message
from annotate.tasks.base.answers import SentAnswer

SETTLEABLE = (Item.Status.DISPUTED, Item.Status.CONFIRMED, Item.Status.REPLACED)


def last_decision_id(item: Item) -> int:
    """What a settling page must have seen."""
    return item.decisions.order_by("pk").values_list("pk", flat=True).last() or 0


def may_settle(member: Membership, item: Item) -> bool:
    return member.is_admin and item.status in SETTLEABLE and not item.is_frozen


def settle_item(admin: Membership, item: Item, seen: int, sent: SentAnswer) -> None:
    admin.require_admin()
    require_visible_answers(admin, item)
    settlement = admin.project.task.answers.read_settlement(item, sent)
    with transaction.atomic():
        _begin(admin, item)
        if seen != last_decision_id(item):
            raise Stale(_("Someone decided on this item after you opened it. Look at it again."))
        store_settlement(admin, item, settlement)


def store_settlement(member: Membership, item: Item, settlement: Decision) -> None:
    """With the project locked, for a caller that has checked who may settle the item."""
    settlement.item, settlement.user = item, member.user
    settlement.action = Decision.Action.SETTLE
    settlement.save()
    item.settlement = settlement
    item.reviews.answered().update(final=True)
    store_outcome(item)


@transaction.atomic
def reopen_settlement(admin: Membership, item: Item) -> None:
    _begin(admin, item)
    if not item.settlement:
        raise Refusal(_("This item has no settlement to reopen."))
    item.decisions.create(user=admin.user, action=Decision.Action.REOPEN)
    item.settlement = None
    store_outcome(item)


@transaction.atomic
def post_message(member: Membership, item: Item, text: str) -> Message:
    member.project.lock()
    require_visible_answers(member, item)
    answers = item.reviews.answered()
    # A sole answer enters no kappa, so its author may still act on a comment.
    if item.evaluation_id or answers.count() > 1:
        answers.update(final=True)
    return item.messages.create(user=member.user, text=text)


def _begin(admin: Membership, item: Item) -> None:
    admin.require_admin()
    admin.project.lock()
    item.refresh_from_db()
    require_visible_answers(admin, item)
    require_set_open(item)
    if item.status not in SETTLEABLE:
        raise Refusal(_("Only a disputed or confirmed item can be settled."))
