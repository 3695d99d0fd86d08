"""Trains the next version. Each builds on the project's starter, with the labels not held out.

In a causal project where an admin's bootstrap has made a version, it builds on that.
"""

from django.db import transaction

from annotate.jobs.held_out import held_out
from annotate.jobs.save_version import save_version
from annotate.jobs.training_data import causal_data, causal_labels, gist_examples
from annotate.models import Project
from models_app.causal.model import CausalModel
from models_app.digests import fingerprint
from models_app.gist.model import GistModel
from models_app.jobs.perform import Run
from models_app.jobs.queue import start_once
from models_app.models import Job, ModelVersion
from models_app.problems import gettext_noop
from models_app.progress import part
from models_app.version_files import is_usable, rebuild_starter_if_damaged

UNCHANGED = gettext_noop("Nothing has changed since the last version, so no new one was made.")
HELD_OUT = gettext_noop("Labels held out to judge versions on: %(count)d.")
# The rest is for the comparison with the version in use.
TRAINING_SHARE = 0.95


def run(run: Run) -> None:
    project = run.job.lineage.project
    # Marked before they are read, so that a label confirmed meanwhile stays new.
    with transaction.atomic():
        project.lock()
        project.new_labels.update(read_by=run.job)
    starter = project.lineage.versions.get(number=0)
    rebuild_starter_if_damaged(starter)
    held = held_out(project)
    (_train_gists if project.is_gist else _train_pairs)(run, project, starter, held)
    project.new_labels.filter(read_by=run.job).delete()
    if held:
        run.say(HELD_OUT, count=len(held))
    # Asked for even with no new version, to finish a refresh that was cancelled.
    if (active := project.lineage.active).number and is_usable(active, read_through=False):
        start_once(project.lineage, Job.Task.PROPOSE)
    frozen = project.evaluations.exclude(frozen_at=None)
    if frozen.exclude(scores__version=project.lineage.active).exists():
        start_once(project.lineage, Job.Task.EVALUATE)


def _is_unchanged(run: Run, project: Project, data: str) -> bool:
    """A version that was kept aside, or rolled back from, is not made again unless it is lost."""
    since = project.lineage.versions.filter(number__gte=project.lineage.active.number)
    if unchanged := any(map(is_usable, since.filter(fingerprint=data))):
        run.say(UNCHANGED)
    return unchanged


def _train_gists(run: Run, project: Project, starter: ModelVersion, held: set[str]) -> None:
    examples = gist_examples(project, held)
    if not examples:
        run.say(gettext_noop("No gist is confirmed yet, so there is nothing to learn from."))
        return
    recipe = project.written_recipe
    data = fingerprint([recipe, *(f"{one.text}{one.spans}{one.unsettled}" for one in examples)])
    if _is_unchanged(run, project, data):
        return
    model = GistModel.fit(
        examples,
        recipe=recipe,
        base=GistModel.load(starter.path),
        progress=part(run.progress, 0, TRAINING_SHARE),
        checkpoints=run.job.checkpoints,
    )
    save_version(run, model, data, labels=len(examples))


def _train_pairs(run: Run, project: Project, starter: ModelVersion, held: set[str]) -> None:
    if "run" in (active := project.lineage.active).details and is_usable(active):
        _reteach(run, project, starter, held)
        return
    taught = causal_data(project, held)
    labels = [f"{one.pair.key}={one.causal}" for one in taught.labelled]
    data = fingerprint(taught.documents + labels)
    if _is_unchanged(run, project, data):
        return
    model = CausalModel.fit(
        taught.documents,
        labelled=taught.labelled,
        exclude=taught.exclude,
        base=CausalModel.load(starter.path),
        progress=part(run.progress, 0, TRAINING_SHARE),
    )
    if labels or model.card.rounds:
        save_version(run, model, data, labels=len(labels))
    else:
        run.job.results.append(model.card.stopped)
        run.say(gettext_noop("The proposals stay as they are until labels are confirmed."))


def _reteach(run: Run, project: Project, starter: ModelVersion, held: set[str]) -> None:
    active, labelled = project.lineage.active, causal_labels(project, held)
    base, progress = CausalModel.load(starter.path), part(run.progress, 0, TRAINING_SHARE)
    model = CausalModel.load(active.path).retaught(labelled, base=base, progress=progress)
    if not _is_unchanged(run, project, model.card.fingerprint):
        save_version(run, model, labels=len(labelled), run=active.details["run"])
