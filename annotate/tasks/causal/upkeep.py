from pathlib import Path

from annotate.models import Project
from annotate.tasks.base.upkeep import Upkeep
from annotate.tasks.causal.database.file_pairs import unfiled_pairs
from annotate.tasks.causal.models import BootstrapRun
from annotate.tasks.causal.task import CausalTask
from models_app.jobs.queue import start_once
from models_app.models import Job


class CausalUpkeep(Upkeep):
    def after_migrating(self) -> None:
        for project in Project.objects.filter(kind=CausalTask.kind):
            if unfiled_pairs(project).exists():
                start_once(project.lineage, Job.Task.FILE_EVENTS)

    def checkpoints_in_use(self) -> list[Path]:
        """A bootstrap that waits for people has no job meanwhile."""
        runs = BootstrapRun.objects.select_related("job").defer("rounds", "examples")
        return [run.checkpoints for run in runs if run.unfinished]
