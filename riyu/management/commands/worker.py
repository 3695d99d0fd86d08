from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from models_app.jobs.worker import work


class Command(BaseCommand):
    help = "Run imports, scoring and training."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--parent", type=int, metavar="PID", help="stop when this parent ends")

    def handle(self, *args: Any, parent: int | None, **options: Any) -> None:
        migrations = MigrationExecutor(connection)
        if migrations.migration_plan(migrations.loader.graph.leaf_nodes()):
            raise CommandError("The database is not up to date. Run `serve` or `migrate` first.")
        work(parent)
