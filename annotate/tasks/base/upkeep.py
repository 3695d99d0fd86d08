"""What a task adds to upgrades and to the workers' tidying. Most need nothing."""

from datetime import datetime
from pathlib import Path


class Upkeep:
    def after_migrating(self) -> None:
        """Fills in whatever a migration or a restored backup leaves to be made again."""

    def tidy(self, now: datetime) -> None:
        """Every worker calls this now and then."""

    def checkpoints_in_use(self) -> list[Path]:
        """Folders that no unfinished job names, and that must stay all the same."""
        return []
