"""One weight for each grammar cue and each hashed term."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from models_app.causal.cues import PRIORS
from models_app.causal.features import WORDING_SIZE, WORDING_VERSION, cue_matrix, wording_matrix
from models_app.causal.pairs import Labelled, Pair
from models_app.causal.recipes import Recipe
from models_app.causal.regression import regress
from models_app.problems import Problem, gettext_noop
from models_app.progress import Progress

WEIGHTS_FILE = "weights.npz"
_BATCH = 2000


@dataclass(frozen=True, eq=False)
class Linear:
    cues: np.ndarray
    wording: np.ndarray

    @classmethod
    def blank(cls) -> "Linear":
        return cls(np.zeros(len(PRIORS)), np.zeros(WORDING_SIZE, np.float32))

    def votes(self, pairs: Sequence[Pair]) -> np.ndarray:
        """Two rows of log-odds: by the cues, and by the wording."""
        batches = [pairs[start : start + _BATCH] for start in range(0, len(pairs), _BATCH)]
        by_cues = chain.from_iterable(cue_matrix(some) @ self.cues for some in batches)
        by_wording = chain.from_iterable(wording_matrix(some) @ self.wording for some in batches)
        return np.array([np.fromiter(by_cues, float), np.fromiter(by_wording, float)])

    def leaning_to(self, other: "Linear", share: float) -> "Linear":
        return Linear(self.cues, (1 - share) * self.wording + share * other.wording)

    def write(self, file: Path) -> None:
        np.savez_compressed(
            file,
            cue_names=np.array(list(PRIORS)),
            cues=self.cues,
            wording=self.wording,
            wording_version=WORDING_VERSION,
        )


def damaged(file: Path) -> Problem:
    return Problem(
        gettext_noop("%(file)s is missing, damaged, or from another version of Riyu."),
        file=str(file),
    )


UNREADABLE = (OSError, EOFError, ValueError, KeyError, TypeError, BadZipFile, zlib.error)


def read_linear(path: Path) -> Linear:
    try:
        with path.open("rb") as file, np.load(file) as saved:
            cues = dict(zip(saved["cue_names"].tolist(), saved["cues"].tolist(), strict=True))
            cue_weights = np.array([cues.pop(name, 0.0) for name in PRIORS], dtype=float)
            wording = saved["wording"].astype(np.float32)
            version = int(saved["wording_version"])
    except UNREADABLE as error:
        raise damaged(path) from error
    fits = version == WORDING_VERSION and wording.shape == (WORDING_SIZE,) and not cues
    if not (fits and np.isfinite(wording).all() and np.isfinite(cue_weights).all()):
        raise damaged(path)
    return Linear(cue_weights, wording)


def train_linear(
    training: Sequence[Labelled],
    development: Sequence[Labelled],
    progress: Progress,
    *,
    recipe: Recipe,
    seed: int,
) -> Linear:
    """Learn the wording weights from self-made labels. The cues keep their priors."""
    weights = regress(wording_matrix, training, development, recipe.flexibilities, seed, progress)
    wording = (recipe.wording_weight * weights).astype(np.float32)
    return Linear(np.array(list(PRIORS.values())), wording)
