"""What every decision by a reviewer goes through, from a page or from the API."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from annotate.actions.decisions.decision_history import (
    append_decision,
    restored_by_undo,
    state_under,
)
from annotate.actions.evaluation.freeze_set import require_set_open
from annotate.actions.outcomes.store_outcome import store_outcome
from annotate.actions.queue.claim_items import has_lost_claim, top_up_claims
from annotate.actions.refusals import Gone, Refusal, Stale
from annotate.dates import site_date
from annotate.models import Decision, Item, Membership, Review
from annotate.tasks.base.answers import Submission

EPOCH = date(1970, 1, 1)
MOST_REPLACED = 50
ACTIONS_WITHOUT_ANSWER = (Decision.Action.SKIP, Decision.Action.UNDO, Decision.Action.WITHDRAW)


def submit_decision(member: Membership, submission: Submission) -> Review:
    """Answer, skip, undo or withdraw.

    An undo restores the answer before the last decision, and a withdrawal leaves no answer.
    An answer that comes after its claim ran out still counts: work done is never dropped.
    """
    with _storing(member, submission) as review:
        return review


def submit_and_top_up(
    member: Membership, submission: Submission, count: int
) -> tuple[Review, list[Review]]:
    """Also gives the member's next items, at most `count`, in the same turn at the lock."""
    with _storing(member, submission) as review:
        return review, top_up_claims(member, count)


def own_review(member: Membership, submission: Submission) -> Review:
    return _reviews_of_item(member, submission)[0]


def is_editable(review: Review) -> bool:
    """Whether to show the person the item for work, and not only for reading."""
    item = review.item
    if review.final or item.is_frozen or item.status == Item.Status.SUPERSEDED:
        return False
    if review.state == Review.State.SKIPPED:
        return item.status in (Item.Status.OPEN, Item.Status.CHECK)
    return True


@contextmanager
def _storing(member: Membership, submission: Submission) -> Iterator[Review]:
    decision = _read_decision(member, submission)
    try:
        with transaction.atomic():
            member.project.lock()
            yield _store_decision(member, submission, decision)
    except IntegrityError as error:
        if Decision.objects.filter(key=decision.key).exists():
            raise _key_refusal() from error
        raise


def _read_decision(member: Membership, submission: Submission) -> Decision:
    answers = member.project.task.answers
    answering = (Decision.Action.ANSWER, *answers.own_actions)
    if submission.action in answering:
        decision = answers.read_answer(member, submission)
        decision.action = Decision.Action.ANSWER
    elif submission.action in ACTIONS_WITHOUT_ANSWER:
        decision = Decision(action=submission.action)
    else:
        actions = ", ".join([*answering, *ACTIONS_WITHOUT_ANSWER])
        raise Refusal(_("The action must be one of: %(actions)s.") % {"actions": actions})
    if decision.action == Decision.Action.UNDO:
        answers.prepare_undo(member, submission)
    decision.key, decision.seconds = submission.key, submission.seconds
    decision.comment, decision.unsure = submission.comment, submission.unsure
    return decision


def _store_decision(member: Membership, submission: Submission, decision: Decision) -> Review:
    answers = member.project.task.answers
    review, *others = _reviews_of_item(member, submission)
    answers.complete_decision(review.item, decision, submission)
    # Storing a decision moves the revision on, so only then can this be a retry.
    if submission.revision != review.revision and _is_stored(review, decision):
        return review
    replaced = _replaced(review, submission)
    _require_changeable(review, submission.revision + len(replaced))
    standing = review.decision
    earlier = replaced[0].previous if replaced else standing
    _require_claim(review, decision, earlier)

    review.seconds += submission.seconds
    review.day = (site_date() - EPOCH).days
    append_decision(review, decision, earlier)
    changed_others = answers.follow_decision(review, standing)
    store_outcome(review.item, None if changed_others else [review, *others])
    return review


def _reviews_of_item(member: Membership, submission: Submission) -> list[Review]:
    """The member's own comes first."""
    key = submission.review_id
    reviews = Review.objects.filter(item__reviews=key).select_related("item", "decision")
    found = sorted(reviews, key=lambda review: review.pk != key)
    if not found or (found[0].project_id, found[0].user_id) != (member.project_id, member.user_id):
        raise Gone(_("This item is gone, or no longer yours."))
    found[0].item.project = member.project
    return found


def _key_refusal() -> Refusal:
    return Refusal(_("This request's key belongs to another decision."))


def _is_stored(review: Review, decision: Decision) -> bool:
    """Whether this is a retry. An undo's content is that of what it restored, not the sender's."""
    names = ["action"]
    if decision.action != Decision.Action.UNDO:
        names += ["label", "spans", "recut_to_id", "wording", "comment", "unsure"]
    for stored in Decision.objects.filter(key=decision.key):
        is_own = (stored.item_id, stored.user_id) == (review.item_id, review.user_id)
        is_alike = all(getattr(stored, name) == getattr(decision, name) for name in names)
        # The rest of the details are suggestions, which may have moved on since the first try.
        edits = [one.details.get("edits") or {} for one in (stored, decision)]
        if (
            is_own
            and is_alike
            and (decision.action == Decision.Action.UNDO or edits[0] == edits[1])
        ):
            return True
        raise _key_refusal()
    return False


def _replaced(review: Review, submission: Submission) -> list[Decision]:
    if not submission.replaces:
        return []
    own = review.item.decisions.filter(user=review.user_id)
    return list(own.filter(key__in=submission.replaces).order_by("pk"))


def _require_claim(review: Review, decision: Decision, earlier: Decision | None) -> None:
    """Only an item that is to wait for the person again needs one."""
    is_undo = decision.action == Decision.Action.UNDO
    standing = (is_undo and restored_by_undo(earlier)) or decision
    if state_under(standing) == Review.State.WAITING and has_lost_claim(review):
        raise Refusal(_("Other people have taken this item since."))


def _require_changeable(review: Review, revision: int) -> None:
    if revision != review.revision:
        raise Stale(_("You have decided this item in another tab or window since it was shown."))
    require_set_open(review.item)
    if review.final:
        raise Refusal(_("This can no longer change, because answers were compared or discussed."))
