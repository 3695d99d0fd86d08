"""Learns labels at a cost that does not grow with their number.

The latest labels are fitted anew each time, and cross-validated. Earlier ones are absorbed: they
are fitted once, into the prior that the latest start from.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from zlib import crc32

import numpy as np

from models_app.updates.correction import Correction, CorrectionFitter
from models_app.updates.features import LabelledFeatures

FOLDS = 4
# What a bolder correction must gain in log-likelihood, since a few labels can favour it by chance.
_BOLDNESS_COST = 1.0


@dataclass(frozen=True)
class UpdateRecipe:
    # Factors on the prior's variance, the most cautious first. Cross-validation chooses one.
    flexibilities: tuple[float, ...]
    # A feature must be in this many items to get a weight.
    fewest_items: int
    # With more recent labels than this, the earliest are absorbed, so many at a time.
    most_recent: int
    absorbed_at_once: int

    def count_to_absorb(self, recent: int) -> int:
        surplus = max(recent - self.most_recent, 0)
        return -(-surplus // self.absorbed_at_once) * self.absorbed_at_once


@dataclass(frozen=True)
class FittedUpdate:
    correction: Correction
    flexibility: float
    # For each label, the log-odds by a correction that was fitted without it.
    unseen_log_odds: list[np.ndarray]


def fit_update(
    labelled: Sequence[LabelledFeatures], absorbed: Correction, recipe: UpdateRecipe
) -> FittedUpdate:
    fitter = CorrectionFitter(labelled, absorbed, recipe.fewest_items)
    # A label keeps its fold, so that two versions' scores differ by what they learnt, not by luck.
    folds = np.array([crc32(one.name.encode()) % FOLDS for one in labelled])
    best, least = (recipe.flexibilities[0], []), np.inf
    for flexibility in recipe.flexibilities:
        unseen = fitter.out_of_fold(folds, flexibility)
        odds = np.concatenate(unseen)
        loss = fitter.weights @ (np.logaddexp(0, odds) - fitter.truth * odds)
        if loss > least - _BOLDNESS_COST * len(odds) / len(labelled):
            break
        best, least = (flexibility, unseen), loss
    return FittedUpdate(fitter.fit(best[0]), *best)


def absorb(
    labelled: Sequence[LabelledFeatures],
    absorbed: Correction,
    recipe: UpdateRecipe,
    flexibility: float,
) -> Correction:
    return CorrectionFitter(labelled, absorbed, recipe.fewest_items).fit(flexibility)
