"""The results of an experiment, a row for each system, as JSON and as Markdown."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from statistics import fmean
from typing import Any

import numpy as np

from models_app.gist.evaluation.experiments.data import ExperimentData
from models_app.gist.evaluation.experiments.runs import RunResult
from models_app.gist.evaluation.experiments.systems import RecipeToTrain, System
from models_app.gist.evaluation.measures import ROUGES, paired_difference, pooled_scores

Row = dict[str, Any]

_COLUMNS = (
    *("System", "Judgments", "Seeds", "Dev F1", "Precision", "Recall", "F1 (95%)"),
    *("Against row 1 (95%)", "ROUGE-1 / 2 / L", "Training s (CPU)", "Scoring s (CPU)"),
)


def summarise(
    data: ExperimentData, runs: Mapping[System, Sequence[RunResult]], failures: Mapping[System, str]
) -> dict[str, Any]:
    finished = {system: done for system, done in runs.items() if done}
    first = next(iter(finished.values()), ())
    return {
        "judgments": {"train": len(data.train), "dev": len(data.dev), "test": len(data.test)},
        "rows": [_row(system, done, first) for system, done in finished.items()],
        "not_run": [{**_name(system), "cause": cause} for system, cause in failures.items()],
    }


def markdown(summary: Mapping[str, Any]) -> str:
    lines = [_line(_COLUMNS), "|---" * len(_COLUMNS) + "|"]
    lines += [_line(_cells(row)) for row in summary["rows"]]
    notes = [
        f"- {_label(row)} was trained on {row['seen']} of the test judgments, which flatters it."
        for row in summary["rows"]
        if row["seen"]
    ]
    notes += [f"- {_label(row)} was not run: {row['cause']}" for row in summary["not_run"]]
    return "\n".join([*lines, "", *notes]).rstrip()


def _name(system: System) -> Row:
    base = system.base.name if isinstance(system, RecipeToTrain) and system.base else None
    return {"system": system.name, "base": base}


def _row(system: System, runs: Sequence[RunResult], first: Sequence[RunResult]) -> Row:
    counts = np.array([run.counts for run in runs])
    against = paired_difference(counts, np.array([run.counts for run in first]))
    on_dev = [run.dev_f1 for run in runs if run.dev_f1 is not None]
    return {
        **_name(system),
        "judgments": runs[0].judgments,
        "seeds": [run.seed for run in runs],
        "dev_f1": fmean(on_dev) if on_dev else None,
        **pooled_scores(counts),
        "f1_by_seed": [pooled_scores(one)["f1"] for one in counts],
        "against_first": None if runs is first else asdict(against),
        **{name: fmean(run.rouge[name] for run in runs) for name in ROUGES},
        "seconds": {name: fmean(run.seconds[name] for run in runs) for name in runs[0].seconds},
        "seen": max(run.seen for run in runs),
    }


def _label(row: Row) -> str:
    return f"`{row['system']}`" + (f" on `{row['base']}`" if row["base"] else "")


def _cells(row: Row) -> list[str]:
    against = row["against_first"]
    return [
        _label(row).replace("|", r"\|"),
        f"{row['judgments']:,}",
        str(len(row["seeds"])),
        "" if row["dev_f1"] is None else f"{row['dev_f1']:.3f}",
        f"{row['precision']:.3f}",
        f"{row['recall']:.3f}",
        "{f1:.3f} ({f1_low:.3f}, {f1_high:.3f})".format_map(row),
        "{value:+.3f} ({low:+.3f}, {high:+.3f})".format_map(against) if against else "",
        " / ".join(f"{row[name]:.3f}" for name in ROUGES),
        _time(row["seconds"], "train"),
        _time(row["seconds"], "predict"),
    ]


def _time(seconds: Mapping[str, float], step: str) -> str:
    wall = f"{seconds[step]:,.0f}" if step in seconds else ""
    return wall + (f" ({seconds[f'{step}_cpu']:,.0f})" if f"{step}_cpu" in seconds else "")


def _line(cells: Sequence[str]) -> str:
    return f"| {' | '.join(cells)} |"
