"""One trained classifier of any kind. Only the nets import torch."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from models_app.gist.published import classical
from models_app.gist.published.settings import CLASSICAL, PublishedRecipe
from models_app.gist.published.table import Lesson, Table
from models_app.gist.published.terms import Arrays
from models_app.progress import Progress


@dataclass(frozen=True, eq=False)
class Member:
    kind: str
    fitted: Arrays

    @classmethod
    def train(
        cls,
        kind: str,
        lesson: Lesson,
        watched: Lesson | None,
        recipe: PublishedRecipe,
        seed: int,
        progress: Progress,
        checkpoint: Path | None,
    ) -> Self:
        if kind in CLASSICAL:
            return cls(kind, classical.fit(kind, lesson, recipe, seed, progress))
        from models_app.gist.published import neural

        return cls(kind, neural.fit(kind, lesson, watched, recipe, seed, progress, checkpoint))

    def probabilities(self, table: Table, recipe: PublishedRecipe) -> np.ndarray:
        if self.kind in CLASSICAL:
            return classical.probabilities(self.kind, self.fitted, table)
        from models_app.gist.published import neural

        return neural.probabilities(self.kind, self.fitted, table, recipe)
