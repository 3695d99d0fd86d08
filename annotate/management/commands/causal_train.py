from collections.abc import Iterator
from dataclasses import asdict
from itertools import chain
from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from annotate.formats.corpus import read_corpus
from annotate.formats.pairs import read_labelled_pairs
from annotate.management.file_command import FileCommand
from annotate.management.options import add_training, require_writable
from models_app.causal.model import CausalModel, starter
from models_app.causal.pairs import Labelled
from models_app.causal.recipes import RECIPES
from models_app.problems import Problem, gettext_noop, spell_out


class Command(FileCommand):
    help = "Mine Japanese text, bootstrap a causal model on it, and save the model."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("corpus", nargs="*", metavar="CORPUS", help="Japanese text")
        add_training(parser, RECIPES)
        parser.add_argument(
            "--labels",
            action="append",
            default=[],
            metavar="FILE",
            help="rows of cause, connective, effect and causal (true or false); may be repeated",
        )

    def run(self, **options: Any) -> None:
        require_writable(options["out"])
        base = _base(options["base"])
        labelled = [
            Labelled(record.pair, bool(record.causal))
            for record in self.read(read_labelled_pairs, options["labels"])
        ]
        # The corpus is streamed, so only its files know how far the mining has come.
        documents = self.read(read_corpus, options["corpus"], self.meter.step("Mining"))
        first = next(documents, None)
        if not first and not labelled:
            raise Problem(
                gettext_noop("There is nothing to train on: give a corpus, or --labels and --base.")
            )
        mined = False

        def texts() -> Iterator[str]:
            nonlocal mined
            yield from (document.text for document in chain([first] if first else [], documents))
            mined = True

        training = self.meter.step("Training")
        model = CausalModel.fit(
            texts(),
            recipe=options["recipe"],
            labelled=labelled,
            base=base,
            seed=options["seed"],
            progress=lambda share_done: training(share_done) if mined else None,
        )
        model.save(options["out"].resolve())
        self.meter.say(spell_out(model.card.details["stopped"]))
        self.meter.say(f"Saved the model in {options['out']}.")
        self.emit(**asdict(model.card))


def _base(name: str | None) -> CausalModel | None:
    if name is None:
        return None
    return starter() if name == "starter" else CausalModel.load(Path(name))
