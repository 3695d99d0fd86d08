"""The first stage: what the wording of each sentence says when it is read alone."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from scipy import sparse

from models_app.gist.features.documents import LabelledDocument, ParsedDocument
from models_app.gist.features.ngrams import BUCKETS, FEWEST_JUDGMENTS

_RIDGE_ITERATIONS = 20


@dataclass(frozen=True)
class Lexicon:
    """Ridge regressions on the n-grams of a sentence, one for each target."""

    # The hash buckets that were kept, in order, and the share of judgments that had each.
    buckets: np.ndarray
    shares: np.ndarray
    # In whole steps, a size of step for each regression, which keeps the files small.
    weights: np.ndarray
    steps: np.ndarray
    intercepts: np.ndarray

    @classmethod
    def fit(
        cls, data: Sequence[LabelledDocument], targets: Sequence[np.ndarray], penalty: float
    ) -> Self:
        """`targets` has, for each judgment, a row a sentence and a column a regression.

        A regression does not learn from the sentences whose target is NaN.
        """
        counts = np.zeros(BUCKETS)
        for judgment in data:
            counts[judgment.document.ngrams.indices] += 1
        buckets = np.flatnonzero(counts >= min(FEWEST_JUDGMENTS, counts.max()))
        settled = np.concatenate([judgment.settled for judgment in data])
        ngrams = sparse.vstack([judgment.document.ngrams for judgment in data], format="csr")
        wanted = np.concatenate(targets)[settled].astype(np.float32)
        rows = _unit_rows(ngrams[settled][:, buckets], ngrams[settled])
        weights, intercepts = _solve_known(rows, wanted, penalty)
        steps = np.abs(weights).max(axis=0).clip(min=1e-9) / 127
        return cls(
            buckets=buckets.astype(np.int32),
            shares=(counts[buckets] / len(data)).astype(np.float16),
            weights=np.round(weights / steps).astype(np.int8),
            steps=steps,
            intercepts=intercepts,
        )

    def read(self, document: ParsedDocument) -> tuple[np.ndarray, np.ndarray]:
        """A row a sentence: each regression's value, then three measures of stock wording.

        Also the rarity of each n-gram of the document, which is 0 for one that was forgotten.
        """
        ngrams = document.ngrams
        found = self._places[ngrams.indices]
        known = found >= 0
        shares = np.where(known, self.shares[found], 0).astype(np.float32)
        values = np.column_stack(
            [self.weights[found] * known[:, None], ~known, np.log(shares + 0.003), shares > 0.2]
        )
        sums = np.add.reduceat(values, ngrams.indptr[:-1], dtype=float)
        sizes = np.diff(ngrams.indptr)[:, None]
        regressions = sums[:, :-3] * self.steps / np.sqrt(sizes) + self.intercepts
        rarity = known * (1 - np.log(shares + 0.003))
        return np.hstack([regressions, sums[:, -3:] / sizes]), rarity

    @cached_property
    def _places(self) -> np.ndarray:
        places = np.full(BUCKETS, -1, dtype=np.int32)
        places[self.buckets] = np.arange(len(self.buckets))
        return places


def _unit_rows(kept: sparse.csr_array, whole: sparse.csr_array) -> sparse.csr_array:
    return sparse.diags_array(np.diff(whole.indptr).astype(np.float32) ** -0.5) @ kept


def _solve_known(
    rows: sparse.csr_array, targets: np.ndarray, penalty: float
) -> tuple[np.ndarray, np.ndarray]:
    """Neighbouring regressions that learn from the same sentences are solved together."""
    known = ~np.isnan(targets)
    changes = np.flatnonzero((known[:, 1:] != known[:, :-1]).any(axis=0)) + 1
    solved = []
    for group in np.hsplit(targets, changes):
        kept = ~np.isnan(group[:, 0])
        if kept.all() or not kept.any():
            solved.append(solve_ridge(rows, np.nan_to_num(group), penalty))
        else:
            solved.append(solve_ridge(rows[kept], group[kept], penalty))
    weights, intercepts = zip(*solved, strict=True)
    return np.hstack(weights), np.concatenate(intercepts)


def gist_run_targets(labels: np.ndarray) -> np.ndarray:
    """Whether a sentence is gist; starts a run of it; ends one; and comes right after one."""
    before, after = np.r_[False, labels[:-1]], np.r_[labels[1:], False]
    return np.column_stack([labels, labels & ~before, labels & ~after, before & ~labels])


def solve_ridge(
    rows: sparse.csr_array, targets: np.ndarray, penalty: float
) -> tuple[np.ndarray, np.ndarray]:
    """Weights, a column a target, and intercepts. Conjugate gradients solve all targets at once."""
    residual = rows.T @ (targets - targets.mean(axis=0))
    weights, direction = np.zeros_like(residual), residual.copy()
    size = _dots(residual, residual)
    for _ in range(_RIDGE_ITERATIONS):
        fitted = rows @ direction
        change = rows.T @ (fitted - fitted.mean(axis=0)) + np.float32(penalty) * direction
        step = size / _dots(direction, change).clip(min=1e-20)
        weights += step * direction
        residual -= step * change
        before, size = size, _dots(residual, residual)
        direction = residual + size / before.clip(min=1e-20) * direction
    return weights, (targets - rows @ weights).mean(axis=0)


def _dots(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    return np.asarray(np.einsum("ij,ij->j", left, right))
