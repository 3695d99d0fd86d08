"""Keeps a new model as a version, and puts it in use only on evidence that it is no worse."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from django.db import transaction

from annotate.actions.record_event import record_event
from annotate.jobs.compare_versions import Rival, VersionComparison
from annotate.models import Event
from annotate.tasks.base.training import AnyModel
from models_app import stored
from models_app.jobs.perform import Run
from models_app.jobs.queue import start_once
from models_app.models import Job, Lineage, ModelVersion
from models_app.problems import gettext_noop, note
from models_app.updates.evidence import Marks, ScoreDifference
from models_app.updates.record import LabelRecord, write_state
from models_app.updates.updater import UpdateState
from models_app.versions import add_version, prune_old_versions, put_in_use, storing_version

NO_WORSE = gettext_noop("It went live, since it was no worse.")
AS_GOOD = gettext_noop("It went live, since so small a difference is chance.")
INSTEAD_OF_DEFECTIVE = gettext_noop("It went live in that version's place.")
WORSE = gettext_noop("It was kept aside, since it was worse.")
BELOW_STARTER = gettext_noop("It was kept aside, since it was worse than the starter.")
LOWER = gettext_noop("It was kept aside, since it scored lower, though that may be chance.")
LOWER_THAN_STARTER = gettext_noop(
    "It was kept aside, since it scored lower than the starter, though that may be chance."
)
TIE = gettext_noop("That is a tie.")
LOST_TIE = gettext_noop(
    "It was kept aside, since it tied with the starter and its probabilities were further off."
)
UNPROVEN = gettext_noop("It was kept aside, since nothing shows that it is as good.")
PINNED = gettext_noop("It was kept aside, since the version in use was pinned.")
UPLOADED = gettext_noop("It did not go live by itself, since it was uploaded.")
OVERTAKEN = gettext_noop("It was kept aside, since an admin changed the version meanwhile.")
SUPERSEDED = gettext_noop("It was kept aside, since another version went live meanwhile.")
MOST_MARKED = 1000


@dataclass(frozen=True)
class Candidate:
    model: AnyModel
    fingerprint: str
    # The labels that it learnt, with any marks that it takes over from the version before.
    record: LabelRecord
    # How it did on some of those labels before it learnt them.
    marks: Mapping[str, Marks]
    details: dict[str, Any] = field(default_factory=dict)
    # Only a quick update has one.
    state: UpdateState | None = None


def save_version(run: Run, candidate: Candidate, rival: Rival) -> ModelVersion:
    with version_saved_by(run, candidate, rival) as version:
        return version


@contextmanager
def version_saved_by(run: Run, candidate: Candidate, rival: Rival) -> Iterator[ModelVersion]:
    """The caller's block shares the transaction that makes the version."""
    training = rival.training
    record = candidate.record
    of_base = [one for name, one in record.marked.items() if name in record.trained]
    result = rival.compare(candidate.marks, run.stay_cancellable, of_base)
    marked = list((record.marked | result.marked).items())[-MOST_MARKED:]
    with stored.scratch() as scratch:
        candidate.model.save(folder := scratch / "model")
        replace(record, marked=dict(marked)).write(folder)
        if candidate.state and training.updater:
            write_state(folder, candidate.state, training.updater.features_version)
        # What goes live is what was written: it must open.
        training.model_class.load(folder)
        details = candidate.details | {"labels": len(record.stamps)}
        with folder_saved_by(run, folder, rival, result, candidate.fingerprint, **details) as made:
            yield made


@contextmanager
def folder_saved_by(
    run: Run,
    folder: Path,
    rival: Rival,
    result: VersionComparison,
    fingerprint: str = "",
    /,
    **details: Any,
) -> Iterator[ModelVersion]:
    project = run.job.lineage.project
    lineage = project.lineage
    details["starter_number"] = rival.starter.number
    storing = storing_version(lineage, folder, fingerprint, **details, **result.details)
    with storing as version, transaction.atomic():
        project.lock()
        lineage.lock()
        run.renew_lease()
        outcome = _verdict(lineage, version, rival, result)
        version.verdict = [*result.findings, note(outcome)]
        if result.evidence and not rival.defect and result.evidence.against_in_use.change == 0:
            # The first finding gives the difference.
            version.verdict.insert(1, note(TIE))
        if outcome == PINNED:
            version.details["pinned_number"] = lineage.active.number
        add_version(version)
        if outcome in (NO_WORSE, AS_GOOD, INSTEAD_OF_DEFECTIVE):
            put_in_use(lineage, version)
            template = gettext_noop("Put version %(number)d in use.")
            record_event(Event.Category.MODEL, project, template, number=version.number)
            # A quick update scores the next cards first, and a refresh beside it would do the same.
            if not version.is_quick_update:
                start_once(lineage, Job.Task.PROPOSE)
        if project.evaluations.exclude(frozen_at=None).exists():
            start_once(lineage, Job.Task.EVALUATE)
        prune_old_versions(lineage)
        yield version
    run.say(gettext_noop("Version %(number)d is ready."), number=version.number)
    run.job.results += version.verdict


def _verdict(
    lineage: Lineage, version: ModelVersion, rival: Rival, result: VersionComparison
) -> str:
    evidence = result.evidence
    if version.uploaded_as:
        return UPLOADED
    if evidence and evidence.is_worse_than_in_use:
        return _loss(evidence.against_in_use, to_starter=bool(rival.defect))
    if lineage.pinned:
        return PINNED
    if lineage.in_use_id != rival.version.pk:
        if lineage.chosen_by_hand:
            return OVERTAKEN
        # A full training does not start again for every ten labels that arrive meanwhile.
        if version.is_quick_update or lineage.active.base_number != rival.version.base_number:
            return SUPERSEDED
    if not evidence:
        return INSTEAD_OF_DEFECTIVE if rival.defect else UNPROVEN
    if evidence.is_worse_than_starter:
        return _loss(evidence.against_starter, to_starter=True)
    if rival.defect:
        return INSTEAD_OF_DEFECTIVE
    return AS_GOOD if evidence.against_in_use.change < 0 else NO_WORSE


def _loss(difference: ScoreDifference, *, to_starter: bool) -> str:
    if not difference.change:
        return LOST_TIE
    if difference.is_clear:
        return BELOW_STARTER if to_starter else WORSE
    return LOWER_THAN_STARTER if to_starter else LOWER
