"""Keeps a new model as a version, and puts it in use only if that cannot make things worse."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.db import transaction

from annotate.actions.record_event import record_event
from annotate.jobs.compare_versions import compare_versions
from annotate.models import Event
from annotate.tasks.base.training import VersionComparison
from models_app import stored
from models_app.core.protocol import Model
from models_app.jobs.perform import Run
from models_app.jobs.queue import start_once
from models_app.models import Job, Lineage, ModelVersion
from models_app.problems import gettext_noop, note
from models_app.version_files import is_usable
from models_app.versions import add_version, prune_old_versions, put_in_use, storing_version

NO_WORSE = gettext_noop("It went live, since it was no worse.")
ON_TRUST = gettext_noop("It went live all the same, since it builds on the starter.")
WORSE = gettext_noop("It was kept aside, since it was worse.")
PINNED = gettext_noop("It was kept aside, since the version in use was pinned.")
UPLOADED = gettext_noop("It did not go live by itself, since it was uploaded.")
OVERTAKEN = gettext_noop("It was kept aside, since an admin changed the version meanwhile.")
UNPROVEN = gettext_noop("It was kept aside, since an admin chose the version in use.")
UNANCHORED = gettext_noop("It was kept aside, since it does not build on the starter.")
RIVAL_DAMAGED = gettext_noop(
    "It could not be compared, since the files of the version then in use were damaged."
)
INSTEAD_OF_DAMAGED = gettext_noop("It went live in that version's place.")


def save_version(
    run: Run, /, model: Model[Any, Any], fingerprint: str = "", **details: Any
) -> None:
    with version_saved_by(run, model, fingerprint, **details):
        pass


@contextmanager
def version_saved_by(
    run: Run, /, model: Model[Any, Any], fingerprint: str = "", **details: Any
) -> Iterator[ModelVersion]:
    """The caller's block shares the transaction that makes the version."""
    with stored.scratch() as scratch:
        model.save(folder := scratch / "model")
        # What is judged, and what goes live, is what was written: it must open.
        type(model).load(folder)
        with folder_saved_by(run, folder, fingerprint, **details) as version:
            yield version


@contextmanager
def folder_saved_by(
    run: Run, /, folder: Path, fingerprint: str = "", **details: Any
) -> Iterator[ModelVersion]:
    project = run.job.lineage.project
    lineage, rival = project.lineage, project.lineage.active
    result = VersionComparison(note(RIVAL_DAMAGED))
    if is_usable(rival):
        result = compare_versions(project, folder, rival.path, run.stay_cancellable)
    with storing_version(lineage, folder, fingerprint, **details) as version, transaction.atomic():
        project.lock()
        lineage.lock()
        run.renew_lease()
        outcome = _verdict(lineage, version, rival, result)
        version.verdict = [result.finding, note(outcome)]
        add_version(version)
        if outcome in (NO_WORSE, ON_TRUST, INSTEAD_OF_DAMAGED):
            put_in_use(lineage, version)
            template = gettext_noop("Put version %(number)d in use.")
            record_event(Event.Category.MODEL, project, template, number=version.number)
            start_once(lineage, Job.Task.PROPOSE)
        if project.evaluations.exclude(frozen_at=None).exists():
            start_once(lineage, Job.Task.EVALUATE)
        prune_old_versions(lineage)
        yield version
    run.say(gettext_noop("Version %(number)d is ready."), number=version.number)
    run.job.results += version.verdict


def _verdict(
    lineage: Lineage, version: ModelVersion, rival: ModelVersion, result: VersionComparison
) -> str:
    if version.uploaded_as:
        return UPLOADED
    if result.worse:
        return WORSE
    if lineage.pinned:
        return PINNED
    if lineage.in_use_id != rival.pk:
        return OVERTAKEN
    if result.finding == note(RIVAL_DAMAGED):
        return INSTEAD_OF_DAMAGED
    if result.worse is not None:
        return NO_WORSE
    if lineage.chosen_by_hand:
        return UNPROVEN
    return ON_TRUST if lineage.project.task.training.builds_on_starter(version) else UNANCHORED
