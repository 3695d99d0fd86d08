"""Trains the next version on the confirmed labels that are not held out."""

from django.db import transaction

from annotate.jobs.compare_versions import held_out
from annotate.jobs.save_version import save_version
from models_app.jobs.perform import Run
from models_app.jobs.queue import start_once
from models_app.models import Job
from models_app.problems import gettext_noop
from models_app.progress import part
from models_app.version_files import is_usable, rebuild_starter_if_damaged

HELD_OUT = gettext_noop("Labels held out to judge versions on: %(count)d.")
# The rest is for the comparison with the version in use.
TRAINING_SHARE = 0.95


def run(run: Run) -> None:
    project = run.job.lineage.project
    # Marked before they are read, so that a label confirmed meanwhile stays new.
    with transaction.atomic():
        project.lock()
        project.new_labels.update(read_by=run.job)
    rebuild_starter_if_damaged(project.lineage.versions.get(number=0))
    held = held_out(project)
    progress = part(run.progress, 0, TRAINING_SHARE)
    if trained := project.task.training.train(run, project, held, progress):
        details = trained.details | {"labels": trained.labels}
        save_version(run, trained.model, trained.fingerprint, **details)
    project.new_labels.filter(read_by=run.job).delete()
    if held:
        run.say(HELD_OUT, count=len(held))
    # Asked for even with no new version, to finish a refresh that was cancelled.
    if (active := project.lineage.active).number and is_usable(active, read_through=False):
        start_once(project.lineage, Job.Task.PROPOSE)
    frozen = project.evaluations.exclude(frozen_at=None)
    if frozen.exclude(scores__version=project.lineage.active).exists():
        start_once(project.lineage, Job.Task.EVALUATE)
