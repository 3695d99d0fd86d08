"""The trees' features on one scale, as the nets read them."""

from dataclasses import dataclass
from typing import Self

import numpy as np

_WIDEST = 5.0


@dataclass(frozen=True)
class Scale:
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
