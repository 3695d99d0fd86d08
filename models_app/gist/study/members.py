"""One trained classifier, classical or neural. Only the nets import torch."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from models_app.gist.study import classical
from models_app.gist.study.settings import CLASSICAL, PublishedRecipe
from models_app.gist.study.table import UnitTable, WeightedUnits
from models_app.gist.study.terms import Arrays
from models_app.progress import Progress


@dataclass(frozen=True, eq=False)
class EnsembleMember:
    classifier: str
    fitted: Arrays

    @classmethod
    def train(
        cls,
        classifier: str,
        lesson: WeightedUnits,
        watched: WeightedUnits | None,
        recipe: PublishedRecipe,
        seed: int,
        progress: Progress,
        checkpoint: Path | None,
    ) -> Self:
        if classifier in CLASSICAL:
            return cls(classifier, classical.fit(classifier, lesson, recipe, seed, progress))
        from models_app.gist.study import net_training

        return cls(
            classifier,
            net_training.fit(classifier, lesson, watched, recipe, seed, progress, checkpoint),
        )

    def probabilities(self, table: UnitTable, recipe: PublishedRecipe) -> np.ndarray:
        if self.classifier in CLASSICAL:
            return classical.probabilities(self.classifier, self.fitted, table)
        from models_app.gist.study import net_training

        return net_training.probabilities(self.classifier, self.fitted, table, recipe)
