"""Keeps one cut of a sentence live: the one that the latest standing re-cut made."""

from django.utils import timezone
from django.utils.translation import gettext as _

from annotate.actions.decisions.decision_history import append_decision
from annotate.actions.outcomes.store_outcome import store_outcome
from annotate.actions.outcomes.write_outcome import clear_outcome
from annotate.actions.queue.claim_items import assign_review, claim_end
from annotate.actions.refusals import Refusal
from annotate.models import Decision, Item, Review
from annotate.tasks.causal.labels import PairLabel
from annotate.tasks.causal.runs.control_bootstrap import continue_if_reviewed


def follow_recuts(review: Review, earlier: Decision | None) -> bool:
    """For a review that has just changed from `earlier`. False if no re-cut is involved."""
    made, ended = review.decision, earlier
    if made == ended or not any(one and one.recut_to_id for one in (made, ended)):
        return False
    if ended and ended.recut_to:
        _restore_withdrawn_answer(review, ended.recut_to)
    _update_live_cut(review)
    if made and made.recut_to_id:
        _seat_maker(review, made, Item.objects.get(pk=made.recut_to_id))
    return True


def are_cuts_of_one_sentence(first: Item, second: Item) -> bool:
    same_link = first.pair.connective == second.pair.connective
    return same_link and first.document_id == second.document_id


def _update_live_cut(review: Review) -> None:
    item = review.item
    in_document = Decision.objects.filter(item__document=item.document_id).exclude(recut_to=None)
    recuts = [
        one
        for one in in_document.select_related("item__pair", "recut_to__pair").order_by("pk")
        if are_cuts_of_one_sentence(one.item, item)
    ]
    standing = Review.objects.filter(decision__in=recuts).order_by("decision")
    live = standing.values_list("decision__recut_to", flat=True).last() or recuts[0].item_id
    # A new cut that repeats a pair of another sentence is that pair, which keeps its own status.
    cuts = {
        cut.pk: cut
        for one in recuts
        for cut in (one.item, one.recut_to)
        if cut and are_cuts_of_one_sentence(cut, item)
    }
    for cut in (cuts | {item.pk: item}).values():
        if cut.pk == live and cut.status == Item.Status.RECUT:
            cut.status = Item.Status.OPEN
            store_outcome(cut)
        elif cut.pk != live and cut.status in Item.VOTED:
            if _is_decided_by_others(cut, review.user_id):
                raise Refusal(_("Other people have confirmed this sentence as it is cut now."))
            _retire(cut)


def _is_decided_by_others(item: Item, user_id: int) -> bool:
    if item.settlement_id:
        return True
    others = item.reviews.answered().filter(label=item.label).exclude(user=user_id)
    return item.label not in ("", PairLabel.BAD_SPLIT) and others.count() >= item.labels_required


def _retire(item: Item) -> None:
    """Its answers are kept, and count again if it comes back."""
    clear_outcome(item, Item.Status.RECUT)
    item.reviews.update(assigned=False)
    continue_if_reviewed(item.project)


def _seat_maker(review: Review, recut: Decision, cut: Item) -> None:
    """The cut is its maker's next card, even if that takes a seat more than it needs."""
    if cut.status not in Item.VOTED or cut.evaluation_id:
        return
    own = cut.reviews.filter(user=review.user_id).first()
    if own and own.final:
        return
    if own and own.is_answered:
        # What they said of this cut before they chose it again no longer holds.
        if own.decision and own.decision.pk < recut.pk:
            append_decision(own, Decision(action=Decision.Action.WITHDRAW), own.decision)
            store_outcome(cut)
    elif not _is_decided_by_others(cut, review.user_id):
        now, until = timezone.now(), claim_end(cut.project)
        assign_review(
            cut, review.user, state=Review.State.WAITING, held_until=until, requested_at=now
        )


def _restore_withdrawn_answer(review: Review, cut: Item) -> None:
    """Takes back what `_seat_maker` did for a re-cut that no longer stands."""
    own = cut.reviews.filter(user=review.user_id, final=False)
    if withdrawn := own.filter(decision__action=Decision.Action.WITHDRAW).first():
        append_decision(withdrawn, Decision(action=Decision.Action.UNDO), withdrawn.decision)
        cut.refresh_from_db()
        store_outcome(cut)
