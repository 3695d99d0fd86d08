"""A logistic regression that is added to a base model's log-odds.

Its prior says that the base is right, so a few odd labels move little, and many take over. What
it has learnt can serve as the prior for further labels, which then need none of the earlier ones.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Self

import numpy as np
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import expit

from models_app.core.model_files import damaged_file, reading_arrays, write_arrays
from models_app.updates.features import ItemFeatures, LabelledFeatures

_ITERATIONS = 25
# So that the file, and the time to write it, stop growing with the project.
_MOST_COLUMNS = 150_000


@dataclass(frozen=True, eq=False)
class Correction:
    # The features that have a weight, in order, and how firmly labels have fixed each weight.
    columns: np.ndarray = field(default_factory=partial(np.zeros, 0, np.int32))
    weights: np.ndarray = field(default_factory=partial(np.zeros, 0, np.float32))
    precisions: np.ndarray = field(default_factory=partial(np.zeros, 0, np.float32))

    def log_odds(self, features: ItemFeatures) -> np.ndarray:
        by_row = _only_columns(features.rows, self.columns) @ self.weights
        return np.asarray(features.log_odds + features.mixing @ by_row)

    def write(self, file: Path) -> None:
        write_arrays(file, vars(self))

    @classmethod
    def read(cls, file: Path) -> Self:
        with reading_arrays(file) as saved:
            columns, weights, precisions = saved["columns"], saved["weights"], saved["precisions"]
        fits = columns.ndim == 1 and columns.shape == weights.shape == precisions.shape
        if not (fits and np.isfinite(weights).all() and (precisions >= 0).all()):
            raise damaged_file(file)
        return cls(columns, weights, precisions)


class CorrectionFitter:
    """Some labels as one matrix, ready to be fitted several times with different ones left out."""

    def __init__(
        self, labelled: Sequence[LabelledFeatures], prior: Correction, fewest_items: int
    ) -> None:
        """A feature that is in fewer than `fewest_items` items, such as a name, gets no weight."""
        features = [one.features for one in labelled]
        counts = np.zeros(features[0].rows.shape[1], np.int32)
        for one in features:
            counts[one.rows.indices] += 1
        counts[prior.columns] *= fewest_items  # These have a weight already.
        self.prior, self.columns = prior, np.flatnonzero(counts >= fewest_items).astype(np.int32)
        places = np.full(len(counts), -1, np.int32)
        places[self.columns] = np.arange(len(self.columns))
        stacked = sparse.vstack([one.rows for one in features], format="csr")
        self.rows = _renumbered(stacked, places[stacked.indices], len(self.columns))
        self.mixing = _along_diagonal([one.mixing for one in features])
        taught = np.concatenate([_rows_taught_by(one) for one in labelled])
        self.teaching = sparse.csr_array(self.mixing.multiply(taught))
        self.offsets = np.concatenate([one.log_odds for one in features])
        self.truth = np.concatenate([one.truth for one in labelled])
        self.owners = np.repeat(np.arange(len(features)), [len(one.sizes) for one in features])
        self.weights = np.concatenate([_unit_weights(one) for one in labelled])
        self.is_reused = places[prior.columns] >= 0
        self.centre, self.firmness = np.zeros((2, len(self.columns)))
        self.centre[places[prior.columns][self.is_reused]] = prior.weights[self.is_reused]
        self.firmness[places[prior.columns][self.is_reused]] = prior.precisions[self.is_reused]

    def out_of_fold(self, folds: np.ndarray, flexibility: float) -> list[np.ndarray]:
        """Each item's log-odds by a correction that was fitted without the item's fold."""
        of_unit, odds = folds[self.owners], self.offsets.copy()
        for fold in np.unique(folds):
            weights = self._solve(self.weights * (of_unit != fold), flexibility)
            odds += (of_unit == fold) * (self.mixing @ (self.rows @ weights))
        return np.split(odds, np.flatnonzero(np.diff(self.owners)) + 1)

    def fit(self, flexibility: float) -> Correction:
        weights = self._solve(self.weights, flexibility)
        precisions = self.firmness + self._curvature(weights, self.weights)
        prior, untouched = self.prior, ~self.is_reused
        columns = np.r_[self.columns, prior.columns[untouched]]
        weights = np.r_[weights, prior.weights[untouched]].astype(np.float32)
        precisions = np.r_[precisions, prior.precisions[untouched]].astype(np.float32)
        kept = np.argsort(-np.abs(weights), kind="stable")[:_MOST_COLUMNS]
        kept = kept[np.argsort(columns[kept])]
        return Correction(columns[kept], weights[kept], precisions[kept])

    def _solve(self, unit_weights: np.ndarray, flexibility: float) -> np.ndarray:
        if not len(self.columns):
            return self.centre.astype(np.float32)
        stiffness = 1 / flexibility + self.firmness
        # In these units every weight is about as hard to move, so few iterations are needed.
        scale = (stiffness + self._curvature(self.centre, unit_weights)) ** -0.5

        def loss_and_gradient(steps: np.ndarray) -> tuple[float, np.ndarray]:
            move = scale * steps
            odds = self._taught_log_odds(self.centre + move)
            loss = unit_weights @ (np.logaddexp(0, odds) - self.truth * odds)
            by_row = self.teaching.T @ (unit_weights * (expit(odds) - self.truth))
            gradient = self.rows.T @ by_row.astype(np.float32) + stiffness * move
            return loss + stiffness @ move**2 / 2, scale * gradient

        options = {"maxiter": _ITERATIONS, "maxcor": 5, "ftol": 1e-4}
        start = np.zeros(len(scale))
        found = minimize(loss_and_gradient, start, jac=True, method="L-BFGS-B", options=options)
        return np.asarray(self.centre + scale * found.x, np.float32)

    def _taught_log_odds(self, weights: np.ndarray) -> np.ndarray:
        return np.asarray(self.offsets + self.teaching @ (self.rows @ weights.astype(np.float32)))

    def _curvature(self, weights: np.ndarray, unit_weights: np.ndarray) -> np.ndarray:
        chances = expit(self._taught_log_odds(weights))
        by_row = self.teaching.power(2).T @ (unit_weights * chances * (1 - chances))
        return np.asarray(self.rows.power(2).T @ by_row.astype(np.float32))


def _unit_weights(labelled: LabelledFeatures) -> np.ndarray:
    """A mistake on a long sentence costs the reader more."""
    roots = np.sqrt(labelled.features.sizes)
    return np.asarray(labelled.settled * roots / roots.mean())


def _rows_taught_by(labelled: LabelledFeatures) -> np.ndarray:
    """An item with no yes in it says what kind of item has none, and nothing of good units."""
    taught, whole = np.ones(labelled.features.rows.shape[0]), labelled.features.whole_item_rows
    if whole and not labelled.truth.any():
        taught[:-whole] = 0
    return taught


def _only_columns(rows: sparse.csr_array, columns: np.ndarray) -> sparse.csr_array:
    places = np.searchsorted(columns, rows.indices)
    is_known = np.concatenate([columns, [-1]])[places] == rows.indices
    return _renumbered(rows, np.where(is_known, places, -1), len(columns))


def _along_diagonal(blocks: Sequence[sparse.csr_array]) -> sparse.csr_array:
    """As `sparse.block_diag`, which converts each block and is slow with hundreds of small ones."""
    firsts = np.cumsum([0, *(block.shape[1] for block in blocks)])
    columns = [block.indices + first for block, first in zip(blocks, firsts, strict=False)]
    ends = np.cumsum(np.concatenate([[0], *(np.diff(block.indptr) for block in blocks)]))
    parts = np.concatenate([block.data for block in blocks]), np.concatenate(columns), ends
    return sparse.csr_array(parts, shape=(len(ends) - 1, firsts[-1]))


def _renumbered(rows: sparse.csr_array, places: np.ndarray, width: int) -> sparse.csr_array:
    """`places` has the new column of each stored value, or -1 to drop it."""
    kept = places >= 0
    starts = np.r_[0, np.cumsum(kept)][rows.indptr].astype(np.int32)
    return sparse.csr_array((rows.data[kept], places[kept], starts), shape=(rows.shape[0], width))
