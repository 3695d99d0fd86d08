"""Stock phrases: whether other judgments have a sentence's very words, and in their gists."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from models_app.gist.features.documents import LabelledDocument, ParsedDocument
from models_app.gist.features.ngrams import FEWEST_JUDGMENTS, PHRASE_BUCKETS


@dataclass(frozen=True)
class StockPhrases:
    """For each hash bucket, how many judgments have it inside their gist, and outside it."""

    inside: np.ndarray
    outside: np.ndarray

    @classmethod
    def fit(cls, data: Sequence[LabelledDocument]) -> Self:
        inside, outside, anywhere = np.zeros((3, PHRASE_BUCKETS), dtype=np.int32)
        for judgment in data:
            phrases = judgment.document.phrases
            inside[phrases[judgment.labels].indices] += 1
            outside[phrases[judgment.settled & ~judgment.labels].indices] += 1
            anywhere[phrases.indices] += 1
        kept = anywhere >= FEWEST_JUDGMENTS
        return cls(*((counts.clip(max=127) * kept).astype(np.int8) for counts in (inside, outside)))

    def read(self, document: ParsedDocument) -> np.ndarray:
        """A row a sentence."""
        phrases = document.phrases
        inside = self.inside[phrases.indices].astype(float)
        outside = self.outside[phrases.indices].astype(float)
        leaning = (0.8 * inside - 0.2 * outside) / (inside + outside + 2)
        values = np.column_stack([inside > 0, outside > 0, np.log1p(outside), leaning])
        return np.add.reduceat(values, phrases.indptr[:-1]) / np.diff(phrases.indptr)[:, None]
