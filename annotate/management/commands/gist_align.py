from typing import Any

from django.core.management import CommandParser

from annotate.management.file_command import FileCommand
from annotate.management.official_gists import read_aligned


class Command(FileCommand):
    help = "Write a JSON line for each judgment, with the spans where its official gist is found."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="+", metavar="FILE", help="judgments with their gists")

    def run(self, **options: Any) -> None:
        count = 0
        for found in self.read(read_aligned, options["files"], self.meter.step("Aligning")):
            judgment = found.judgment
            self.emit(id=judgment.key, text=judgment.text, spans=found.spans, gist=judgment.gist)
            count += 1
            if not found.spans:
                self.meter.say(f"{judgment.place}: the gist was not found in the text.")
        self.meter.say(f"Judgments read: {count:,}.")
