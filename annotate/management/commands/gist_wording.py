from typing import Any

from django.core.management import CommandParser

from annotate.management.file_command import FileCommand
from annotate.tasks.gist.formats.highlights import read_highlighted_judgments
from models_app.gist.wording.compose import compose_gist


class Command(FileCommand):
    help = "Write a JSON line for each judgment, with its highlights made into a gist to publish."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="+", metavar="FILE", help="rows with text and spans")

    def run(self, **options: Any) -> None:
        count = 0
        progress = self.meter.step("Wording")
        for row in self.read(read_highlighted_judgments, options["files"], progress):
            gist = compose_gist(row.judgment.text, row.spans)
            self.emit(
                id=row.judgment.key,
                wording=gist.masked_wording,
                names=[name.text for name in gist.names],
                statutes=list(map(str, gist.references.suggested)),
                unsure_statutes=list(map(str, gist.references.unsure)),
                keywords=gist.keywords,
                headline=gist.headline,
            )
            count += 1
        self.meter.say(f"Judgments read: {count:,}.")
