"""The classifier of the `fast` recipe: one weight for each grammar cue and each hashed term."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from zipfile import BadZipFile

import numpy as np
from sklearn.linear_model import LogisticRegression

from models_app.causal.cues import PRIORS
from models_app.causal.features import WORDING_SIZE, WORDING_VERSION, cue_matrix, wording_matrix
from models_app.causal.pairs import Labelled, Pair
from models_app.causal.recipes import Recipe
from models_app.problems import Problem, gettext_noop
from models_app.progress import Progress

WEIGHTS_FILE = "weights.npz"
_BATCH = 2000


@dataclass(frozen=True, eq=False)
class Linear:
    cues: np.ndarray
    wording: np.ndarray

    def log_odds(self, pairs: Sequence[Pair]) -> np.ndarray:
        batches = (pairs[start : start + _BATCH] for start in range(0, len(pairs), _BATCH))
        scores = (cue_matrix(at) @ self.cues + wording_matrix(at) @ self.wording for at in batches)
        return np.fromiter(chain.from_iterable(scores), float)

    def leaning_to(self, other: "Linear", share: float) -> "Linear":
        return Linear(self.cues, (1 - share) * self.wording + share * other.wording)

    def write(self, folder: Path) -> None:
        np.savez_compressed(
            folder / WEIGHTS_FILE,
            cue_names=np.array(list(PRIORS)),
            cues=self.cues,
            wording=self.wording,
            wording_version=WORDING_VERSION,
        )


def read_linear(folder: Path) -> Linear:
    damaged = Problem(
        gettext_noop("%(file)s is missing, damaged, or from another version of Riyu."),
        file=str(folder / WEIGHTS_FILE),
    )
    try:
        with (folder / WEIGHTS_FILE).open("rb") as file, np.load(file) as saved:
            cues = dict(zip(saved["cue_names"].tolist(), saved["cues"].tolist(), strict=True))
            cue_weights = np.array([cues.pop(name, 0.0) for name in PRIORS], dtype=float)
            wording = saved["wording"].astype(np.float32)
            version = int(saved["wording_version"])
    except (OSError, EOFError, ValueError, KeyError, TypeError, BadZipFile, zlib.error) as error:
        raise damaged from error
    fits = version == WORDING_VERSION and wording.shape == (WORDING_SIZE,) and not cues
    if not (fits and np.isfinite(wording).all() and np.isfinite(cue_weights).all()):
        raise damaged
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
    (terms, labels), held_out = (
        (wording_matrix([item.pair for item in items]), [item.causal for item in items])
        for items in (training, development)
    )
    fits = []
    for done, flexibility in enumerate(recipe.flexibilities, start=1):
        progress(done / (len(recipe.flexibilities) + 1))
        regression = LogisticRegression(
            C=flexibility,
            solver="liblinear",
            dual=True,
            fit_intercept=False,
            random_state=seed % 2**32,
        )
        fits.append(regression.fit(terms, labels))
    best = max(fits, key=lambda fit: fit.score(*held_out))
    wording = (recipe.wording_weight * best.coef_[0]).astype(np.float32)
    return Linear(np.array(list(PRIORS.values())), wording)
