"""A full training. It is tried without some labels first, and then learns them all."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from django.db import transaction

from annotate.jobs.compare_versions import Rival, mark_labels
from annotate.jobs.save_version import Candidate, save_version
from annotate.models import Project
from annotate.tasks.base.training import ConfirmedLabels, TrainingPlan
from models_app.core.model_files import write_json
from models_app.jobs.perform import Run
from models_app.jobs.queue import start_once
from models_app.models import Job
from models_app.progress import Progress, part
from models_app.updates.evidence import FEWEST_LABELS, Marks
from models_app.updates.record import LabelRecord
from models_app.updates.updater import FOLDS
from models_app.version_files import is_usable, rebuild_starter_if_damaged

# Of the whole: what is for planning, where a task may read its text, and for the comparison.
PLANNING_SHARE, COMPARING_SHARE = 0.3, 0.03


def run(run: Run) -> None:
    project = run.job.lineage.project
    if not project.has_quick_updates:
        with reading_new_labels(run, project):
            _train(run, project)
        return
    _train(run, project)
    if not project.lineage.active.is_quick_update and project.lineage.active.number:
        # It takes in the labels that were confirmed meanwhile.
        start_once(project.lineage, Job.Task.UPDATE)


@contextmanager
def reading_new_labels(run: Run, project: Project) -> Iterator[None]:
    """Once the block has ended well, the labels that it could read are no longer new."""
    # Marked before they are read, so that a label confirmed meanwhile stays new.
    with transaction.atomic():
        project.lock()
        project.new_labels.update(read_by=run.job)
    yield
    project.new_labels.filter(read_by=run.job).delete()
    # Asked for even with no new version, to finish a refresh that was cancelled.
    if (active := project.lineage.active).number and is_usable(active, read_through=False):
        start_once(project.lineage, Job.Task.PROPOSE)
    frozen = project.evaluations.exclude(frozen_at=None)
    if frozen.exclude(scores__version=active).exists():
        start_once(project.lineage, Job.Task.EVALUATE)


def _train(run: Run, project: Project) -> None:
    training = project.task.training
    rebuild_starter_if_damaged(project.lineage.starter)
    labels = training.confirmed_labels(project)
    if project.has_quick_updates:
        labels = _labels_at_first_attempt(run, labels)
    plan = training.plan_training(run, project, labels, part(run.progress, 0, PLANNING_SHARE))
    if plan:
        progress = part(run.progress, run.job.progress, 1 - COMPARING_SHARE)
        candidate = try_and_fit(run, project, plan, labels, progress)
        save_version(run, candidate, rival_now(project, labels))


def rival_now(project: Project, labels: ConfirmedLabels) -> Rival:
    """A label that has changed since the training read it judges nothing."""
    now = project.task.training.confirmed_labels(project)
    return Rival(project, now, {name for name in labels if now.get(name) != labels[name]})


def try_and_fit(
    run: Run, project: Project, plan: TrainingPlan, labels: ConfirmedLabels, progress: Progress
) -> Candidate:
    """An attempt that was cut off goes on after the last trial that it finished."""
    training, file = project.task.training, run.job.checkpoints / "trials.json"
    trials = _recall(file)
    if trials.get("data") != plan.fingerprint:
        trials = {"data": plan.fingerprint, "folds": _folds(project, plan, labels), "marks": []}
        _remember(file, trials)
    step = 1 / (len(trials["folds"]) + 1)
    for done in range(len(trials["marks"]), len(trials["folds"])):
        fold = trials["folds"][done]
        model = plan.fit(set(fold), part(progress, done * step, (done + 1) * step))
        trials["marks"].append(mark_labels(training, model, labels, fold, run.stay_cancellable))
        del model
        _remember(file, trials)
    marks = {name: Marks(*one) for fold in trials["marks"] for name, one in fold.items()}
    record = LabelRecord(trained={name: label.stamp for name, label in labels.items()})
    model = plan.fit(set(), part(progress, 1 - step, 1))
    return Candidate(model, plan.fingerprint, record, marks, plan.details)


def _folds(project: Project, plan: TrainingPlan, labels: ConfirmedLabels) -> list[list[str]]:
    """Each leaves out at most a quarter of the labels, so few labels take several."""
    unknown = (name for name in labels if name not in plan.always_known)
    names, size = Rival(project, labels).fair_names(unknown), -(-len(labels) // FOLDS)
    if len(names) < FEWEST_LABELS:
        return []
    wanted = min(len(names), project.task.training.enough_to_compare)
    count = -(-wanted // size)
    return [names[: count * size][at::count] for at in range(count)]


def _labels_at_first_attempt(run: Run, labels: ConfirmedLabels) -> ConfirmedLabels:
    """People go on labelling, and a checkpoint is only of use with the very same labels."""
    file = run.job.checkpoints / "labels.json"
    if first := _recall(file):
        return {name: label for name, label in labels.items() if name in first}
    _remember(file, dict.fromkeys(labels, 1))
    return labels


def _recall(file: Path) -> dict[str, Any]:
    """Nothing if the file is missing, or was cut short."""
    with suppress(OSError, ValueError):
        return dict(json.loads(file.read_bytes()))
    return {}


def _remember(file: Path, record: dict[str, Any]) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    write_json(file, record, indent=None)
