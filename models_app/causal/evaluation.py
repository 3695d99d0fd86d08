"""How well a classifier agrees with labels."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from sklearn.metrics import precision_recall_fscore_support, roc_auc_score
from sklearn.model_selection import StratifiedKFold

from models_app.causal.pairs import Labelled
from models_app.causal.scorers.classifier import PairClassifier, Verdicts
from models_app.progress import Progress

FOLDS = 5
# By (label, answer)
OUTCOMES = {(True, True): "tp", (False, False): "tn", (False, True): "fp", (True, False): "fn"}
MOST_EXAMPLES = 50
_COVERAGES = (1.0, 0.8, 0.6, 0.4, 0.2, 0.1)


def measure_verdicts(verdicts: Verdicts, labelled: Sequence[Labelled]) -> dict[str, Any]:
    """What the study reports of a round. It holds no text."""
    truth, answers = np.array([one.causal for one in labelled]), verdicts.log_odds >= 0
    scores = precision_recall_fscore_support(truth, answers, labels=[True, False], zero_division=0)
    causal, not_causal = (
        dict(zip(("precision", "recall", "f1"), column, strict=True))
        for column in np.transpose(scores[:3]).round(4).tolist()
    )
    both_classes = truth.any() and not truth.all()
    return {
        "pairs": len(labelled),
        "accuracy": _share(truth == answers),
        "auc": round(float(roc_auc_score(truth, verdicts.log_odds)), 4) if both_classes else None,
        "causal": causal,
        "not_causal": not_causal,
        "counts": {
            name: int(np.sum((truth == label) & (answers == answer)))
            for (label, answer), name in OUTCOMES.items()
        },
        "by_confidence": _by_confidence(truth, answers, verdicts.confidence),
        "raw_confidence": not np.allclose(verdicts.confidence, np.abs(verdicts.log_odds)),
    }


def verdicts_by_key(verdicts: Verdicts, labelled: Sequence[Labelled]) -> dict[str, list[float]]:
    """Each pair's log-odds and confidence, so that rounds can be compared pair by pair."""
    rows = np.column_stack([verdicts.log_odds, verdicts.confidence]).tolist()
    return {one.pair.key: row for one, row in zip(labelled, rows, strict=True)}


def sample_outcomes(verdicts: Verdicts, labelled: Sequence[Labelled]) -> dict[str, list[list[Any]]]:
    """For each outcome: cause, connective, effect and confidence, evenly from most to least."""
    found: dict[str, list[list[Any]]] = {name: [] for name in OUTCOMES.values()}
    for at in np.argsort(-verdicts.confidence, kind="stable"):
        pair, confidence = labelled[at].pair, round(float(verdicts.confidence[at]), 2)
        outcome = OUTCOMES[labelled[at].causal, bool(verdicts.log_odds[at] >= 0)]
        found[outcome].append([pair.cause, pair.connective, pair.effect, confidence])
    return {name: rows[:: -(-len(rows) // MOST_EXAMPLES) or 1] for name, rows in found.items()}


def _by_confidence(
    truth: np.ndarray, answers: np.ndarray, confidence: np.ndarray
) -> list[dict[str, float | None]]:
    floors = np.unique(np.quantile(confidence, 1 - np.array(_COVERAGES), method="higher"))
    return [
        {
            "confidence": round(float(floor), 2),
            "coverage": _share(sure := confidence >= floor),
            "covered": int(sure.sum()),
            "called_causal": int((sure & answers).sum()),
            "precision": _share(truth[sure & answers]),
            "accuracy": _share((truth == answers)[sure]),
        }
        for floor in floors
    ]


def _share(flags: np.ndarray) -> float | None:
    return round(float(flags.mean()), 4) if len(flags) else None


def out_of_fold_scores(
    learn: Callable[[Sequence[Labelled]], PairClassifier],
    base: PairClassifier,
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
