"""Follows the import of a demonstration's texts, in the same lane."""

from annotate.actions.projects.add_sample_answers import add_sample_answers
from models_app.jobs.perform import Run
from models_app.problems import gettext_noop

ADDED = gettext_noop("Sample answers added: %(count)d.")


def run(run: Run) -> None:
    counts = run.counts("samples")
    with run.storing_batch():
        counts["answers"] += add_sample_answers(run.job.lineage.project)
    run.say(ADDED, count=counts["answers"])
