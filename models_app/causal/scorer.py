"""How well a classifier agrees with labels."""

from collections.abc import Callable, Sequence
from typing import Protocol, TypeVar

import numpy as np
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import StratifiedKFold

from models_app.causal.pairs import Labelled, Pair
from models_app.progress import Progress

FOLDS = 5


class Classifier(Protocol):
    def log_odds(self, pairs: Sequence[Pair]) -> np.ndarray: ...


AnyClassifier = TypeVar("AnyClassifier", bound=Classifier)


def accuracy(classifier: Classifier, labelled: Sequence[Labelled]) -> float:
    answers = classifier.log_odds([item.pair for item in labelled]) >= 0
    return round(float(np.mean(answers == [item.causal for item in labelled])), 4)


def out_of_fold_scores(
    learn: Callable[[Sequence[Labelled]], Classifier],
    base: Classifier,
    labelled: Sequence[Labelled],
    seed: int,
    progress: Progress,
) -> dict[str, float]:
    """AUC on labels that `learn` was not given, beside that of `base`. Empty if too few."""
    causal = np.array([item.causal for item in labelled], dtype=bool)
    if min(causal.sum(), (~causal).sum()) < FOLDS:
        return {}
    # Each fold is scored alone: pooling would mix the folds' differing offsets into the ranking.
    aucs = []
    folds = StratifiedKFold(FOLDS, shuffle=True, random_state=seed % 2**32).split(causal, causal)
    for done, (taught, held_out) in enumerate(folds):
        progress(done / FOLDS)
        pairs = [labelled[index].pair for index in held_out]
        models = learn([labelled[index] for index in taught]), base
        aucs.append([roc_auc_score(causal[held_out], model.log_odds(pairs)) for model in models])
    auc, base_auc = np.mean(aucs, axis=0).round(4).tolist()
    return {"auc": auc, "base_auc": base_auc}
