"""Boosted trees over the features of sentences."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from models_app.gist.features.documents import LabelledDocument
from models_app.gist.recipes import TreeRecipe
from models_app.openmp import import_lightgbm
from models_app.progress import Progress

if TYPE_CHECKING:
    from lightgbm import Booster


def train_trees(
    data: Sequence[LabelledDocument],
    rows: np.ndarray,
    start: np.ndarray | None,
    recipe: TreeRecipe,
    seed: int,
    progress: Progress,
    importance: np.ndarray | float = 1.0,
) -> "Booster":
    """`rows` has the sentences of all the judgments, and `start` any log-odds to build on."""
    settled = np.concatenate([judgment.settled for judgment in data])
    # A mistake on a long sentence costs the reader more.
    lengths = np.concatenate([judgment.document.lengths for judgment in data])
    weights = (importance * np.sqrt(lengths))[settled]
    lightgbm = import_lightgbm()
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
        # The sentences of a judgment stand or fall together, so exact splits overfit.
        "extra_trees": True,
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


def tree_log_odds(trees: "Booster", rows: np.ndarray) -> np.ndarray:
    return np.asarray(trees.predict(rows, raw_score=True, num_threads=1))
