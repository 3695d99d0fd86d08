"""One person's decisions on one item. Each names the one that an undo would bring back."""

from django.utils import timezone

from annotate.actions.queue.claim_items import claim_end
from annotate.models import Decision, Review

# What an undo repeats of the answer that it restores, so that the last row tells what stands.
RESTORED_FIELDS = "label", "spans", "wording", "generated", "details", "comment", "unsure"


def append_decision(review: Review, decision: Decision, earlier: Decision | None) -> None:
    """Store a new decision as the one after `earlier`, and save the review as it then stands."""
    item = decision.item = review.item
    decision.user_id = review.user_id
    decision.proposed_by_id = item.proposed_by_id if item.shows_proposal else None
    review.decision = _link(decision, earlier)
    decision.save()

    review.state, review.label = state_under(review.decision), review.decision.label
    review.revision += 1
    review.held_until = claim_end(item.project)
    if review.state == Review.State.WAITING:
        review.requested_at = timezone.now()
    elif review.state == Review.State.SKIPPED:
        # A set's own order is negative, so this is its end.
        review.requested_at, review.position = None, decision.pk if item.evaluation_id else 0
    # Nobody else is ever offered a seat in a set, so one that is emptied stays owed.
    review.assigned |= item.evaluation_id is not None and not review.is_answered
    compare_answers(review)
    review.save()


def compare_answers(review: Review) -> None:
    """Work out what the statistics need to know of a changed review, for the caller to save."""
    review.unlike_model = review.unlike_outcome = None
    review.item.project.task.answers.compare(review)


def state_under(decision: Decision) -> Review.State:
    if decision.action == Decision.Action.ANSWER:
        return Review.State.ANSWERED
    return Review.State.SKIPPED if decision.action == Decision.Action.SKIP else Review.State.WAITING


def restored_by_undo(standing: Decision | None) -> Decision | None:
    """An answer or a withdrawal; None if an undo would leave the item as it first came."""
    return standing.previous if standing and standing.action != Decision.Action.UNDO else None


def _link(decision: Decision, earlier: Decision | None) -> Decision:
    """Sets `previous`, and gives the decision that is to stand."""
    if decision.action != Decision.Action.UNDO:
        is_worth_restoring = earlier and earlier.action in Decision.RESTORABLE
        decision.previous = earlier if is_worth_restoring else restored_by_undo(earlier)
        return decision
    decision.previous = earlier
    if restored := restored_by_undo(earlier):
        for name in RESTORED_FIELDS:
            setattr(decision, name, getattr(restored, name))
        return restored
    if earlier and not decision.comment:
        decision.comment = earlier.comment
    return decision
