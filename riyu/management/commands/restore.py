from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from annotate.management.site_command import SiteCommand
from annotate.models import Decision, Project
from annotate.upkeep.restore import restore


class Command(SiteCommand):
    help = "Fill an empty RIYU_HOME, database and storage from a backup."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        restore(file)
        projects, decisions = Project.objects.count(), Decision.objects.count()
        self.stdout.write(f"Restored. Projects: {projects:,}. Decisions: {decisions:,}.")
