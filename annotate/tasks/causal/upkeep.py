from pathlib import Path

from annotate.tasks.base.upkeep import Upkeep
from annotate.tasks.causal.models import BootstrapRun


class CausalUpkeep(Upkeep):
    def checkpoints_in_use(self) -> list[Path]:
        """A bootstrap that waits for people has no job meanwhile."""
        runs = BootstrapRun.objects.select_related("job").defer("rounds", "examples")
        return [run.checkpoints for run in runs if run.unfinished]
