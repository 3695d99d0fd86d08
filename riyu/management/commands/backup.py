from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from annotate.management.site_command import SiteCommand
from annotate.upkeep.backup import back_up


class Command(SiteCommand):
    help = "Write the database and the models to one archive. People can go on working."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if not file.parent.is_dir():
            raise CommandError(f"There is no folder {file.parent}.")
        back_up(file)
        self.stdout.write(f"Backed up to {file} ({file.stat().st_size / 10**6:,.1f} MB).")
