import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from annotate.management.file_command import FileCommand
from annotate.management.meter import Meter
from annotate.management.options import (
    add_meaning,
    add_training,
    checkpoints_beside,
    require_writable,
)
from annotate.tasks.causal.formats.corpus import read_corpus
from annotate.tasks.causal.formats.pairs import read_labelled_pairs
from models_app.causal.bootstrap.journal import Journal, Round
from models_app.causal.bootstrap.rounds import BootstrapObserver
from models_app.causal.model import CausalModel, starter
from models_app.causal.pairs import STATED, Labelled
from models_app.causal.recipes import RECIPES, recipe_named
from models_app.digests import exact_digest
from models_app.neural.pretrained import identity
from models_app.problems import Problem, gettext_noop, spell_out


class Command(FileCommand):
    help = "Mine Japanese text, bootstrap a causal model on it, and save the model."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("corpus", nargs="*", metavar="CORPUS", help="Japanese text")
        add_training(parser, RECIPES)
        add_meaning(parser)
        parser.add_argument(
            "--evaluation",
            action="append",
            default=[],
            metavar="FILE",
            help="labelled pairs to score each round on; they never train, and choose nothing",
        )
        parser.add_argument(
            "--labels",
            action="append",
            default=[],
            metavar="FILE",
            help="rows of cause, connective, effect and causal (true or false); may be repeated",
        )

    def run(self, **options: Any) -> None:
        recipe, out = recipe_named(options["recipe"]), options["out"].resolve()
        require_writable(options["out"])
        base = _base(options["base"], options["meaning"])
        labelled, evaluation = (self.labelled(options[name]) for name in ("labels", "evaluation"))
        # The corpus is streamed, so only its files know how far the mining has come.
        documents = self.read(read_corpus, options["corpus"], self.meter.step("Mining"))
        first = next(documents, None)
        if not first and not labelled:
            raise Problem(
                gettext_noop("There is nothing to train on: give a corpus, or --labels and --base.")
            )
        checkpoints = checkpoints_beside(out)
        files = [Path(name) for name in options["corpus"] if Path(name).exists()]
        inputs = [(str(one.resolve()), one.stat().st_size, one.stat().st_mtime_ns) for one in files]
        run = recipe, options["seed"], inputs, labelled, evaluation, base and base.card.fingerprint
        own = checkpoints / exact_digest(ascii((run, identity(recipe.encoder))))
        mined = own.exists()
        if mined:
            self.meter.say(f"Resuming from {checkpoints}.")

        def texts() -> Iterator[str]:
            nonlocal mined
            yield from (document.text for document in chain([first] if first else [], documents))
            mined = True

        training = self.meter.step("Training")
        try:
            model = CausalModel.fit(
                texts(),
                recipe=recipe,
                labelled=labelled,
                base=base,
                seed=options["seed"],
                progress=lambda share_done: training(share_done) if mined else None,
                evaluation=evaluation,
                checkpoints=own,
                observer=Narrator(self.meter),
            )
        except Problem:
            if not Journal(own).has_round(0):
                shutil.rmtree(checkpoints, ignore_errors=True)
            raise
        model.save(out)
        shutil.rmtree(checkpoints, ignore_errors=True)
        self.meter.say(spell_out(model.card.stopped))
        self.meter.say(f"Saved the model in {options['out']}.")
        self.emit(**model.card.as_json())

    def labelled(self, names: list[str]) -> list[Labelled]:
        records = self.read(read_labelled_pairs, names)
        return [Labelled(record.pair, bool(record.causal)) for record in records]


@dataclass
class Narrator(BootstrapObserver):
    meter: Meter

    def finished(self, done: Round) -> None:
        line = (
            "Round {round}: {training_size:,} examples, validation accuracy {validation_accuracy}"
        )
        scores = done.report.get("evaluation")
        more = "; evaluation accuracy {accuracy}, AUC {auc}".format_map(scores) if scores else ""
        self.meter.say(f"{line.format_map(done.report)}{more}.")


def _base(name: str | None, meaning: str | None) -> CausalModel | None:
    if name == "starter":
        return starter(meaning or STATED)
    if meaning:
        raise Problem(gettext_noop("--meaning chooses a starter, so it needs --base starter."))
    return CausalModel.load(Path(name)) if name else None
