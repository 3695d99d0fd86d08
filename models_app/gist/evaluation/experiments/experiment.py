"""Runs every system over the seeds, and keeps the table up to date as it goes."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from models_app.gist.evaluation.experiments.data import ExperimentData
from models_app.gist.evaluation.experiments.runs import (
    RunResult,
    read_result,
    run_file,
    train_and_test,
    write_atomically,
)
from models_app.gist.evaluation.experiments.systems import RecipeToTrain, System
from models_app.gist.evaluation.experiments.table import markdown, summarise
from models_app.problems import Problem
from models_app.progress import Progress, silent


def run_experiment(
    systems: Sequence[System],
    seeds: Sequence[int],
    data: ExperimentData,
    folder: Path,
    starting: Callable[[System, int], Progress] = lambda system, seed: silent,
) -> dict[str, Any]:
    """What `table.json` holds. `starting` is called for each run that `folder` lacks.

    A system that cannot be trained here is listed under `not_run`, and the others go on.
    """
    # Naming the files reads every recipe and card, so a slip shows now and not hours in.
    # Seed by seed, so that an experiment that is cut short has every row.
    plan = {
        (system, seed): run_file(system, data, seed, folder)
        for seed in seeds
        for system in systems
        if isinstance(system, RecipeToTrain) or seed == seeds[0]
    }
    runs: dict[System, list[RunResult]] = {system: [] for system in systems}
    failures: dict[System, str] = {}
    (folder / "runs").mkdir(parents=True, exist_ok=True)
    for (system, seed), file in plan.items():
        if run := read_result(file):
            runs[system].append(run)
        elif system not in failures:
            try:
                runs[system].append(
                    train_and_test(system, data, seed, file, starting(system, seed))
                )
            except Problem as problem:
                failures[system] = str(problem)
            _write_tables(summarise(data, runs, failures), folder)
    return _write_tables(summarise(data, runs, failures), folder)


def _write_tables(summary: dict[str, Any], folder: Path) -> dict[str, Any]:
    write_atomically(folder / "table.json", json.dumps(summary, ensure_ascii=False, indent=1))
    write_atomically(folder / "table.md", markdown(summary))
    return summary
