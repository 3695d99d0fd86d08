from typing import Any

from django.core.management import CommandParser

from annotate.formats.corpus import read_corpus
from annotate.management.file_command import FileCommand
from models_app.causal.layout import unwrap
from models_app.causal.mine import mine


class Command(FileCommand):
    help = "Write a JSON line for every pair of clauses that から, ので or ため joins."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="+", metavar="FILE", help="Japanese text")

    def run(self, **options: Any) -> None:
        documents = pairs = 0
        for document in self.read(read_corpus, options["files"], self.meter.step("Mining")):
            documents += 1
            for number, found in enumerate(mine(document.text), 1):
                pairs += 1
                pair = found.pair(document.text)
                self.emit(
                    id=f"{document.key}/{number}",
                    source=document.key,
                    sentence=unwrap(document.text[slice(*found.sentence)]),
                    cause=pair.cause,
                    connective=pair.connective,
                    effect=pair.effect,
                )
        self.meter.say(f"Documents read: {documents:,}. Pairs found: {pairs:,}.")
