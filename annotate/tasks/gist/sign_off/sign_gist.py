"""Signing a gist, sending it back, and revising it.

A senior's mend and a junior's revision are stored as settlements. The first answers therefore
stay as they were given, and so does kappa.
"""

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils.translation import gettext as _

from annotate.actions.disputes.settle_item import (
    last_decision_id,
    reopen_settlement,
    store_settlement,
)
from annotate.actions.evaluation.freeze_set import require_set_open
from annotate.actions.refusals import Refusal, Stale
from annotate.blindness import note_answers_shown, require_visible_answers
from annotate.models import Decision, Item, Membership
from annotate.tasks.base.answers import SentAnswer
from annotate.tasks.gist.sign_off.models import SignOffStep
from annotate.tasks.gist.sign_off.queues import author_of, may_revise, standing_step
from annotate.tasks.gist.wording.published import decided_gist, published_gist

Action = SignOffStep.Action


def sign_gist(senior: Membership, item: Item, seen: int, mended: SentAnswer | None = None) -> None:
    """Sign the gist as it stands, or as `mended`."""
    senior.require_admin()
    require_sign_off(senior, item)
    settlement = senior.project.task.answers.read_settlement(item, mended) if mended else None
    with transaction.atomic():
        _begin(senior, item, seen)
        is_mended = _store_change(senior, item, settlement)
        _append_step(senior, item, Action.SIGN, mended=is_mended)


def send_gist_back(
    senior: Membership, item: Item, seen: int, note: str, mended: SentAnswer | None = None
) -> SignOffStep:
    """Send the gist back as it stands, or as `mended`."""
    senior.require_admin()
    require_sign_off(senior, item)
    if not note.strip():
        raise Refusal(_("Write a note that says what to change."))
    if item.evaluation_id:
        raise Refusal(_("A gist in an evaluation set cannot be sent back."))
    if not (junior := author_of(item, senior)):
        raise Refusal(_("No other member wrote this gist, so mend it yourself."))
    settlement = senior.project.task.answers.read_settlement(item, mended) if mended else None
    with transaction.atomic():
        _begin(senior, item, seen)
        is_mended = _store_change(senior, item, settlement)
        return _append_step(
            senior, item, Action.SEND_BACK, junior=junior, note=note, mended=is_mended
        )


def revise_gist(junior: Membership, item: Item, seen: int, revised: SentAnswer) -> None:
    """Answer a senior's note. The gist then waits for a signature again."""
    _require_reviser(junior, item)
    require_sign_off(junior, item)
    is_reworded = revised.wording and not item.decisions.filter(
        wording="\n".join(revised.wording.splitlines())
    )
    if is_reworded and not junior.may_reword:
        raise Refusal(_("Only practitioners and admins can change a gist's wording."))
    settlement = junior.project.task.answers.read_settlement(item, revised)
    with transaction.atomic():
        _begin(junior, item, seen)
        _require_reviser(junior, item)
        _store_change(junior, item, settlement)
        _append_step(junior, item, Action.REVISE, junior=junior.user)


def withdraw_signature(senior: Membership, item: Item) -> None:
    """The gist is again as it was before it was signed, and waits for a signature."""
    senior.require_admin()
    require_sign_off(senior, item)
    with transaction.atomic():
        _begin(senior, item, None)
        if not (step := standing_step(item)) or step.action != Action.SIGN:
            raise Refusal(_("This gist is not signed."))
        # The labels of a frozen evaluation set never change.
        if step.mended and not item.is_frozen:
            _take_back_mend(senior, item, step.decision)
        _append_step(senior, item, Action.WITHDRAW)


def require_sign_off(member: Membership, item: Item) -> None:
    require_visible_answers(member, item)
    if not member.project.sign_off:
        raise Refusal(_("This project does not use sign-off. An admin turns it on in Settings."))
    # Even a refusal tells whether people agreed. Call it before any transaction, too.
    note_answers_shown(member, [item])
    if item.status != Item.Status.CONFIRMED:
        raise Refusal(_("Only an approved gist can be signed or sent back."))


def _require_reviser(junior: Membership, item: Item) -> None:
    if not may_revise(junior, standing_step(item)):
        raise PermissionDenied(_("This gist is not yours to revise, or a senior has taken it up."))


def _begin(member: Membership, item: Item, seen: int | None) -> None:
    member.project.lock()
    item.refresh_from_db()
    require_sign_off(member, item)
    if seen is not None and seen != last_decision_id(item):
        raise Stale(_("Someone decided on this item after you opened it. Look at it again."))


def _store_change(member: Membership, item: Item, settlement: Decision | None) -> bool:
    """Whether there was a change to store."""
    if not (settlement and _changes_gist(item, settlement)):
        return False
    require_set_open(item)
    settlement.previous = item.settlement
    store_settlement(member, item, settlement)
    return True


def _take_back_mend(senior: Membership, item: Item, mend: Decision) -> None:
    if earlier := mend.previous:
        fields = ("label", "spans", "wording", "generated", "details")
        store_settlement(senior, item, Decision(**{one: getattr(earlier, one) for one in fields}))
    else:
        reopen_settlement(senior, item)


def _changes_gist(item: Item, settlement: Decision) -> bool:
    judgment, settlement.item = item.judgment, item
    same_spans = settlement.spans == list(map(list, judgment.spans))
    return not (same_spans and decided_gist(settlement) == published_gist(judgment))


def _append_step(member: Membership, item: Item, action: str, **more: object) -> SignOffStep:
    # An answer that changed after a senior had weighed in would not be independent.
    item.reviews.answered().update(final=True)
    return SignOffStep.objects.create(
        item=item, decision_id=last_decision_id(item), user=member.user, action=action, **more
    )
