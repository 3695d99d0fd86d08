"""The stage that `fast` trains: regressions on wording, then trees that correct the log-odds."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from lightgbm import Booster

from models_app.gist.context import around
from models_app.gist.documents import Document
from models_app.gist.reader import Reader
from models_app.gist.routine import doubt
from models_app.gist.stages import Opinion
from models_app.gist.trees import log_odds_by
from models_app.progress import Progress

# The lexicon's regression on the error of the layers below, and what turns that error from a
# probability into log-odds: the inverse slope of the logistic curve at its middle.
_ERROR_COLUMN = 4
_ERROR_SCALE = 4.0


@dataclass(frozen=True, eq=False)
class Layer:
    reader: Reader
    trees: Booster
    # How many judgments of each kind taught it.
    taught: dict[str, int]
    # The share of its log-odds that counts, by kind; "" stands for every other kind.
    trust: dict[str, float]
    # See `routine`. Only the lowest layer has one.
    least_evidence: float

    def revise(
        self, documents: Sequence[Document], below: Sequence[Opinion] | None, progress: Progress
    ) -> list[Opinion]:
        opinions = []
        for at, document in enumerate(documents):
            progress(at / len(documents))
            odds = self.log_odds(document, below[at].log_odds if below else None)
            votes = below[at].votes if below else np.zeros((0, len(odds)), dtype=bool)
            opinions.append(Opinion(odds, votes))
        return opinions

    def log_odds(self, document: Document, below: np.ndarray | None) -> np.ndarray:
        rows = self.reader.features(document)
        if below is None:
            return log_odds_by(self.trees, rows) - doubt(document, rows, self.least_evidence)
        own = corrected(rows, below) + log_odds_by(self.trees, with_opinion(document, rows, below))
        trust = self.trust.get(document.kind, self.trust[""])
        return trust * own + (1 - trust) * below


def corrected(rows: np.ndarray, below: np.ndarray) -> np.ndarray:
    """The log-odds that a layer's trees start from."""
    return below + _ERROR_SCALE * rows[:, _ERROR_COLUMN]


def with_opinion(document: Document, rows: np.ndarray, below: np.ndarray) -> np.ndarray:
    return np.column_stack([rows, below, *around(document, below)]).astype(np.float32)
