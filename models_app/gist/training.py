"""Trains one layer: regressions on wording, then boosted trees on those and their context."""

from collections import Counter
from collections.abc import Sequence

import lightgbm
import numpy as np
from scipy.special import expit

from models_app.gist.documents import Labelled
from models_app.gist.layers import ERROR_COLUMN, ERROR_SCALE, Layer, features
from models_app.gist.lexicon import Lexicon, run_targets
from models_app.gist.recipes import Recipe
from models_app.gist.stages import Stage, consult
from models_app.gist.trust import trust_by_kind
from models_app.progress import Progress, part


def train_layer(
    data: Sequence[Labelled], base: Sequence[Stage], recipe: Recipe, seed: int, progress: Progress
) -> Layer:
    """The layer that best corrects `base` on the data; with no base, a model in itself."""
    opinions = consult(base, [judgment.document for judgment in data], part(progress, 0, 0.1))
    below = [opinions[at].log_odds if base else None for at in range(len(data))]
    targets = [_targets(judgment, odds) for judgment, odds in zip(data, below, strict=True)]
    lexicon = Lexicon.fit(data, targets, recipe.penalty)
    readings = _unseen_readings(data, targets, lexicon, recipe, seed, part(progress, 0.1, 0.6))
    rows, starts = [], []
    for judgment, reading, odds in zip(data, readings, below, strict=True):
        rows.append(features(judgment.document, reading, odds))
        if odds is not None:
            starts.append(odds + ERROR_SCALE * reading[:, ERROR_COLUMN])
    start = np.concatenate(starts) if base else None
    trees = _boost(data, np.vstack(rows), start, recipe, seed, part(progress, 0.65, 1))
    taught = Counter(judgment.document.kind for judgment in data)
    return Layer(lexicon, trees, dict(taught), trust_by_kind(taught, base, recipe.most_trust))


def deal(count: int, folds: int, seed: int) -> list[int]:
    """A fold for each of `count` judgments, at random and in equal shares."""
    return (np.random.default_rng(seed % 2**32).permutation(count) % folds).tolist()


def _targets(judgment: Labelled, below: np.ndarray | None) -> np.ndarray:
    runs = run_targets(judgment.labels)
    return runs if below is None else np.column_stack([runs, judgment.labels - expit(below)])


def _unseen_readings(
    data: Sequence[Labelled],
    targets: Sequence[np.ndarray],
    whole: Lexicon,
    recipe: Recipe,
    seed: int,
    progress: Progress,
) -> list[np.ndarray]:
    """Each judgment as read by a lexicon that never saw it, which is how new ones will be read."""
    if len(data) == 1:
        return [whole.read(data[0].document)]
    folds = deal(len(data), recipe.folds, seed)
    readings: dict[int, np.ndarray] = {}
    for fold in sorted(set(folds)):
        progress(fold / recipe.folds)
        rest = [index for index, dealt in enumerate(folds) if dealt != fold]
        lexicon = Lexicon.fit([data[i] for i in rest], [targets[i] for i in rest], recipe.penalty)
        readings |= {i: lexicon.read(data[i].document) for i, at in enumerate(folds) if at == fold}
    return [readings[index] for index in range(len(data))]


def _boost(
    data: Sequence[Labelled],
    rows: np.ndarray,
    start: np.ndarray | None,
    recipe: Recipe,
    seed: int,
    progress: Progress,
) -> lightgbm.Booster:
    settled = np.concatenate([judgment.settled for judgment in data])
    # A mistake on a long sentence costs the reader more.
    weights = np.sqrt(np.concatenate([judgment.document.lengths for judgment in data])[settled])
    dataset = lightgbm.Dataset(
        rows[settled],
        np.concatenate([judgment.labels for judgment in data])[settled],
        weight=weights / weights.mean(),
        init_score=None if start is None else start[settled],
    )
    settings = {
        "objective": "binary",
        "num_leaves": recipe.leaves,
        "learning_rate": recipe.learning_rate,
        "min_data_in_leaf": recipe.smallest_leaf,
        "feature_fraction": recipe.feature_share,
        "lambda_l2": 10,
        "max_bin": 63,
        "seed": seed % 2**31,
        # One thread gives the same trees everywhere, and leaves the web server its share.
        "num_threads": 1,
        "deterministic": True,
        "force_col_wise": True,
        "feature_pre_filter": False,
        "verbosity": -1,
    }
    return lightgbm.train(
        settings,
        dataset,
        recipe.trees,
        callbacks=[lambda state: progress(state.iteration / recipe.trees)],
    )
