"""Refreshes the proposals of items that nobody has opened."""

from collections.abc import Iterator
from typing import Any

from django.db import connection, transaction
from django.db.models import Q, QuerySet

from annotate.actions.queue.order_queue import order_judgments, order_pairs
from annotate.actions.versions.request_training import request_drafts
from annotate.models import Item, Judgment, Project
from models_app.causal.model import CausalModel
from models_app.gist.model import GistModel
from models_app.gist.prediction import Prediction
from models_app.jobs.perform import Run
from models_app.jobs.queue import start_once
from models_app.models import Job, ModelVersion
from models_app.problems import gettext_noop

JUDGMENTS_A_BATCH = 20
PAIRS_A_BATCH = 400
# `bulk_update` holds the write lock many times as long, and people's decisions wait for it.
RESCORE = f"UPDATE {Item._meta.db_table} SET probability = %s, proposed_by_id = %s WHERE id = %s"


def run(run: Run) -> None:
    project = run.job.lineage.project
    refresh = _refresh_judgments if project.is_gist else _refresh_pairs
    changed = list(refresh(run, project, project.lineage.active))
    run.say(
        gettext_noop("Unopened items scored again: %(count)d. Proposals changed: %(changed)d."),
        count=len(changed),
        changed=sum(changed),
    )


def catch_up(project: Project, scored_by: ModelVersion) -> None:
    """For a job that added items while another version may have gone live."""
    if project.lineage.active != scored_by:
        start_once(project.lineage, Job.Task.PROPOSE)


def threshold_for(project: Project, model: GistModel) -> float:
    return model.card.recall_threshold if project.favour_recall else model.threshold


def proposal_fields(prediction: Prediction, threshold: float) -> dict[str, Any]:
    """What a judgment keeps of a prediction."""
    parts = prediction.sentences, prediction.scores, prediction.votes, prediction.reasons
    rows = [[*span, score, *votes, why] for span, score, votes, why in zip(*parts, strict=True)]
    return {
        "scores": rows,
        "threshold": threshold,
        "disagreement": prediction.disagreement,
        "draft": "",
    }


def _refresh_judgments(run: Run, project: Project, version: ModelVersion) -> Iterator[bool]:
    model = GistModel.load(version.path)
    threshold = threshold_for(project, model)
    current = Q(proposed_by=version, judgment__threshold=threshold)
    for items in _outdated(run, project, current, "judgment", JUDGMENTS_A_BATCH):
        predictions = model.predict([item.document.text for item in items], run.stay_cancellable)
        changed = []
        with transaction.atomic():
            project.lock()
            for item, prediction in zip(items, predictions, strict=True):
                if _unopened(pk=item.pk).update(proposed_by=version):
                    before = item.judgment.proposed_spans
                    fields = proposal_fields(prediction, threshold)
                    Judgment.objects.filter(pk=item.pk).update(**fields)
                    item.judgment.scores, item.judgment.threshold = fields["scores"], threshold
                    changed.append(item.judgment.proposed_spans != before)
            order_judgments(project, _unopened(pk__in=[item.pk for item in items]))
        yield from changed
    request_drafts(project)


def _refresh_pairs(run: Run, project: Project, version: ModelVersion) -> Iterator[bool]:
    model = CausalModel.load(version.path)
    for items in _outdated(run, project, Q(proposed_by=version), "pair", PAIRS_A_BATCH):
        before = {item.pk: item.proposed_label for item in items}
        probabilities = model.predict([item.pair.clauses for item in items], run.stay_cancellable)
        for item, probability in zip(items, probabilities, strict=True):
            item.probability = probability
        with transaction.atomic(), connection.cursor() as cursor:
            project.lock()
            unopened = set(_unopened(pk__in=before).values_list("pk", flat=True))
            fresh = [item for item in items if item.pk in unopened]
            cursor.executemany(RESCORE, [(one.probability, version.pk, one.pk) for one in fresh])
        yield from (item.proposed_label != before[item.pk] for item in fresh)
    order_pairs(project)


def _unopened(**conditions: object) -> QuerySet[Item]:
    return Item.objects.filter(opened=False, evaluation=None, status=Item.Status.OPEN, **conditions)


def _outdated(run: Run, project: Project, current: Q, kind: str, size: int) -> Iterator[list[Item]]:
    """In the queue's order, so that what people will see next is refreshed first."""
    outdated = _unopened(project=project).exclude(current).order_by("position")
    ids = list(outdated.values_list("pk", flat=True))
    for start in range(0, len(ids), size):
        run.progress(start / len(ids))
        batch = Item.objects.filter(pk__in=ids[start : start + size])
        if items := list(batch.select_related("document", kind)):
            yield items
