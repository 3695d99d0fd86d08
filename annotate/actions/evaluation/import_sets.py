"""Makes an evaluation set of imported labels, and keeps its texts out of training."""

from collections.abc import Callable, Iterable
from typing import cast

from django.db.models import Count, Max, Q, QuerySet

from annotate.actions.evaluation.assign_labellers import assign_labellers
from annotate.actions.outcomes.store_outcome import store_outcome
from annotate.actions.outcomes.write_outcome import suspend_outcomes
from annotate.blindness import note_answers_shown
from annotate.formats.exported_sets import ExportedSet
from annotate.models import (
    Document,
    EvaluationSet,
    ImportChange,
    Item,
    Membership,
    Project,
    Review,
    User,
)
from annotate.models.evaluations import FEWEST_LABELLERS
from models_app.models import Job

_JOINABLE = (*Item.VOTED, Item.Status.SET_ASIDE, Item.Status.DORMANT)


def create_imported_set(project: Project, job: Job, exported: ExportedSet) -> EvaluationSet:
    last = project.evaluations.aggregate(last=Max("number"))["last"] or 0
    return project.evaluations.create(
        number=last + 1,
        seed=0,
        size=exported.size,
        labels_required=exported.labellers or FEWEST_LABELLERS,
        drawn_by=cast(User, job.started_by),
        imported_by=job,
    )


def takes_imports(evaluation: EvaluationSet) -> bool:
    return bool(evaluation.imported_by_id and not (evaluation.frozen_at or evaluation.cancelled_at))


def add_to_set(job: Job, evaluation: EvaluationSet, item: Item) -> None:
    """It waits in the reserve, so that the set cannot freeze before its last item has come."""
    if item.status == Item.Status.CHECK:
        return
    ImportChange.note_held_out(job, [item.document_id])
    item.evaluation = evaluation
    if item.status in _JOINABLE:
        item.status = Item.Status.SET_ASIDE
    if not item.opened:
        item.opened = item.blind = True
        item.proposed_by = item.probability = None
        item.project.task.importing.forget_proposal(item)
    item.save()
    _hold_out(item.project, [item.document_id])


def keep_for_evaluation(job: Job, item: Item) -> None:
    """For an item whose set cannot be made, since only an admin adds labels."""
    if not item.opened and item.status == Item.Status.OPEN:
        ImportChange.note_held_out(job, [item.document_id])
        _hold_out(item.project, [item.document_id])
        item.status = Item.Status.SET_ASIDE


def open_imported_set(importer: Membership, evaluation: EvaluationSet) -> None:
    """With the project locked. The set freezes if it is whole and every item is settled."""
    waiting = evaluation.items.filter(status=Item.Status.SET_ASIDE)
    keys = list(waiting.values_list("pk", flat=True))
    waiting.update(status=Item.Status.OPEN)
    given = Count("reviews", filter=Q(reviews__state=Review.State.ANSWERED))
    voted = evaluation.items.filter(status__in=Item.VOTED).annotate(given=given)
    counts = list(voted.values_list("given", flat=True))
    evaluation.size = max(evaluation.size, len(counts))
    evaluation.labels_required = max([evaluation.labels_required, *counts])
    evaluation.save(update_fields=["size", "labels_required"])
    answers = evaluation.project.reviews.answered().filter(item__evaluation=evaluation)
    evaluation.labellers.add(*User.objects.filter(pk__in=answers.values("user")))
    for key in keys:
        store_outcome(Item.objects.get(pk=key))
    if unfinished := list(evaluation.items.filter(status=Item.Status.OPEN)):
        # Whoever has the file is not blind to its answers.
        note_answers_shown(importer, unfinished)
        assign_labellers(evaluation, unfinished)


def sources_of_imported_sets(
    project: Project, documents: QuerySet[Document], each: Callable[[], None]
) -> list[int]:
    """Those that give away an item of an imported set."""
    items = project.items.exclude(evaluation=None).exclude(evaluation__imported_by=None)
    if not items.exists():
        return []
    repeats = project.task.importing.source_test(project, items)
    found = []
    for key, text in documents.values_list("pk", "text").iterator(200):
        each()
        if repeats(text):
            found.append(key)
    return found


def hold_out_sources(job: Job, project: Project, documents: list[int]) -> None:
    """With the project locked."""
    ImportChange.note_held_out(job, documents)
    _hold_out(project, documents)
    # What is confirmed in a document of a set is kept from training already. A copy is not.
    homes = project.items.exclude(evaluation=None).values("document")
    learned = Q(status__in=[*Item.VOTED, Item.Status.OFFICIAL]) & ~Q(document__in=homes)
    ordinary = Item.objects.filter(learned, document__in=documents, evaluation=None)
    suspend_outcomes(ordinary, Item.Status.SET_ASIDE)


def _hold_out(project: Project, documents: Iterable[int]) -> None:
    project.task.importing.hold_out(documents)
    queued = Item.objects.filter(document__in=documents, evaluation=None, status=Item.Status.OPEN)
    queued.update(status=Item.Status.SET_ASIDE)
