"""Derives an item's outcome from the standing answers and any settlement."""

from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field

from django.db.models import QuerySet
from django.utils import timezone

from annotate.actions.arrange import FRONT
from annotate.actions.bootstrap import continue_if_reviewed
from annotate.actions.compare import differences
from annotate.actions.freeze import freeze_if_settled
from annotate.actions.retrain import retrain_if_due
from annotate.models import Item, Judgment, Label, Review
from annotate.prepared import prepared
from annotate.search.index import index_gist
from models_app.spans import Span, tidy


@dataclass(frozen=True)
class Outcome:
    # Empty until the whole item is confirmed.
    label: str = ""
    spans: list[Span] = field(default_factory=list)
    unsettled: list[Span] = field(default_factory=list)


@prepared
def _reviews(item: int) -> QuerySet[Review]:
    return Review.objects.filter(item=item).select_related("decision").order_by("decision")


def confirm(item: Item) -> None:
    reviews = _reviews(item.pk)
    answers = [review for review in reviews if review.is_answered]
    item.answers = len(answers)
    if item.status not in Item.VOTED:
        item.save(update_fields=["answers"])
        if item.status == Item.Status.CHECK:
            known = item.judgment.spans if item.project.is_gist else []
            _mark_answers(item, answers, Outcome(item.label, known))
        return
    outcome = _outcome(item, answers)
    enough = len(answers) >= item.labels_required
    item.status = Item.Status.DISPUTED if enough else Item.Status.OPEN
    if not _stands_already(item, outcome):
        item.confirmed_at = timezone.now() if outcome.label else None
    item.label = outcome.label
    if outcome.label:
        item.status = Item.Status.CONFIRMED
    item.save(update_fields=["answers", "status", "label", "confirmed_at", "settlement"])
    is_owed = any(review.assigned and not review.is_answered for review in reviews)
    if is_owed and item.status != Item.Status.OPEN and not item.evaluation_id:
        # An assignment never expires, and would hide the item from its holder for good.
        item.reviews.exclude(state=Review.State.ANSWERED).update(assigned=False)
    if item.project.is_gist:
        item.judgment.spans, item.judgment.unsettled = outcome.spans, outcome.unsettled
        item.judgment.save(update_fields=["spans", "unsettled"])
        index_gist(item.judgment)
    _mark_answers(item, answers, outcome)
    if item.evaluation:
        freeze_if_settled(item.evaluation)
        return
    if item.position == FRONT and not item.project.is_gist:
        continue_if_reviewed(item.project)
    if outcome.label:
        retrain_if_due(item.project)


def _stands_already(item: Item, outcome: Outcome) -> bool:
    before = item.judgment.spans if item.project.is_gist else []
    return item.label == outcome.label and before == list(map(list, outcome.spans))


def _mark_answers(item: Item, answers: list[Review], outcome: Outcome) -> None:
    for review in answers:
        unlike = differences(item, review, outcome.label, outcome.spans) if outcome.label else None
        if unlike != review.unlike_outcome:
            Review.objects.filter(pk=review.pk).update(unlike_outcome=unlike)


def _outcome(item: Item, answers: list[Review]) -> Outcome:
    if item.settlement:
        return Outcome(item.settlement.label, item.settlement.spans)
    if len(answers) < item.labels_required:
        return Outcome()
    if item.project.is_gist:
        return _gist_outcome(item.judgment, answers, item.labels_required)
    return Outcome(str(_winner([one.label for one in answers], item.labels_required) or ""))


def _winner(votes: Iterable[Hashable], required: int) -> Hashable | None:
    """The one answer that enough people gave; None if there is none, or a second."""
    winners = [vote for vote, count in Counter(votes).items() if count >= required]
    return winners[0] if len(winners) == 1 else None


def _gist_outcome(judgment: Judgment, answers: list[Review], required: int) -> Outcome:
    if all(one.spans == answers[0].spans for one in answers):
        return Outcome(answers[0].label, answers[0].spans)
    votes = zip(*(judgment.marks(one.spans) for one in answers), strict=True)
    pieces, unsettled = [], []
    for (start, end), cast in zip(judgment.sentences, votes, strict=True):
        verdict = _winner(cast, required)
        if verdict is None:
            unsettled.append((start, end))
            continue
        trims = [
            [(max(a, start), min(b, end)) for a, b in one.spans if a < end and start < b]
            for one, vote in zip(answers, cast, strict=True)
            if vote == verdict
        ]
        # The earliest trim stands. Of a sentence not chosen, a few words stay if enough kept some.
        if len(kept := list(filter(None, trims))) >= required:
            pieces += kept[0]
    spans = tidy(judgment.text, pieces)
    return Outcome("" if unsettled else Label.GIST if spans else Label.NO_GIST, spans, unsettled)
