"""Derives an item's outcome from the standing answers and any settlement."""

from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field

from django.utils import timezone

from annotate.actions.compare import differences
from annotate.actions.freeze import freeze_if_settled
from annotate.actions.retrain import retrain_if_due
from annotate.models import Item, Judgment, Label, Review
from models_app.spans import Span, tidy


@dataclass(frozen=True)
class Outcome:
    # Empty until the whole item is confirmed.
    label: str = ""
    spans: list[Span] = field(default_factory=list)
    unsettled: list[Span] = field(default_factory=list)


def confirm(item: Item) -> None:
    answers = list(item.reviews.answered().select_related("decision").order_by("decision"))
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
    item.label, item.confirmed_at = outcome.label, None
    if outcome.label:
        item.status, item.confirmed_at = Item.Status.CONFIRMED, timezone.now()
    item.save(update_fields=["answers", "status", "label", "confirmed_at", "settlement"])
    if item.project.is_gist:
        item.judgment.spans, item.judgment.unsettled = outcome.spans, outcome.unsettled
        item.judgment.save(update_fields=["spans", "unsettled"])
    _mark_answers(item, answers, outcome)
    if item.evaluation:
        freeze_if_settled(item.evaluation)
    elif outcome.label:
        retrain_if_due(item.project)


def _mark_answers(item: Item, answers: list[Review], outcome: Outcome) -> None:
    for review in answers:
        unlike = differences(item, review, outcome.label, outcome.spans) if outcome.label else None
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
    marks = [judgment.marks(one.spans) for one in answers]
    votes = list(zip(*marks, strict=True))
    verdicts = [_winner(sentence_votes, required) for sentence_votes in votes]
    if verdicts in marks:
        # Someone's answer is confirmed whole, so it keeps all of its trims.
        answer = answers[marks.index(verdicts)]  # type: ignore[arg-type]
        return Outcome(answer.label, answer.spans)
    pieces, unsettled = [], []
    for (start, end), verdict, cast in zip(judgment.sentences, verdicts, votes, strict=True):
        if verdict is None:
            unsettled.append((start, end))
        elif verdict:
            chosen = answers[cast.index(True)].spans
            pieces += [(max(a, start), min(b, end)) for a, b in chosen if a < end and start < b]
    spans = tidy(judgment.text, pieces)
    return Outcome("" if unsettled else Label.GIST if spans else Label.NO_GIST, spans, unsettled)
