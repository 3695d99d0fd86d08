"""What the pair review page is told. A blind card carries nothing that it does not show."""

from dataclasses import asdict
from typing import Any

from django.db.models import prefetch_related_objects
from django.utils.translation import gettext as _

from annotate.actions.decisions.decision_history import restored_by_undo
from annotate.actions.decisions.submit_decision import submit_and_top_up
from annotate.actions.queue.claim_items import claim_next_items, next_release
from annotate.dates import clock
from annotate.models import Decision, Item, Membership, Project, Review
from annotate.reports.progress import progress_of
from annotate.tasks.base.answers import Submission
from annotate.tasks.causal.reasons import reason_of
from annotate.tasks.causal.recut_pair import may_recut

CARDS_IN_HAND = 6
RECENT = 5
RELATED = "item__pair", "item__document", "item__evaluation", "decision__previous"


def next_cards(member: Membership) -> dict[str, Any]:
    claimed = claim_next_items(member, CARDS_IN_HAND)
    return {"cards": _cards(member.project, claimed), **_history(member, claimed, recount=True)}


def save_and_next_cards(member: Membership, submission: Submission) -> dict[str, Any]:
    """After a first answer, the page itself adds it to the last decisions and the progress."""
    review, claimed = submit_and_top_up(member, submission, CARDS_IN_HAND)
    reply = {"revision": review.revision, "cards": _cards(member.project, claimed)}
    is_first_answer = review.revision == 1 and submission.action == Decision.Action.ANSWER
    if claimed and is_first_answer and not review.item.is_frozen:
        return reply
    return reply | _history(member, claimed, recount=False)


def _history(member: Membership, claimed: list[Review], *, recount: bool) -> dict[str, Any]:
    release = None if claimed else next_release(member)
    return {
        "recent": _cards(member.project, _recent_reviews(member)),
        "standing": asdict(progress_of(member, recount=recount)),
        "release": release and clock(release),
    }


def _recent_reviews(member: Membership) -> list[Review]:
    """Also those that can no longer change, or an undo meant for one would land on an older."""
    latest = member.reviews.order_by("-decision").values_list("pk", flat=True)
    # One query a state, so that each reads only the end of its index.
    states = Review.State.ANSWERED, Review.State.SKIPPED
    keys = [key for state in states for key in latest.filter(state=state)[:RECENT]]
    recent = Review.objects.filter(pk__in=keys).select_related(*RELATED)
    return list(recent.order_by("-decision")[:RECENT])


def _cards(project: Project, reviews: list[Review]) -> list[dict[str, Any]]:
    in_sets = [review.item for review in reviews if review.item.evaluation_id]
    prefetch_related_objects(in_sets, "evaluation")
    return [_card(project, review) for review in reviews]


def _why_locked(review: Review) -> str:
    item = review.item
    if item.is_frozen:
        return _("This evaluation set is frozen.")
    if item.evaluation and item.evaluation.cancelled_at:
        return _("This evaluation set was cancelled.")
    if review.final:
        return _("This can no longer change, because answers were compared or discussed.")
    is_wanted = item.status in (Item.Status.OPEN, Item.Status.CHECK)
    if review.state == Review.State.SKIPPED and not is_wanted:
        return _("Other people have taken this item since.")
    return ""


def _card(project: Project, review: Review) -> dict[str, Any]:
    item, last = review.item, review.decision
    card: dict[str, Any] = {
        "id": review.pk,
        "revision": review.revision,
        "choice": review.label or ("skip" if review.state == Review.State.SKIPPED else ""),
        "comment": last.comment if last else "",
        "unsure": bool(last and last.unsure),
        "reason": reason_of(last),
        "set": str(item.evaluation or ""),
        **item.pair.shown_in(project),
    }
    if (restored := restored_by_undo(last)) and restored.label:
        card["previous"] = {
            "choice": restored.label,
            "comment": restored.comment,
            "unsure": restored.unsure,
            "reason": reason_of(restored),
        }
    if reason := _why_locked(review):
        card["locked"] = reason
    if last and last.recut_to_id:
        card["recut"] = True
    if may_recut(project, item):
        pair = item.pair
        edges = (*pair.cause, *pair.effect)
        card["cut"] = list(map(pair.plain_sentence.offset, edges))
    if item.shows_proposal:
        card["probability"] = item.probability
    return card
