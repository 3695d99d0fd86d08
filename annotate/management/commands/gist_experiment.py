import argparse
from dataclasses import replace
from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from annotate.management.file_command import FileCommand
from annotate.management.official_gists import read_aligned
from annotate.management.options import seed
from models_app.gist.evaluation.experiments.data import ExperimentData
from models_app.gist.evaluation.experiments.experiment import run_experiment
from models_app.gist.evaluation.experiments.systems import RecipeToTrain, SavedModel, System
from models_app.gist.evaluation.experiments.table import markdown
from models_app.gist.examples import Example
from models_app.gist.law.cases import read_case
from models_app.problems import Problem, gettext_noop
from models_app.progress import Progress


class Command(FileCommand):
    help = "Train and test gist recipes over seeds, and write a table. Run it again to resume."

    def add_arguments(self, parser: CommandParser) -> None:
        def add_list(name: str, metavar: str, about: str, **more: Any) -> None:
            parser.add_argument(
                name, nargs="+", action="extend", default=[], metavar=metavar, help=about, **more
            )

        add_list("--train", "FILE", "judgments with their gists")
        add_list("--dev", "FILE", "judgments that tune, and never train")
        add_list("--test", "FILE", "judgments to report on")
        parser.add_argument(
            "--hold-out", type=count, default=0, metavar="N", help="test on N of --train"
        )
        # One list for both, so that the rows come in the order given.
        add_list("--recipe", "NAME", "such as fast,trees=100", type=RecipeToTrain, dest="systems")
        add_list("--model", "DIR", 'a trained model, or "starter"', type=SavedModel, dest="systems")
        add_list("--seeds", "N", "default: 0", type=seed)
        add_list("--sizes", "N", "numbers of judgments to train on; default: all", type=count)
        parser.add_argument(
            "--base", type=SavedModel, metavar="DIR", help='a model to build on, or "starter"'
        )
        parser.add_argument(
            "--out", type=Path, required=True, metavar="DIR", help="for the runs and the table"
        )

    def run(self, **options: Any) -> None:
        systems = _systems(options)
        train, dev, test = (self.examples(options[name]) for name in ("train", "dev", "test"))
        data = ExperimentData.of(train, dev, test, options["hold_out"])
        self.meter.say(
            f"Judgments: {len(data.train):,} to train on, {len(data.dev):,} to tune on, "
            f"{len(data.test):,} to test on."
        )
        summary = run_experiment(
            systems, options["seeds"] or [0], data, options["out"], self.starting
        )
        for row in summary["not_run"]:
            self.report(
                Problem(
                    gettext_noop("%(place)s: %(cause)s"), place=row["system"], cause=row["cause"]
                )
            )
        self.meter.clear()
        self.stdout.write(markdown(summary))

    def starting(self, system: System, its_seed: int) -> Progress:
        title = system.name
        if isinstance(system, RecipeToTrain):
            size = "all" if system.size is None else system.size
            title += f" on {size} judgments, seed {its_seed}"
        self.meter.say(f"Running {title}.")
        return self.meter.step(title)

    def examples(self, names: list[str]) -> list[Example]:
        return [
            Example(
                text := found.judgment.text,
                found.spans,
                category=read_case(text, found.judgment.given).category,
                gist=found.judgment.gist,
            )
            for found in self.read(read_aligned, names, self.meter.step("Aligning"))
        ]


def count(written: str) -> int:
    if int(written) < 0:
        raise argparse.ArgumentTypeError("cannot be negative")
    return int(written)


def _systems(options: dict[str, Any]) -> list[System]:
    systems: list[System] = []
    for system in options["systems"]:
        if isinstance(system, SavedModel):
            systems.append(system)
        elif not options["train"]:
            raise Problem(gettext_noop("A recipe needs judgments to learn from: give --train."))
        else:
            sizes = options["sizes"] or [None]
            systems += [replace(system, size=size, base=options["base"]) for size in sizes]
    if not systems:
        raise Problem(gettext_noop("Name something to measure, with --recipe or --model."))
    return systems
