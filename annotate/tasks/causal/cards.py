"""What the pair review page is told. A blind card carries nothing that it does not show."""

from dataclasses import asdict
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from annotate.actions.decisions.decision_history import restored_by_undo
from annotate.actions.queue.claim_items import claim_next_items, next_release
from annotate.dates import clock
from annotate.models import Item, Membership, Project, Review
from annotate.prepared import prepared
from annotate.reports.progress import progress_of
from annotate.tasks.causal.models import ClausePair
from annotate.tasks.causal.recut_pair import may_recut

CARDS_IN_HAND = 6
RECENT = 5
RELATED = "item__pair", "item__document", "item__evaluation", "decision__previous"


@prepared
def _latest(project: int, user: int, state: str) -> QuerySet[Review, tuple[int | None, int]]:
    """Also those that can no longer change, or an undo meant for one would land on an older."""
    own = Review.objects.filter(project=project, user=user, state=state)
    return own.order_by("-decision").values_list("decision", "pk")


@prepared
def _reviews(*keys: int) -> QuerySet[Review]:
    return Review.objects.filter(pk__in=keys).select_related(*RELATED)


def next_cards(member: Membership, *, recount: bool = True) -> dict[str, Any]:
    taken = [review.pk for review in claim_next_items(member, CARDS_IN_HAND)]
    # One query a state, so that each reads only the end of its index.
    decided = [
        row
        for state in (Review.State.ANSWERED, Review.State.SKIPPED)
        for row in _latest(member.project_id, member.user_id, state.value, limit=RECENT)
    ]
    recent = [key for _decision, key in sorted(decided, key=lambda row: -(row[0] or 0))[:RECENT]]
    # No review has the key 0.
    keys = [*taken, *recent, *[0] * (CARDS_IN_HAND + RECENT)][: CARDS_IN_HAND + RECENT]
    cards = {review.pk: _card(member.project, review) for review in _reviews(*keys)}
    release = None if taken else next_release(member)
    return {
        "cards": [cards[key] for key in taken],
        "recent": [cards[key] for key in recent],
        "standing": asdict(progress_of(member, recount=recount)),
        "release": release and clock(release),
    }


def pair_wording(project: Project, pair: ClausePair) -> dict[str, str]:
    """Under the common-sense meaning, the connective would give away the writer's view."""
    clauses = pair.clauses
    shown = {"cause": clauses.cause, "effect": clauses.effect}
    if project.meaning == Project.Meaning.STATED:
        shown |= {
            "before": pair.before,
            "connective": clauses.connective,
            "after": pair.after,
        }
    return shown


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
        "set": str(item.evaluation or ""),
        **pair_wording(project, item.pair),
    }
    if (restored := restored_by_undo(last)) and restored.label:
        card["previous"] = {
            "choice": restored.label,
            "comment": restored.comment,
            "unsure": restored.unsure,
        }
    if reason := _why_locked(review):
        card["locked"] = reason
    if last and last.recut_to_id:
        card["recut"] = True
    if may_recut(project, item):
        pair = item.pair
        edges = (*pair.cause, *pair.effect)
        card["cut"] = [len(pair.wording([pair.sentence[0], edge])) for edge in edges]
    if item.shows_proposal:
        card["probability"] = item.probability
    return card
