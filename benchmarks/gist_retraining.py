"""What retraining on top of the starter does to F1, on judgments that neither has seen.

    python -m benchmarks.gist_retraining [--seeds N]

Each seed draws other judgments. Exits with 1 if up to ten labels ever cost more than 0.01 on
supreme_dev.
"""

import argparse
import math
import random
import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import mean

from benchmarks.gist_sets import interpretations
from models_app.gist.model import GistModel, starter
from tests.models_app.gist.real_judgments import Judgment, read_set, score_model


@dataclass(frozen=True)
class Trial:
    name: str
    count: int
    pool: Sequence[Judgment]
    measured_name: str
    measured: Sequence[Judgment]
    least_change: float = -math.inf


def trials() -> list[Trial]:
    train, dev, test = (read_set(f"supreme_{part}") for part in ("train", "dev", "test"))
    _, unseen = interpretations()
    others, pool = unseen[:100], unseen[100:]
    emptied = [replace(judgment, gist="") for judgment in test]
    return [
        Trial("supreme_test", 1, test, "supreme_dev", dev, -0.01),
        Trial("supreme_test", 10, test, "supreme_dev", dev, -0.01),
        Trial("supreme_train", 10, train, "supreme_dev", dev, -0.01),
        Trial('supreme_test, wrongly "no gist"', 10, emptied, "supreme_dev", dev, -0.01),
        Trial("interpretations", 10, pool, "supreme_dev", dev, -0.01),
        Trial("supreme_test", 100, test, "supreme_dev", dev),
        Trial("interpretations", 100, pool, "supreme_dev", dev),
        Trial("interpretations", 10, pool, "100 other interpretations", others),
        Trial("interpretations", 100, pool, "100 other interpretations", others),
    ]


def retrained_f1(trial: Trial, seed: int) -> float:
    drawn = random.Random(seed).sample(trial.pool, trial.count)
    # A development set spares the cross-validation, and changes nothing in the model.
    dev = [trial.measured[0].example]
    examples = [judgment.example for judgment in drawn]
    model = GistModel.fit(examples, dev=dev, base=starter(), seed=seed)
    return score_model(model, trial.measured)["f1"]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=5)
    seeds = range(parser.parse_args().seeds)
    print("| Labels | From | Measured on | Starter's F1 | Mean change | Worst change |")
    print("|---" * 6 + "|")
    met = True
    for trial in trials():
        before = score_model(starter(), trial.measured)["f1"]
        changes = [retrained_f1(trial, seed) - before for seed in seeds]
        met &= min(changes) >= trial.least_change
        print(
            f"| {trial.count} | {trial.name} | {trial.measured_name} | {before:.3f} "
            f"| {mean(changes):+.3f} | {min(changes):+.3f} |",
            flush=True,
        )
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
