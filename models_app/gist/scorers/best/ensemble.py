"""Trees and nets make unlike mistakes, so the mean of the two beats either."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar, Self

import numpy as np
from scipy.special import logit

from models_app.core.folds import shuffled_folds
from models_app.core.model_files import reading_arrays, reading_json, write_arrays, write_json
from models_app.gist.features.documents import LabelledDocument, ParsedDocument
from models_app.gist.features.featurizer import Featurizer, out_of_fold_features
from models_app.gist.features.lexicon import gist_run_targets
from models_app.gist.recipes import BestRecipe
from models_app.gist.scorers import weight_files
from models_app.gist.scorers.best.net import JudgmentLSTM
from models_app.gist.scorers.best.training import train_net
from models_app.gist.scorers.no_gist import least_evidence, no_gist_penalty
from models_app.gist.scorers.stages import Opinion
from models_app.gist.scorers.trees import train_trees, tree_log_odds
from models_app.neural.devices import choose_device
from models_app.neural.memory import move_to_device
from models_app.progress import Progress, part

if TYPE_CHECKING:
    from lightgbm import Booster

_RECORD = "committee.json"
_WIDEST = 5.0


@dataclass(frozen=True)
class FeatureScale:
    """Puts the trees' features on one scale, as the nets need them."""

    mean: np.ndarray
    spread: np.ndarray

    @classmethod
    def fit(cls, rows: np.ndarray) -> Self:
        values = np.ma.masked_invalid(_squashed(rows))
        return cls(values.mean(axis=0).filled(0), values.std(axis=0).filled(0) + 1e-6)

    def apply(self, rows: np.ndarray) -> np.ndarray:
        """A missing value, such as the neighbour of the last sentence, becomes the mean."""
        scaled = np.nan_to_num((_squashed(rows) - self.mean) / self.spread)
        return scaled.clip(-_WIDEST, _WIDEST).astype(np.float32)


def _squashed(rows: np.ndarray) -> np.ndarray:
    """Counts and distances run to thousands."""
    return np.sign(rows) * np.log1p(np.abs(rows))


@dataclass(frozen=True, eq=False)
class ForestsAndNets:
    family: ClassVar[str] = "best"
    threshold: float
    least_evidence: float
    featurizer: Featurizer
    forests: Sequence["Booster"]
    scale: FeatureScale
    nets: Sequence[JudgmentLSTM]

    @classmethod
    def train(
        cls,
        recipe: BestRecipe,
        data: Sequence[LabelledDocument],
        seed: int,
        progress: Progress,
        checkpoints: Path | None,
    ) -> Self:
        targets = [gist_run_targets(judgment.labels) for judgment in data]
        folds = shuffled_folds(len(data), recipe.folds, seed)
        rows = out_of_fold_features(data, targets, recipe.penalty, folds, part(progress, 0, 0.2))
        stacked = np.vstack(rows)
        scale = FeatureScale.fit(stacked)
        inputs = list(map(scale.apply, rows))
        members = recipe.forests + recipe.nets
        seeds = np.random.default_rng(seed % 2**32).integers(2**31, size=members).tolist()
        forests, nets = [], []
        for at, own_seed in enumerate(seeds):
            share = part(progress, 0.2 + 0.8 * at / members, 0.2 + 0.8 * (at + 1) / members)
            if at < recipe.forests:
                forests.append(train_trees(data, stacked, None, recipe, own_seed, share))
            else:
                checkpoint = checkpoints / f"member-{at}" if checkpoints else None
                nets.append(train_net(data, inputs, recipe, own_seed, share, checkpoint))
        featurizer, least = (
            Featurizer.fit(data, targets, recipe.penalty),
            least_evidence(data, rows),
        )
        return cls(recipe.threshold, least, featurizer, forests, scale, nets)

    def score(self, documents: Sequence[ParsedDocument], progress: Progress) -> list[Opinion]:
        opinions = []
        for done, document in enumerate(documents):
            progress(done / len(documents))
            opinions.append(self._opinion(document))
        return opinions

    def _opinion(self, document: ParsedDocument) -> Opinion:
        rows = self.featurizer.features(document)
        inputs = self.scale.apply(rows)
        routine = no_gist_penalty(document, rows, self.least_evidence)
        by_trees = np.array([tree_log_odds(trees, rows) for trees in self.forests]) - routine
        by_nets = np.array([net.log_odds(inputs) for net in self.nets]) - routine
        votes = np.vstack([by_trees, by_nets]) >= logit(self.threshold)
        return Opinion((by_trees.mean(axis=0) + by_nets.mean(axis=0)) / 2, votes)

    def write(self, folder: Path) -> None:
        weight_files.write_featurizer(folder, 0, self.featurizer)
        write_arrays(folder / "scale.npz", asdict(self.scale))
        for at, net in enumerate(self.nets):
            write_arrays(folder / f"net-{at}.npz", net.arrays())
        record = {
            "features": weight_files.FEATURES_VERSION,
            "threshold": self.threshold,
            "least_evidence": self.least_evidence,
            "forests": [weight_files.write_trees(folder, *one) for one in enumerate(self.forests)],
            "nets": len(self.nets),
        }
        write_json(folder / _RECORD, record)

    @classmethod
    def read(cls, folder: Path) -> Self:
        with reading_json(folder / _RECORD) as record:
            weight_files.require_current_features(record)
            nets = []
            for at in range(record["nets"]):
                with reading_arrays(folder / f"net-{at}.npz") as arrays:
                    nets.append(JudgmentLSTM.restored(**arrays))
            with reading_arrays(folder / "scale.npz") as arrays:
                scale = FeatureScale(**arrays)
            return cls(
                threshold=float(record["threshold"]),
                least_evidence=float(record["least_evidence"]),
                featurizer=weight_files.read_featurizer(folder, 0),
                forests=[
                    weight_files.read_trees(folder, *one) for one in enumerate(record["forests"])
                ],
                scale=scale,
                nets=[move_to_device(net, choose_device()) for net in nets],
            )
