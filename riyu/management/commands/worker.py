from typing import Any

from django.core.management import CommandError, CommandParser

from annotate.management.site_command import SiteCommand
from annotate.upkeep.upgrade import is_up_to_date
from models_app.jobs.worker import work
from models_app.models import JobQueue


class Command(SiteCommand):
    help = "Run imports, scoring and training."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--queue",
            nargs="+",
            action="extend",
            choices=JobQueue.values,
            help="default: all three",
        )
        parser.add_argument(
            "--supervised", action="store_true", help="stop when standard input is closed"
        )

    def handle(self, *args: Any, queue: list[str], supervised: bool, **options: Any) -> None:
        if not is_up_to_date():
            raise CommandError("The database is not up to date. Run `serve` or `migrate` first.")
        work(sorted(set(queue or JobQueue.values)), supervised=supervised)
