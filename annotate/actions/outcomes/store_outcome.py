"""Derives an item's outcome from its answers and any settlement, and starts what follows."""

from collections import defaultdict

from django.db.models import Exists, OuterRef

from annotate.actions.evaluation.assign_labellers import assign_labellers
from annotate.actions.evaluation.freeze_set import freeze_if_settled
from annotate.actions.evaluation.replace_items import bring_in_substitute, return_substitute
from annotate.actions.outcomes.write_outcome import clear_outcome, clear_outcomes, write_outcome
from annotate.actions.versions.request_training import retrain_if_due
from annotate.models import EvaluationSet, Item, Project, Review
from annotate.models.evaluations import FEWEST_LABELLERS
from annotate.tasks.base.answers import Outcome


def store_outcome(item: Item, reviews: list[Review] | None = None) -> None:
    """With the project locked. A caller that has all the item's reviews may pass them."""
    if item.evaluation:
        store_outcome_in_set(item.evaluation, item)
        freeze_if_settled(item.evaluation)
        return
    reviews = reviews or _reviews_of(item)
    _store_outcome(item, reviews, item.labels_required)
    if item.status not in Item.VOTED:
        return
    is_owed = any(review.assigned and not review.is_answered for review in reviews)
    if is_owed and item.status != Item.Status.OPEN:
        # An assignment never expires, and would hide the item from its holder for good.
        item.reviews.exclude(state=Review.State.ANSWERED).update(assigned=False)
    item.project.task.answers.follow_outcome(item)
    if item.label:
        retrain_if_due(item.project)


def store_outcome_in_set(evaluation: EvaluationSet, item: Item) -> None:
    """An item leaves its set only while its outcome is that it is faulty."""
    item.project = evaluation.project
    was_replaced = item.status == Item.Status.REPLACED
    if was_replaced:
        item.status = Item.Status.OPEN
        if not item.settlement:
            assign_labellers(evaluation, [item])
    reviews = _reviews_of(item)
    _store_outcome(item, reviews, _required_in_set(evaluation, reviews))
    if item.label == item.project.task.faulty_label:
        clear_outcome(item, Item.Status.REPLACED)
        if not was_replaced and (substitute := bring_in_substitute(evaluation, item)):
            store_outcome_in_set(evaluation, substitute)
    elif was_replaced:
        return_substitute(item)


def recount_outcomes(project: Project) -> None:
    """After a change of how many people must label an item.

    The common cases go in bulk, since nobody can save a decision meanwhile.
    """
    voted = project.items.filter(
        answers__gt=0, evaluation=None, settlement=None, status__in=Item.VOTED
    )
    short = voted.filter(answers__lt=project.labels_required).exclude(status=Item.Status.OPEN)
    clear_outcomes(project, short, Item.Status.OPEN)
    dissent = Review.objects.answered().filter(item=OuterRef("pk")).exclude(unlike_outcome=0)
    for item in voted.filter(Exists(dissent), answers__gte=project.labels_required):
        store_outcome(item)


def _reviews_of(item: Item) -> list[Review]:
    return list(item.reviews.select_related("decision"))


def _required_in_set(evaluation: EvaluationSet, reviews: list[Review]) -> int:
    """Everyone who was asked must answer, and alike."""
    asked = sum(one.is_answered or (one.assigned and not one.final) for one in reviews)
    return max(asked, min(evaluation.labels_required, FEWEST_LABELLERS))


def _store_outcome(item: Item, reviews: list[Review], required: int) -> None:
    answers = [review for review in reviews if review.is_answered]
    answers.sort(key=lambda review: review.decision_id or 0)
    item.answers = len(answers)
    if item.status not in Item.VOTED:
        item.save(update_fields=["answers"])
        if item.status == Item.Status.CHECK:
            known = Outcome(item.label, item.project.task.answers.outcome_spans(item))
            _mark_answers(item, answers, known)
        return
    outcome = _derive_outcome(item, answers, required)
    undecided = Item.Status.DISPUTED if len(answers) >= required else Item.Status.OPEN
    write_outcome(item, Item.Status.CONFIRMED if outcome.label else undecided, outcome)
    _mark_answers(item, answers, outcome)


def _derive_outcome(item: Item, answers: list[Review], required: int) -> Outcome:
    if settlement := item.settlement:
        worded_by = settlement if settlement.wording else None
        return Outcome(settlement.label, settlement.spans, [], worded_by, settlement.details)
    if len(answers) < required:
        return Outcome()
    return item.project.task.answers.derive_outcome(item, answers, required)


def _mark_answers(item: Item, answers: list[Review], outcome: Outcome) -> None:
    count_differences = item.project.task.answers.count_differences
    changed = defaultdict(list)
    for review in answers:
        unlike = count_differences(item, review, outcome) if outcome.label else None
        if unlike != review.unlike_outcome:
            changed[unlike].append(review.pk)
    for unlike, keys in changed.items():
        Review.objects.filter(pk__in=keys).update(unlike_outcome=unlike)
