"""Trains the next version. Each takes all confirmed labels, and builds on the project's starter.

In a causal project where an admin's bootstrap has made a version, it builds on that.
"""

from annotate.jobs.training_data import causal_data, causal_labels, gist_examples
from annotate.models import Project
from models_app.causal.model import CausalModel
from models_app.digests import fingerprint
from models_app.gist.model import GistModel
from models_app.jobs.perform import Run
from models_app.jobs.queue import start_once
from models_app.models import Job, ModelVersion
from models_app.problems import gettext_noop
from models_app.versions import add_version

UNCHANGED = gettext_noop("Nothing has changed since the last version, so no new one was made.")


def run(run: Run) -> None:
    project = run.job.lineage.project
    starter = project.lineage.versions.get(number=0)
    train = _train_gists if project.is_gist else _train_pairs
    if version := train(run, project, starter):
        run.say(gettext_noop("Version %(number)d is ready."), number=version.number)
    active = project.lineage.active
    # Asked for even with no new version, to finish a refresh that was cancelled.
    if active.number:
        start_once(project.lineage, Job.Task.PROPOSE)
    if project.evaluations.exclude(frozen_at=None).exclude(scores__version=active).exists():
        start_once(project.lineage, Job.Task.EVALUATE)


def _train_gists(run: Run, project: Project, starter: ModelVersion) -> ModelVersion | None:
    examples = gist_examples(project)
    if not examples:
        run.say(gettext_noop("No gist is confirmed yet, so there is nothing to learn from."))
        return None
    recipe = project.written_recipe
    data = fingerprint([recipe, *(f"{one.text}{one.spans}{one.unsettled}" for one in examples)])
    if data == project.lineage.active.fingerprint:
        run.say(UNCHANGED)
        return None
    model = GistModel.fit(
        examples,
        recipe=recipe,
        base=GistModel.load(starter.path),
        progress=run.progress,
        checkpoints=run.job.checkpoints,
    )
    return add_version(project.lineage, model.save, data, labels=len(examples))


def _train_pairs(run: Run, project: Project, starter: ModelVersion) -> ModelVersion | None:
    if "run" in project.lineage.active.details:
        return _reteach(run, project, starter)
    taught = causal_data(project)
    labels = [f"{one.pair.key}={one.causal}" for one in taught.labelled]
    data = fingerprint(taught.documents + labels)
    if data == project.lineage.active.fingerprint:
        run.say(UNCHANGED)
        return None
    model = CausalModel.fit(
        taught.documents,
        labelled=taught.labelled,
        exclude=taught.exclude,
        base=CausalModel.load(starter.path),
        progress=run.progress,
    )
    if not labels and not model.card.details["rounds"]:
        run.job.results.append(model.card.details["stopped"])
        run.say(gettext_noop("The proposals stay as they are until labels are confirmed."))
        return None
    return add_version(project.lineage, model.save, data, labels=len(labels))


def _reteach(run: Run, project: Project, starter: ModelVersion) -> ModelVersion | None:
    active, labelled = project.lineage.active, causal_labels(project)
    base = CausalModel.load(starter.path)
    model = CausalModel.load(active.path).retaught(labelled, base=base, progress=run.progress)
    if model.card.fingerprint == active.fingerprint:
        run.say(UNCHANGED)
        return None
    return add_version(project.lineage, model.save, labels=len(labelled), run=active.details["run"])
