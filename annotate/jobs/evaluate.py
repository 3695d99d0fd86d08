"""Scores every version, and the majority baseline, on every frozen evaluation set."""

from dataclasses import asdict
from functools import cache
from typing import Any

from annotate.models import EvaluationSet, Item
from models_app.encoders import can_score, workers_for
from models_app.jobs.perform import Run
from models_app.jobs.queue import start_once
from models_app.models import Job, ModelVersion
from models_app.problems import Problem, gettext_noop
from models_app.updates.evidence import Marks, ScoreDifference
from models_app.version_files import DAMAGED, is_usable


def run(run: Run) -> None:
    project = run.job.lineage.project
    training, starter = project.task.training, project.lineage.starter

    @cache
    def items_of(evaluation: EvaluationSet) -> list[Item]:
        settled = evaluation.items.filter(status=Item.Status.CONFIRMED)
        return list(settled.select_related(*training.related))

    @cache
    def marks_of(evaluation: EvaluationSet, version: ModelVersion) -> list[Marks]:
        model = training.model_class.load(version.path)
        return training.marks(model, items_of(evaluation), run.stay_cancellable)

    missing, scored = _missing_scores(run), set()
    for done, (evaluation, version) in enumerate(missing):
        run.progress(done / len(missing))
        if version and not ModelVersion.objects.filter(pk=version.pk, pruned=False).exists():
            continue
        items = items_of(evaluation)
        scores: dict[str, Any] = training.score(items, version) if items else {}
        if scores and version and version.number:
            both = marks_of(evaluation, version), marks_of(evaluation, starter)
            scores["against_starter"] = asdict(ScoreDifference.between(*both))
        if scores:
            evaluation.scores.create(version=version, scores=scores)
        scored.add(version)
    run.say(gettext_noop("Versions scored: %(count)d."), count=len(scored - {None}))


def _missing_scores(run: Run) -> list[tuple[EvaluationSet, ModelVersion | None]]:
    """A version whose encoder is elsewhere is left to a job for the worker that has it."""
    lineage, missing = run.job.lineage, []
    frozen = list(lineage.project.evaluations.exclude(frozen_at=None))
    for version in (None, *lineage.versions.filter(pruned=False).order_by("number")):
        if version and not is_usable(version):
            run.complain(Problem(DAMAGED, number=version.number))
            continue
        sets = [one for one in frozen if not one.scores.filter(version=version).exists()]
        if not version or can_score(version):
            missing += [(evaluation, version) for evaluation in sets]
        elif sets and workers_for(version):
            start_once(lineage, Job.Task.EVALUATE, encoders=version.encoders)
    return missing
