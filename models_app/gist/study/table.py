"""The units of many judgments, each held once. A window is indices into them, never a copy."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

PADDING = -1


@dataclass(frozen=True, eq=False)
class UnitTable:
    # A row for each unit: a float32 array, or a sparse one for TF-IDF.
    features: Any
    # The number of units in each judgment.
    sizes: Sequence[int]

    def __len__(self) -> int:
        return len(self.judgment)

    @cached_property
    def judgment(self) -> np.ndarray:
        return np.repeat(np.arange(len(self.sizes)), self.sizes)

    def windows(self, rows: np.ndarray, context: int) -> np.ndarray:
        """For each row, the rows around it, with PADDING beyond its judgment's ends."""
        return np.stack([self.shifted(rows, by) for by in range(-context, context + 1)], axis=1)

    def shifted(self, rows: np.ndarray, by: int) -> np.ndarray:
        moved = np.clip(rows + by, 0, len(self) - 1)
        inside = (moved == rows + by) & (self.judgment[moved] == self.judgment[rows])
        return np.where(inside, moved, PADDING)

    def by_judgment(self, values: np.ndarray) -> list[np.ndarray]:
        return np.split(values, np.cumsum(self.sizes), axis=-1)[:-1]


@dataclass(frozen=True, eq=False)
class WeightedUnits:
    """What a classifier learns from, or is watched on."""

    table: UnitTable
    labels: np.ndarray
    # A unit of weight 0 is only context for the others.
    weights: np.ndarray

    @property
    def rows(self) -> np.ndarray:
        return np.flatnonzero(self.weights)

    def reweighted(self, factors: np.ndarray) -> "WeightedUnits":
        return WeightedUnits(self.table, self.labels, self.weights * factors)
