"""One weight for each grammar cue and each hashed term."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path

import numpy as np

from models_app.causal.features.cues import PRIORS
from models_app.causal.features.matrices import (
    WORDING_SIZE,
    WORDING_VERSION,
    cue_matrix,
    wording_matrix,
)
from models_app.causal.pairs import Labelled, Pair
from models_app.causal.recipes import CausalRecipe
from models_app.causal.scorers.regression import fit_regression
from models_app.core.model_files import damaged_file, reading_arrays, write_arrays
from models_app.progress import Progress

WEIGHTS_FILE = "weights.npz"
_BATCH = 2000


@dataclass(frozen=True, eq=False)
class LinearScorer:
    cues: np.ndarray
    wording: np.ndarray
    # The cues that were added after these weights were saved. Their weights are 0.
    lacking: frozenset[str] = frozenset()

    @classmethod
    def blank(cls) -> "LinearScorer":
        return cls(np.zeros(len(PRIORS)), np.zeros(WORDING_SIZE, np.float32))

    def votes(self, pairs: Sequence[Pair]) -> np.ndarray:
        """Two rows of log-odds: by the cues, and by the wording."""
        batches = [pairs[start : start + _BATCH] for start in range(0, len(pairs), _BATCH)]
        by_cues = chain.from_iterable(cue_matrix(some) @ self.cues for some in batches)
        by_wording = chain.from_iterable(wording_matrix(some) @ self.wording for some in batches)
        return np.array([np.fromiter(by_cues, float), np.fromiter(by_wording, float)])

    def leaning_to(self, other: "LinearScorer", share: float) -> "LinearScorer":
        return replace(self, wording=(1 - share) * self.wording + share * other.wording)

    def with_every_cue(self) -> "LinearScorer":
        """To train on from. A model that never used the cues does not begin to."""
        if not self.cues.any():
            return LinearScorer(self.cues, self.wording)
        added = np.array([prior * (name in self.lacking) for name, prior in PRIORS.items()])
        return LinearScorer(self.cues + added, self.wording)

    def write(self, file: Path) -> None:
        known = [name not in self.lacking for name in PRIORS]
        cues = {"cue_names": np.array(list(PRIORS))[known], "cues": self.cues[known]}
        write_arrays(file, {**cues, "wording": self.wording, "wording_version": WORDING_VERSION})


def read_linear(path: Path) -> LinearScorer:
    with reading_arrays(path) as saved:
        cues = dict(zip(saved["cue_names"].tolist(), saved["cues"].tolist(), strict=True))
        lacking = frozenset(PRIORS.keys() - cues.keys())
        cue_weights = np.array([cues.pop(name, 0.0) for name in PRIORS], dtype=float)
        wording = saved["wording"].astype(np.float32)
        version = int(saved["wording_version"])
    fits = version == WORDING_VERSION and wording.shape == (WORDING_SIZE,) and not cues
    if not (fits and np.isfinite(wording).all() and np.isfinite(cue_weights).all()):
        raise damaged_file(path)
    return LinearScorer(cue_weights, wording, lacking)


def train_linear(
    training: Sequence[Labelled],
    development: Sequence[Labelled],
    progress: Progress,
    *,
    recipe: CausalRecipe,
    seed: int,
) -> LinearScorer:
    """Learn the wording weights from self-made labels. The cues keep their priors."""
    weights = fit_regression(
        wording_matrix, training, development, recipe.flexibilities, seed, progress
    )
    wording = (recipe.wording_weight * weights).astype(np.float32)
    return LinearScorer(np.array(list(PRIORS.values())), wording)
