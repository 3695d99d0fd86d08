"""Scores every version, and the majority baseline, on every frozen evaluation set."""

from typing import Any

from annotate.models import EvaluationSet, Item
from models_app.jobs.perform import Run
from models_app.models import ModelVersion
from models_app.problems import Problem, gettext_noop
from models_app.version_files import DAMAGED, is_usable


def run(run: Run) -> None:
    project = run.job.lineage.project
    versions: list[ModelVersion | None] = [None]
    for kept in project.lineage.versions.filter(pruned=False).order_by("number"):
        if is_usable(kept):
            versions.append(kept)
        else:
            run.complain(Problem(DAMAGED, number=kept.number))
    missing = [
        (evaluation, version)
        for evaluation in project.evaluations.exclude(frozen_at=None)
        for version in versions
        if not evaluation.scores.filter(version=version).exists()
    ]
    for done, (evaluation, version) in enumerate(missing):
        run.progress(done / len(missing))
        if scores := _score(evaluation, version):
            evaluation.scores.create(version=version, scores=scores)
    count = len({version for _, version in missing if version})
    run.say(gettext_noop("Versions scored: %(count)d."), count=count)


def _score(evaluation: EvaluationSet, version: ModelVersion | None) -> dict[str, Any]:
    items = list(evaluation.items.filter(status=Item.Status.CONFIRMED).select_related("document"))
    return evaluation.project.task.training.score(items, version) if items else {}
