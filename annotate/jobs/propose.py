"""Refreshes the proposals of items that nobody has opened."""

from collections.abc import Iterator

from django.db import connection, transaction
from django.db.models import QuerySet

from annotate.models import Item, Judgment, Project
from models_app.causal.model import CausalModel
from models_app.gist.model import GistModel, Prediction
from models_app.jobs.perform import Run
from models_app.models import ModelVersion
from models_app.problems import gettext_noop
from models_app.spans import merge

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


def score_rows(prediction: Prediction) -> list[list[float]]:
    scored = zip(prediction.sentences, prediction.scores, strict=True)
    return [[start, end, score] for (start, end), score in scored]


def _refresh_judgments(run: Run, project: Project, version: ModelVersion) -> Iterator[bool]:
    model = GistModel.load(version.path)
    for items in _outdated(run, project, version, "judgment", JUDGMENTS_A_BATCH):
        predictions = model.predict([item.document.text for item in items])
        changed = []
        with transaction.atomic():
            project.lock()
            for item, prediction in zip(items, predictions, strict=True):
                if _unopened(pk=item.pk).update(proposed_by=version):
                    Judgment.objects.filter(pk=item.pk).update(
                        scores=score_rows(prediction), threshold=prediction.threshold
                    )
                    proposal = merge(item.document.text, prediction.spans)
                    changed.append(item.judgment.proposed_spans != proposal)
        yield from changed


def _refresh_pairs(run: Run, project: Project, version: ModelVersion) -> Iterator[bool]:
    model = CausalModel.load(version.path)
    for items in _outdated(run, project, version, "pair", PAIRS_A_BATCH):
        before = {item.pk: item.proposed_label for item in items}
        probabilities = model.predict([item.pair.clauses for item in items])
        for item, probability in zip(items, probabilities, strict=True):
            item.probability = probability
        with transaction.atomic(), connection.cursor() as cursor:
            project.lock()
            unopened = set(_unopened(pk__in=before).values_list("pk", flat=True))
            fresh = [item for item in items if item.pk in unopened]
            cursor.executemany(RESCORE, [(one.probability, version.pk, one.pk) for one in fresh])
        yield from (item.proposed_label != before[item.pk] for item in fresh)


def _unopened(**conditions: object) -> QuerySet[Item]:
    return Item.objects.filter(opened=False, evaluation=None, status=Item.Status.OPEN, **conditions)


def _outdated(
    run: Run, project: Project, version: ModelVersion, kind: str, size: int
) -> Iterator[list[Item]]:
    """In the queue's order, so that what people will see next is refreshed first."""
    outdated = _unopened(project=project).exclude(proposed_by=version).order_by("position")
    ids = list(outdated.values_list("pk", flat=True))
    for start in range(0, len(ids), size):
        run.progress(start / len(ids))
        batch = Item.objects.filter(pk__in=ids[start : start + size])
        if items := list(batch.select_related("document", kind)):
            yield items
