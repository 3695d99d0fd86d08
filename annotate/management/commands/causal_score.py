from typing import Any

from django.core.management import CommandParser

from annotate.management.batches import batches
from annotate.management.file_command import FileCommand
from annotate.management.options import add_meaning, add_model
from annotate.tasks.causal.formats.pairs import read_pairs
from models_app.causal.model import CausalModel, starter_folder
from models_app.causal.pairs import STATED
from models_app.problems import Problem, gettext_noop


class Command(FileCommand):
    help = "Write a JSON line for each pair of clauses, with the probability that it is causal."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "files", nargs="+", metavar="FILE", help="rows of id, cause, effect and connective"
        )
        add_model(parser)
        add_meaning(parser)

    def run(self, **options: Any) -> None:
        if options["model"] and options["meaning"]:
            raise Problem(
                gettext_noop("--meaning chooses a starter, so it cannot go with a folder.")
            )
        folder = options["model"] or starter_folder(options["meaning"] or STATED)
        model = CausalModel.load(folder)
        scored = 0
        for batch in batches(self.read(read_pairs, options["files"], self.meter.step("Scoring"))):
            probabilities = model.predict([record.pair for record in batch])
            for record, probability in zip(batch, probabilities, strict=True):
                self.emit(id=record.key, probability=probability)
            scored += len(batch)
        self.meter.say(f"Pairs scored: {scored:,}.")
