"""Settling, reopening and discussing an item. None of it changes anyone's answer."""

from django.db import transaction
from django.utils.translation import gettext as _

from annotate.actions.approve import gist_answer
from annotate.actions.confirm import confirm
from annotate.actions.decide import require_pair_label
from annotate.actions.refusals import Refusal, Stale
from annotate.actions.replace import replace_badly_split
from annotate.blindness import require_sight
from annotate.models import Decision, Item, Label, Membership, Message
from models_app.spans import Span


def last_decision_id(item: Item) -> int:
    """What a settling page must have seen."""
    return item.decisions.order_by("pk").values_list("pk", flat=True).last() or 0


@transaction.atomic
def settle(admin: Membership, item: Item, seen: int, label: str = "", spans: object = None) -> None:
    _begin(admin, item)
    if seen != last_decision_id(item):
        raise Stale(_("Someone decided on this item after you opened it. Look at it again."))
    chosen: list[Span] = []
    if admin.project.is_gist:
        label, chosen = gist_answer(item.document.text, spans)
    else:
        require_pair_label(label)
    item.settlement = item.decisions.create(
        user=admin.user, action=Decision.Action.SETTLE, label=label, spans=chosen
    )
    item.reviews.answered().update(final=True)
    if item.evaluation and label == Label.BAD_SPLIT:
        replace_badly_split(item)
    confirm(item)


@transaction.atomic
def reopen(admin: Membership, item: Item) -> None:
    _begin(admin, item)
    if not item.settlement:
        raise Refusal(_("This item has no settlement to reopen."))
    item.decisions.create(user=admin.user, action=Decision.Action.REOPEN)
    item.settlement = None
    confirm(item)


@transaction.atomic
def discuss(member: Membership, item: Item, text: str) -> Message:
    member.project.lock()
    require_sight(member, item)
    item.reviews.answered().update(final=True)
    return item.messages.create(user=member.user, text=text)


def _begin(admin: Membership, item: Item) -> None:
    admin.require_admin()
    admin.project.lock()
    item.refresh_from_db()
    require_sight(admin, item)
    if item.is_frozen:
        raise Refusal(_("This evaluation set is frozen."))
    if item.status not in (Item.Status.DISPUTED, Item.Status.CONFIRMED):
        raise Refusal(_("Only a disputed or confirmed item can be settled."))
