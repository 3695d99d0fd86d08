"""Settling, reopening and discussing an item. None of it changes anyone's answer."""

from django.db import transaction
from django.utils.translation import gettext as _

from annotate.actions.decisions.decide_item import require_pair_label
from annotate.actions.evaluation.freeze_set import require_set_open
from annotate.actions.outcomes.store_outcome import store_outcome
from annotate.actions.refusals import Refusal, Stale
from annotate.blindness import require_visible_answers
from annotate.models import Decision, Item, Membership, Message
from annotate.tasks.gist.approve_gist import gist_answer
from models_app.gist.law.fact_check import check_facts
from models_app.spans import Span

SETTLEABLE = (Item.Status.DISPUTED, Item.Status.CONFIRMED, Item.Status.REPLACED)


def last_decision_id(item: Item) -> int:
    """What a settling page must have seen."""
    return item.decisions.order_by("pk").values_list("pk", flat=True).last() or 0


def settle_item(
    admin: Membership,
    item: Item,
    seen: int,
    label: str = "",
    spans: object = None,
    wording: str = "",
    generated: bool = False,
    checked: bool = False,
) -> None:
    """A gist reads as `wording`, or without one as its spans do: never as some answer does."""
    admin.require_admin()
    require_visible_answers(admin, item)
    chosen: list[Span] = []
    if admin.project.is_gist:
        label, chosen = gist_answer(item.document.text, spans)
    else:
        require_pair_label(label)
    wording = "\n".join(wording.splitlines()) if chosen else ""
    if wording:
        # Whoever first gave this wording has been through its check.
        given = item.decisions.filter(wording=wording).last()
        generated |= bool(given and given.generated)
        if not (given or checked) and check_facts(wording, item.document.text):
            raise Refusal(_("The wording says things that the judgment does not. Check them."))
    with transaction.atomic():
        _begin(admin, item)
        if seen != last_decision_id(item):
            raise Stale(_("Someone decided on this item after you opened it. Look at it again."))
        item.settlement = item.decisions.create(
            user=admin.user,
            action=Decision.Action.SETTLE,
            label=label,
            spans=chosen,
            wording=wording,
            generated=generated and bool(wording),
        )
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
    item.reviews.answered().update(final=True)
    return item.messages.create(user=member.user, text=text)


def _begin(admin: Membership, item: Item) -> None:
    admin.require_admin()
    admin.project.lock()
    item.refresh_from_db()
    require_visible_answers(admin, item)
    require_set_open(item)
    if item.status not in SETTLEABLE:
        raise Refusal(_("Only a disputed or confirmed item can be settled."))
