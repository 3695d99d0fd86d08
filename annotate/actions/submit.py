"""What every decision by a reviewer goes through."""

from dataclasses import dataclass, field
from datetime import date
from uuid import UUID, uuid4

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from annotate.actions.compare import compare
from annotate.actions.confirm import confirm
from annotate.actions.freeze import require_set_open
from annotate.actions.refusals import Refusal, Stale
from annotate.actions.take import claim_end, has_lost_seat
from annotate.models import Decision, Label, Membership, Review
from annotate.prepared import prepared
from models_app.spans import Span

EPOCH = date(1970, 1, 1)
STATE_AFTER = {
    Decision.Action.ANSWER: Review.State.ANSWERED,
    Decision.Action.SKIP: Review.State.SKIPPED,
    Decision.Action.UNDO: Review.State.WAITING,
}


@dataclass(frozen=True)
class Submission:
    review_id: int
    # The review's revision as the sender last saw it.
    revision: int
    key: UUID = field(default_factory=uuid4)
    seconds: float = 0
    comment: str = ""
    unsure: bool = False
    wording: str = ""
    generated: bool = False
    # The sender has seen what the fact check flags in the wording.
    checked: bool = False


@transaction.atomic
def submit(
    member: Membership,
    submission: Submission,
    action: Decision.Action,
    label: str = "",
    spans: list[Span] | None = None,
) -> Review:
    """An answer that comes after its claim ran out still counts: work done is never dropped."""
    member.project.lock()
    review = own_review(member, submission)
    item = review.item
    for earlier in _decisions(submission.key):
        stored = earlier.item_id, earlier.user_id, earlier.action, earlier.label
        same_spans = list(map(tuple, earlier.spans)) == (spans or [])
        if stored == (item.pk, member.user_id, action, label) and same_spans:
            return review
        raise Refusal(_("This request's key belongs to another decision."))
    _require_changeable(review, submission)
    if action == Decision.Action.UNDO and has_lost_seat(review):
        raise Refusal(_("Other people have taken this item since."))

    review.decision = Decision.objects.create(
        key=submission.key,
        item=item,
        user=member.user,
        action=action,
        label=label,
        spans=spans or [],
        wording=submission.wording if label == Label.GIST else "",
        generated=submission.generated and bool(submission.wording) and label == Label.GIST,
        comment=submission.comment,
        unsure=submission.unsure,
        seconds=submission.seconds,
        proposed_by_id=item.proposed_by_id if item.shows_proposal else None,
    )
    review.state, review.label = STATE_AFTER[action], label
    review.revision += 1
    review.seconds += submission.seconds
    review.day = (timezone.localdate() - EPOCH).days
    review.held_until = claim_end(member.project)
    # Nobody else is ever offered a seat in a set, so one that is emptied stays owed.
    review.assigned |= item.evaluation_id is not None and not review.is_answered
    compare(review)
    review.save()
    confirm(item)
    return review


@prepared
def reviews_of(project: int, user: int, key: int) -> QuerySet[Review]:
    return Review.objects.select_related("item").filter(project=project, user=user, pk=key)


@prepared
def _decisions(key: UUID) -> QuerySet[Decision]:
    return Decision.objects.filter(key=key)


def own_review(member: Membership, submission: Submission) -> Review:
    for review in reviews_of(member.project_id, member.user_id, submission.review_id):
        review.item.project = member.project
        return review
    raise Refusal(_("This item is gone, or no longer yours."))


def _require_changeable(review: Review, submission: Submission) -> None:
    if submission.revision != review.revision:
        raise Stale(_("You have decided this item in another tab or window since it was shown."))
    require_set_open(review.item)
    if review.final:
        raise Refusal(_("This can no longer change, because answers were compared or discussed."))
