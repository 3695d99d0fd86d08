"""What every decision by a reviewer goes through."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from uuid import UUID, uuid4

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from annotate.actions.decisions.decision_history import (
    append_decision,
    restored_by_undo,
    state_under,
)
from annotate.actions.evaluation.freeze_set import require_set_open
from annotate.actions.outcomes.store_outcome import store_outcome
from annotate.actions.queue.claim_items import has_lost_claim
from annotate.actions.refusals import Refusal, Stale
from annotate.dates import site_date
from annotate.models import Decision, Item, Membership, Review
from annotate.prepared import prepared
from annotate.tasks.causal.live_cuts import follow_recuts
from annotate.tasks.gist.labels import GistLabel
from models_app.spans import Span

EPOCH = date(1970, 1, 1)
MOST_REPLACED = 50


@dataclass(frozen=True)
class Submission:
    review_id: int
    # The review's revision as the sender last saw it.
    revision: int
    key: UUID = field(default_factory=uuid4)
    # The keys of requests that got no reply, and that this one overrides if they were stored.
    replaces: Sequence[UUID] = ()
    seconds: float = 0
    comment: str = ""
    unsure: bool = False
    wording: str = ""
    generated: bool = False
    # The sender has seen what the fact check flags in the wording.
    checked: bool = False


@transaction.atomic
def submit_decision(
    member: Membership,
    submission: Submission,
    action: Decision.Action,
    label: str = "",
    spans: list[Span] | None = None,
    recut_to: Item | None = None,
) -> Review:
    """An answer that comes after its claim ran out still counts: work done is never dropped."""
    member.project.lock()
    review = own_review(member, submission)
    wording = submission.wording if label == GistLabel.GIST else ""
    decision = Decision(
        key=submission.key,
        action=action,
        label=label,
        spans=list(map(list, spans or [])),
        recut_to=recut_to,
        wording=wording,
        generated=submission.generated and bool(wording),
        comment=submission.comment,
        unsure=submission.unsure,
        seconds=submission.seconds,
    )
    if _is_stored(review, decision):
        return review
    replaced = _replaced(review, submission)
    _require_changeable(review, submission.revision + len(replaced))
    standing = review.decision
    earlier = replaced[0].previous if replaced else standing
    _require_seat(review, decision, earlier)

    review.seconds += submission.seconds
    review.day = (site_date() - EPOCH).days
    append_decision(review, decision, earlier)
    follow_recuts(review, standing)
    store_outcome(review.item)
    return review


@prepared
def reviews_of(project: int, user: int, key: int) -> QuerySet[Review]:
    own = Review.objects.filter(project=project, user=user, pk=key)
    return own.select_related("item", "decision")


@prepared
def _decisions(key: UUID) -> QuerySet[Decision]:
    return Decision.objects.filter(key=key)


def own_review(member: Membership, submission: Submission) -> Review:
    for review in reviews_of(member.project_id, member.user_id, submission.review_id):
        review.item.project = member.project
        return review
    raise Refusal(_("This item is gone, or no longer yours."))


def _is_stored(review: Review, decision: Decision) -> bool:
    """Whether this is a retry. An undo's content is that of what it restored, not the sender's."""
    names = ["action"]
    if decision.action != Decision.Action.UNDO:
        names += ["label", "spans", "recut_to_id", "wording", "comment", "unsure"]
    for stored in _decisions(decision.key):
        is_own = (stored.item_id, stored.user_id) == (review.item_id, review.user_id)
        if is_own and all(getattr(stored, name) == getattr(decision, name) for name in names):
            return True
        raise Refusal(_("This request's key belongs to another decision."))
    return False


def _replaced(review: Review, submission: Submission) -> list[Decision]:
    if not submission.replaces:
        return []
    own = review.item.decisions.filter(user=review.user_id)
    return list(own.filter(key__in=submission.replaces).order_by("pk"))


def _require_seat(review: Review, decision: Decision, earlier: Decision | None) -> None:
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
