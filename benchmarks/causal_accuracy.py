"""How well causal models agree with people, and with common sense.

    python -m benchmarks.causal_accuracy [MODEL_FOLDER ...]

The starter is the first row. Intervals are the middle 95% of 2,000 resamples of the pairs, and the
last column pairs each row with the last one on the same resamples.
"""

import sys
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy.special import expit
from scipy.stats import rankdata

from models_app.causal.model import CausalModel, starter
from models_app.causal.pairs import Labelled
from tests.models_app.causal.real_pairs import (
    CORPORA,
    data_folder,
    gold_pairs,
    model_labelled,
    set_aside_pairs,
)

RESAMPLES = 2000


def auc(truth: np.ndarray, scores: np.ndarray) -> float:
    yes, no = truth.sum(), (~truth).sum()
    return float((rankdata(scores)[truth].sum() - yes * (yes + 1) / 2) / (yes * no))


def balanced_accuracy(truth: np.ndarray, scores: np.ndarray) -> float:
    return float(np.mean(scores[truth] >= 0) + np.mean(scores[~truth] < 0)) / 2


def calibration_error(truth: np.ndarray, scores: np.ndarray) -> float:
    """Over five bins of equal size, with the two classes weighted alike."""
    weights = np.where(truth, 0.5 / truth.sum(), 0.5 / (~truth).sum())
    misses = weights * (truth - expit(scores))
    return float(sum(abs(some.sum()) for some in np.array_split(misses[np.argsort(scores)], 5)))


def with_interval(value: float, resampled: Sequence[float] | np.ndarray, sign: str = "") -> str:
    low, high = np.quantile(resampled, [0.025, 0.975])
    return f"{value:{sign}.3f} ({low:{sign}.3f}, {high:{sign}.3f})"


def scored(model: CausalModel, labelled: Sequence[Labelled]) -> tuple[np.ndarray, np.ndarray]:
    truth = np.array([one.causal for one in labelled])
    return truth, model.classifier.log_odds([one.pair for one in labelled])


def copa_share(model: CausalModel, rows: Sequence[Labelled]) -> str:
    """Each question is two rows in a row. A tie counts as half."""
    truth, scores = scored(model, rows)
    right = (np.sign(scores[truth] - scores[~truth]) + 1) / 2
    draws = np.random.default_rng(0).choice(right, (RESAMPLES, len(right)))
    return with_interval(right.mean(), draws.mean(axis=1))


def main() -> None:
    folder = data_folder()
    models = {"starter": starter()} | {name: CausalModel.load(Path(name)) for name in sys.argv[1:]}
    kwdlc, copa = gold_pairs(folder, "kwdlc_pairs"), gold_pairs(folder, "copa_ja")
    others = model_labelled(set_aside_pairs(folder, *CORPORA))
    draws = np.random.default_rng(0).integers(len(kwdlc), size=(RESAMPLES, len(kwdlc)))
    found = {name: scored(model, kwdlc) for name, model in models.items()}
    aucs = {name: np.array([auc(y[at], s[at]) for at in draws]) for name, (y, s) in found.items()}
    last = list(models)[-1]
    print("| Model | AUC | Balanced accuracy | Calibration error | Model-labelled | COPA | Gain |")
    print("|---" * 7 + "|")
    for name, (truth, scores) in found.items():
        balanced = [balanced_accuracy(truth[at], scores[at]) for at in draws]
        cells = [
            with_interval(auc(truth, scores), aucs[name]),
            with_interval(balanced_accuracy(truth, scores), balanced),
            f"{calibration_error(truth, scores):.3f}",
            f"{auc(*scored(models[name], others)):.3f}",
            copa_share(models[name], copa),
            with_interval(auc(truth, scores) - auc(*found[last]), aucs[name] - aucs[last], "+"),
        ]
        print(f"| {Path(name).name} | {' | '.join(cells)} |", flush=True)
    for name, labelled in (("KWDLC", kwdlc), ("model-labelled", others)):
        truth = np.array([one.causal for one in labelled])
        cues, wording = starter().classifier.linear.votes([one.pair for one in labelled])
        print(f"{name}: cues alone {auc(truth, cues):.3f}, wording {auc(truth, wording):.3f}")


if __name__ == "__main__":
    main()
