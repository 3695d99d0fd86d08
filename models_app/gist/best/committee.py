"""Trees and nets make unlike mistakes, so the mean of the two kinds beats either."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar, Self

import numpy as np
from lightgbm import Booster
from scipy.special import logit

from models_app.gist import files
from models_app.gist.best.inputs import Scale
from models_app.gist.best.learning import train_net
from models_app.gist.best.net import Net
from models_app.gist.documents import Document, Labelled
from models_app.gist.lexicon import run_targets
from models_app.gist.reader import Reader, deal, unseen_features
from models_app.gist.recipes import BestRecipe
from models_app.gist.routine import doubt, least_evidence
from models_app.gist.stages import Opinion
from models_app.gist.trees import boost, log_odds_by
from models_app.neural.devices import choose_device
from models_app.neural.memory import move_to_device
from models_app.progress import Progress, part

_RECORD = "committee.json"


@dataclass(frozen=True, eq=False)
class Committee:
    family: ClassVar[str] = "best"
    threshold: float
    least_evidence: float
    reader: Reader
    forests: Sequence[Booster]
    scale: Scale
    nets: Sequence[Net]

    @classmethod
    def train(
        cls,
        recipe: BestRecipe,
        data: Sequence[Labelled],
        seed: int,
        progress: Progress,
        checkpoints: Path | None,
    ) -> Self:
        targets = [run_targets(judgment.labels) for judgment in data]
        folds = deal(len(data), recipe.folds, seed)
        rows = unseen_features(data, targets, recipe.penalty, folds, part(progress, 0, 0.2))
        stacked = np.vstack(rows)
        scale = Scale.fit(stacked)
        inputs = list(map(scale.apply, rows))
        members = recipe.forests + recipe.nets
        seeds = np.random.default_rng(seed % 2**32).integers(2**31, size=members).tolist()
        forests, nets = [], []
        for at, own_seed in enumerate(seeds):
            share = part(progress, 0.2 + 0.8 * at / members, 0.2 + 0.8 * (at + 1) / members)
            if at < recipe.forests:
                forests.append(boost(data, stacked, None, recipe, own_seed, share))
            else:
                checkpoint = checkpoints / f"member-{at}" if checkpoints else None
                nets.append(train_net(data, inputs, recipe, own_seed, share, checkpoint))
        reader, least = Reader.fit(data, targets, recipe.penalty), least_evidence(data, rows)
        return cls(recipe.threshold, least, reader, forests, scale, nets)

    def poll(self, documents: Sequence[Document], progress: Progress) -> list[Opinion]:
        opinions = []
        for done, document in enumerate(documents):
            progress(done / len(documents))
            opinions.append(self._opinion(document))
        return opinions

    def _opinion(self, document: Document) -> Opinion:
        rows = self.reader.features(document)
        inputs = self.scale.apply(rows)
        routine = doubt(document, rows, self.least_evidence)
        by_trees = np.array([log_odds_by(trees, rows) for trees in self.forests]) - routine
        by_nets = np.array([net.log_odds(inputs) for net in self.nets]) - routine
        votes = np.vstack([by_trees, by_nets]) >= logit(self.threshold)
        return Opinion((by_trees.mean(axis=0) + by_nets.mean(axis=0)) / 2, votes)

    def write(self, folder: Path) -> None:
        files.write_reader(folder, 0, self.reader)
        files.write_arrays(folder / "scale.npz", self.scale)
        for at, net in enumerate(self.nets):
            np.savez(folder / f"net-{at}.npz", allow_pickle=False, **net.arrays())
        record = {
            "features": files.FEATURES_VERSION,
            "threshold": self.threshold,
            "least_evidence": self.least_evidence,
            "forests": [files.write_trees(folder, *one) for one in enumerate(self.forests)],
            "nets": len(self.nets),
        }
        (folder / _RECORD).write_text(json.dumps(record, indent=1) + "\n", encoding="utf-8")

    @classmethod
    def read(cls, folder: Path) -> Self:
        with files.reading(folder / _RECORD):
            record = json.loads((folder / _RECORD).read_text(encoding="utf-8"))
            files.require_current(record)
            paths = (folder / f"net-{at}.npz" for at in range(record["nets"]))
            nets = [files.read_arrays(path, Net.restored) for path in paths]
            return cls(
                threshold=float(record["threshold"]),
                least_evidence=float(record["least_evidence"]),
                reader=files.read_reader(folder, 0),
                forests=[files.read_trees(folder, *one) for one in enumerate(record["forests"])],
                scale=files.read_arrays(folder / "scale.npz", Scale),
                nets=[move_to_device(net, choose_device()) for net in nets],
            )
