"""A quick update: teaches the version in use the labels that are new, and scores the next cards."""

import json
from dataclasses import dataclass, replace
from typing import Any

from annotate.actions.versions.request_training import request_full_training_if_due
from annotate.jobs.compare_versions import Rival, any_deleted, record_of
from annotate.jobs.propose import refresh_next_cards
from annotate.jobs.save_version import Candidate, save_version
from annotate.jobs.stored_features import FeatureStore
from annotate.jobs.train import reading_new_labels
from annotate.models import Project
from annotate.models.projects import AUTOMATIC
from annotate.tasks.base.training import NO_LABELS, UNCHANGED, ConfirmedLabels
from models_app.digests import exact_digest
from models_app.encoders import can_score
from models_app.jobs.perform import Run
from models_app.jobs.queue import start_once
from models_app.models import Job, ModelVersion
from models_app.progress import part
from models_app.updates.evidence import FEWEST_LABELS, score_of
from models_app.updates.features import STORED_FORM
from models_app.updates.record import LabelRecord, read_state
from models_app.updates.updater import Updater, UpdateState
from models_app.version_files import is_usable, rebuild_starter_if_damaged

# A base is given up once more than this share of its labels has been taken back.
MOST_WITHDRAWN = 0.1
# What a quick update takes over from the details of its base.
INHERITED = {"run", "corpus"}


@dataclass(frozen=True)
class StartingPoint:
    # The version that it is taken from, and that version's model without any quick update.
    version: ModelVersion
    base: Any
    # The names of the texts that the base has learnt from.
    documents: set[str]
    record: LabelRecord
    state: UpdateState


def run(run: Run) -> None:
    project = run.job.lineage.project
    training = project.task.training
    assert training.updater
    with reading_new_labels(run, project):
        rebuild_starter_if_damaged(project.lineage.starter)
        if labels := training.confirmed_labels(project):
            _update(run, Rival(project, labels), training.updater)
        else:
            run.say(NO_LABELS)
    request_full_training_if_due(project, len(labels), asked=run.job.arguments.get("full", False))


def _update(run: Run, rival: Rival, updater: Updater[Any]) -> None:
    project, labels, training = rival.project, rival.labels, rival.training
    stamps = {name: label.stamp for name, label in labels.items()}
    if rival.record.stamps == stamps:
        run.say(UNCHANGED)
        return
    start = _starting_point(rival, updater)
    data = exact_digest(json.dumps([start.version.base_number, stamps]))
    if training.is_unchanged(run, project, data):
        return
    version = save_version(run, _fit(run, rival, updater, start, data), rival)
    if (active := project.lineage.active) == version:
        refresh_next_cards(run, project, version)
    elif active != rival.version and not project.lineage.chosen_by_hand:
        start_once(project.lineage, Job.Task.UPDATE)


def _fit(
    run: Run, rival: Rival, updater: Updater[Any], start: StartingPoint, data: str
) -> Candidate:
    labels, state, absorbed = rival.labels, start.state, dict(start.record.absorbed)
    settled = start.record.trained | absorbed
    new = [name for name, label in labels.items() if settled.get(name) != label.stamp]
    key = f"{start.version.base_number} {rival.starter.fingerprint} {updater.features_version}"
    store = FeatureStore(rival.project, labels, start.base, exact_digest(f"{key} {STORED_FORM}"))
    count, size = updater.count_to_absorb(len(new)), updater.absorbed_at_once
    recent = store.read(new[count:], run.stay_cancellable, keep=True)
    if count > size:
        # The recent labels say how boldly a backlog may be learnt.
        state = updater.fit(start.base, recent, state, run.stay_cancellable).state
    for at in range(0, count, size):
        run.progress(0.7 * at / len(new))
        names = new[at : at + size]
        state = updater.absorb(store.read(names, run.stay_cancellable), state)
        absorbed |= {name: labels[name].stamp for name in names}
    store.delete_all_but(new[count:])
    fitted = updater.fit(start.base, recent, state, part(run.progress, 0.7, 0.9))
    stamps = {name: labels[name].stamp for name in new[count:]}
    record = replace(start.record, absorbed=absorbed, recent=stamps)
    marks = list(fitted.marks.values())
    card = rival.training.updated_card(
        start.base.card,
        recent,
        len(labels),
        recipe=AUTOMATIC,
        fingerprint=data,
        documents=sorted(start.documents.union(absorbed, stamps)),
        scores={rival.training.score_name: score_of(marks)} if len(marks) >= FEWEST_LABELS else {},
    )
    model = updater.corrected(
        replace(start.base, card=card), fitted.correction, fitted.state.shifts
    )
    details = {
        name: start.version.details[name] for name in INHERITED & start.version.details.keys()
    }
    details["builds_on"] = start.version.base_number
    return Candidate(model, data, record, fitted.marks, details, fitted.state)


def _starting_point(rival: Rival, updater: Updater[Any]) -> StartingPoint:
    """The latest update on the base that is in use, even if that update was kept aside."""
    project, labels = rival.project, rival.labels
    version = rival.version
    if not is_usable(version, read_through=False) or not can_score(version):
        version = rival.starter
    for candidate in (version, rival.starter):
        version = _latest_update(candidate)
        record = rival.record if version == rival.version else record_of(version)
        if not _has_lost_its_labels(project, record, labels, updater):
            break
    model = rival.training.model_class.load(version.path)
    documents = set(model.card.documents)
    if not version.is_quick_update:
        return _from_base(rival, updater, version, model, record)
    documents -= (record.absorbed.keys() | record.recent.keys()) - record.trained.keys()
    documents.update(rival.starter.card.documents)
    state = read_state(version.path, updater.features_version)
    # What was absorbed cannot be taken out again, so it is all learnt anew.
    if not state or not record.absorbed.keys() <= labels.keys():
        state, record = UpdateState(), replace(record, absorbed={})
    return StartingPoint(version, updater.without_correction(model), documents, record, state)


def _from_base(
    rival: Rival, updater: Updater[Any], version: ModelVersion, model: Any, record: LabelRecord
) -> StartingPoint:
    starter = rival.training.load_starter(rival.project) if version.number else model
    base = updater.as_base(model, starter, is_foreign=bool(version.uploaded_as))
    documents, trained = set(base.card.documents), record.trained
    if not updater.base_keeps_labels:
        trained = {}
    elif not trained:
        own = documents.difference(starter.card.documents)
        trained = {name: label.stamp for name, label in rival.labels.items() if name in own}
    record = LabelRecord(trained=trained, marked=record.marked)
    return StartingPoint(version, base, documents, record, UpdateState())


def _latest_update(version: ModelVersion) -> ModelVersion:
    """Or else the version itself."""
    updates = version.lineage.versions.filter(pruned=False, details__builds_on=version.base_number)
    usable = (one for one in updates.order_by("-number")[:2] if is_usable(one))
    return next(usable, version if is_usable(version) else version.lineage.starter)


def _has_lost_its_labels(
    project: Project, record: LabelRecord, labels: ConfirmedLabels, updater: Updater[Any]
) -> bool:
    withdrawn = record.trained.keys() - labels.keys()
    if not (withdrawn and updater.base_keeps_labels):
        return False
    return len(withdrawn) > MOST_WITHDRAWN * len(record.trained) or any_deleted(project, withdrawn)
