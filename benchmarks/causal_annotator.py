"""What labels add: a simulated annotator answers from KWDLC, and the models are thrown away.

    python -m benchmarks.causal_annotator [MODEL_FOLDER]

Five folds, dealt ten times. The annotator labels the other folds 25 at a time, the model is
taught again after each batch, and AUC is the mean over the folds that were held out.
"""

import sys
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy.special import expit
from sklearn.model_selection import RepeatedStratifiedKFold

from benchmarks.causal_accuracy import auc
from models_app.causal.model import CausalModel, starter
from models_app.causal.pairs import Labelled
from models_app.causal.recipes import FAST
from models_app.causal.review_order import uncertain_first
from models_app.causal.scorers.classifier import PairClassifier
from models_app.causal.scorers.teaching import fit_to_labels
from tests.models_app.causal.real_pairs import data_folder, gold_pairs

COUNTS = (0, 50, 100, 200)
BATCH = 25


def course(
    start: PairClassifier, queue: list[Labelled], held_out: Sequence[Labelled], uncertain: bool
) -> list[float]:
    truth, labels, aucs = np.array([one.causal for one in held_out]), [], []
    while len(labels) <= max(COUNTS):
        model = fit_to_labels(start, labels, FAST)
        if len(labels) in COUNTS:
            aucs.append(auc(truth, model.log_odds([one.pair for one in held_out])))
        if uncertain:
            chances = expit(model.log_odds([one.pair for one in queue]))
            costs = uncertain_first(chances, [(one.pair.cause, one.pair.effect) for one in queue])
            queue = [queue[at] for at in np.argsort(costs)]
        labels, queue = labels + queue[:BATCH], queue[BATCH:]
    return aucs


def main() -> None:
    start = (CausalModel.load(Path(sys.argv[1])) if sys.argv[1:] else starter()).classifier
    pairs, chance = gold_pairs(data_folder(), "kwdlc_pairs"), np.random.default_rng(0)
    dealer = RepeatedStratifiedKFold(n_splits=5, n_repeats=10, random_state=0)
    folds = list(dealer.split(pairs, [one.causal for one in pairs]))
    print(f"| Queue | {' | '.join(f'{count} labels' for count in COUNTS)} |")
    print("|---" * (len(COUNTS) + 1) + "|")
    for name, uncertain in (("Most uncertain first", True), ("Random", False)):
        aucs = [
            course(
                start,
                [pairs[at] for at in chance.permutation(rest)],
                [pairs[at] for at in held_out],
                uncertain,
            )
            for rest, held_out in folds
        ]
        print(f"| {name} | {' | '.join(f'{one:.3f}' for one in np.mean(aucs, axis=0))} |")


if __name__ == "__main__":
    main()
