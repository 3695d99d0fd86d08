"""A regression on what a frozen sentence encoder makes of the two clauses."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import ClassVar, Self

import numpy as np
from sklearn.preprocessing import normalize

from models_app.causal.pairs import Labelled, Pair
from models_app.causal.recipes import CausalRecipe
from models_app.causal.scorers.regression import fit_regression
from models_app.core.model_files import reading_arrays, write_arrays
from models_app.neural.vectors import plain, wording_vectors
from models_app.problems import Problem, gettext_noop
from models_app.progress import Progress, part, silent

_FILE = "frozen.npz"
_AT_ONCE = 2000


@dataclass(frozen=True, eq=False)
class FrozenEncoderScorer:
    method: ClassVar[str] = "frozen"
    encoder: str
    weights: np.ndarray

    @classmethod
    def train(
        cls,
        training: Sequence[Labelled],
        development: Sequence[Labelled],
        recipe: CausalRecipe,
        seed: int,
        progress: Progress,
    ) -> Self:
        features = partial(pair_vectors, recipe.encoder)
        # Fills the cache while progress can be reported.
        features([one.pair for one in (*training, *development)], part(progress, 0, 0.8))
        fitting = part(progress, 0.8, 1)
        weights = fit_regression(
            features, training, development, recipe.flexibilities, seed, fitting
        )
        return cls(recipe.encoder, weights)

    def outputs(self, pairs: Sequence[Pair], progress: Progress) -> np.ndarray:
        odds = []
        for start in range(0, len(pairs), _AT_ONCE):
            share = part(progress, start / len(pairs), min((start + _AT_ONCE) / len(pairs), 1))
            rows = pair_vectors(self.encoder, pairs[start : start + _AT_ONCE], share)
            if rows.shape[1] != len(self.weights):
                raise Problem(
                    gettext_noop("%(name)s is not the encoder that this model was trained with."),
                    name=self.encoder,
                )
            odds += (rows @ self.weights).tolist()
        return np.column_stack([np.zeros(len(odds)), odds])

    def write(self, folder: Path) -> None:
        write_arrays(folder / _FILE, {"weights": self.weights})

    @classmethod
    def read(cls, folder: Path, encoder: str) -> Self:
        with reading_arrays(folder / _FILE) as saved:
            return cls(encoder, saved["weights"].astype(float))


def pair_vectors(encoder: str, pairs: Sequence[Pair], progress: Progress = silent) -> np.ndarray:
    clauses = [tokenizable(pair.cause) for pair in pairs] + [
        tokenizable(pair.effect) for pair in pairs
    ]
    means = wording_vectors(encoder, clauses, progress)[:, 1].astype(np.float32)
    cause, effect = np.split(normalize(means), 2)
    # Only the product says how the two bear on each other. Its sum is their cosine.
    both = cause * effect
    cosine, scale = both.sum(axis=1, keepdims=True), np.sqrt(cause.shape[1], dtype=np.float32)
    return np.hstack([cause, effect, scale * both, 3 * cosine, np.ones_like(cosine)])


def tokenizable(clause: str) -> str:
    """As a mined clause would be, and with nothing that a tokenizer refuses."""
    return plain(clause[-1000:]).rstrip("。、!?.").encode(errors="replace").decode()
