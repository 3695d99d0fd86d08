"""Does one part of a long refresh of proposals, on a further worker."""

from annotate.jobs.propose import Refresher
from models_app.jobs.perform import Run


def run(run: Run) -> None:
    project = run.job.lineage.project
    part, parts = run.job.arguments["part"], run.job.arguments["parts"]
    refresher = Refresher(run, project, project.lineage.active)
    own = [key for key in refresher.due_keys() if key % parts == part]
    refresher.refresh(own, run.progress)
    refresher.report()
