"""Stores an item's outcome, and starts whatever follows from it."""

from django.db.models import QuerySet
from django.utils import timezone

from annotate.actions.evaluation.assign_labellers import assign_labellers
from annotate.actions.evaluation.freeze_set import freeze_if_settled
from annotate.actions.evaluation.replace_items import bring_in_substitute, return_substitute
from annotate.actions.outcomes.compare_answers import count_differences
from annotate.actions.outcomes.derive_outcome import Outcome, derive_outcome
from annotate.actions.queue.order_queue import FRONT
from annotate.actions.versions.request_training import count_as_newly_confirmed, retrain_if_due
from annotate.models import EvaluationSet, Item, Review
from annotate.models.evaluations import FEWEST_LABELLERS
from annotate.prepared import prepared
from annotate.tasks.causal.labels import PairLabel
from annotate.tasks.causal.runs.control_bootstrap import continue_if_reviewed
from annotate.tasks.gist.search.index import index_gist


@prepared
def _reviews(item: int) -> QuerySet[Review]:
    return Review.objects.filter(item=item).select_related("decision").order_by("decision")


def store_outcome(item: Item) -> None:
    if item.evaluation:
        store_outcome_in_set(item.evaluation, item)
        freeze_if_settled(item.evaluation)
        return
    reviews = _reviews(item.pk)
    _store_outcome(item, reviews, item.labels_required)
    if item.status not in Item.VOTED:
        return
    is_owed = any(review.assigned and not review.is_answered for review in reviews)
    if is_owed and item.status != Item.Status.OPEN:
        # An assignment never expires, and would hide the item from its holder for good.
        item.reviews.exclude(state=Review.State.ANSWERED).update(assigned=False)
    if item.position == FRONT and not item.project.is_gist:
        continue_if_reviewed(item.project)
    if item.label:
        retrain_if_due(item.project)


def store_outcome_in_set(evaluation: EvaluationSet, item: Item) -> None:
    """A pair leaves its set only while its outcome is "badly split"."""
    was_replaced = item.status == Item.Status.REPLACED
    if was_replaced:
        item.status = Item.Status.OPEN
        if not item.settlement:
            assign_labellers(evaluation, [item])
    reviews = _reviews(item.pk)
    _store_outcome(item, reviews, _required_in_set(evaluation, reviews))
    if item.label == PairLabel.BAD_SPLIT:
        item.status, item.label, item.confirmed_at = Item.Status.REPLACED, "", None
        item.save(update_fields=["status", "label", "confirmed_at"])
        if not was_replaced and (substitute := bring_in_substitute(evaluation, item)):
            store_outcome_in_set(evaluation, substitute)
    elif was_replaced:
        return_substitute(item)


def _required_in_set(evaluation: EvaluationSet, reviews: list[Review]) -> int:
    """Everyone who was asked must answer, and alike."""
    asked = sum(one.is_answered or (one.assigned and not one.final) for one in reviews)
    return max(asked, min(evaluation.labels_required, FEWEST_LABELLERS))


def _store_outcome(item: Item, reviews: list[Review], required: int) -> None:
    answers = [review for review in reviews if review.is_answered]
    item.answers = len(answers)
    if item.status not in Item.VOTED:
        item.save(update_fields=["answers"])
        if item.status == Item.Status.CHECK:
            known = item.judgment.spans if item.project.is_gist else []
            _mark_answers(item, answers, Outcome(item.label, known))
        return
    outcome = derive_outcome(item, answers, required)
    item.status = Item.Status.DISPUTED if len(answers) >= required else Item.Status.OPEN
    if not _stands_already(item, outcome):
        item.confirmed_at = timezone.now() if outcome.label else None
        if outcome.label:
            count_as_newly_confirmed(item)
    item.label = outcome.label
    if outcome.label:
        item.status = Item.Status.CONFIRMED
    item.save(update_fields=["answers", "status", "label", "confirmed_at", "settlement"])
    if item.project.is_gist:
        judgment = item.judgment
        judgment.spans, judgment.unsettled = outcome.spans, outcome.unsettled
        judgment.worded_by = outcome.worded_by
        judgment.save(update_fields=["spans", "unsettled", "worded_by"])
        index_gist(judgment)
    _mark_answers(item, answers, outcome)


def _stands_already(item: Item, outcome: Outcome) -> bool:
    before = item.judgment.spans if item.project.is_gist else []
    return item.label == outcome.label and before == list(map(list, outcome.spans))


def _mark_answers(item: Item, answers: list[Review], outcome: Outcome) -> None:
    for review in answers:
        unlike = (
            count_differences(item, review, outcome.label, outcome.spans) if outcome.label else None
        )
        if unlike != review.unlike_outcome:
            Review.objects.filter(pk=review.pk).update(unlike_outcome=unlike)
