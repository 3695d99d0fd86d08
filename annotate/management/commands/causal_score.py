from typing import Any

from django.core.management import CommandParser

from annotate.management.batches import batches
from annotate.management.file_command import FileCommand
from annotate.management.options import add_model
from annotate.tasks.causal.formats.pairs import read_pairs
from models_app.causal.model import CausalModel, starter


class Command(FileCommand):
    help = "Write a JSON line for each pair of clauses, with the probability that it is causal."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "files", nargs="+", metavar="FILE", help="rows of id, cause, effect and connective"
        )
        add_model(parser)

    def run(self, **options: Any) -> None:
        model = CausalModel.load(options["model"]) if options["model"] else starter()
        scored = 0
        for batch in batches(self.read(read_pairs, options["files"], self.meter.step("Scoring"))):
            probabilities = model.predict([record.pair for record in batch])
            for record, probability in zip(batch, probabilities, strict=True):
                self.emit(id=record.key, probability=probability)
            scored += len(batch)
        self.meter.say(f"Pairs scored: {scored:,}.")
