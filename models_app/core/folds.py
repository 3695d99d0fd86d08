"""Folds for cross-validation."""

import numpy as np
from sklearn.model_selection import PredefinedSplit


def shuffled_folds(count: int, folds: int, seed: int) -> PredefinedSplit:
    """Equal folds of `count` items, or one for each item if there are fewer items than folds.

    `KFold` would refuse so few. It also shuffles in another way, under which the seed in a saved
    model's card would no longer rebuild that model.
    """
    return PredefinedSplit(np.random.default_rng(seed % 2**32).permutation(count) % folds)
