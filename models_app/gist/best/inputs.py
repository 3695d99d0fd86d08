"""What the nets read of a sentence: the trees' features on one scale, and an encoder's vectors."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from models_app.gist.documents import Document
from models_app.gist.encoding.vectors import sentence_vectors
from models_app.progress import Progress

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


def vectors_of(encoder: str, documents: Sequence[Document], progress: Progress) -> list[np.ndarray]:
    """For each judgment, a row a sentence. There are no columns without an encoder."""
    if not encoder:
        return [np.zeros((len(document.sentences), 0), np.float32) for document in documents]
    found = sentence_vectors(encoder, [document.text for document in documents], progress)
    return [vectors[:, 1:].reshape(len(vectors), -1) for vectors in found]
