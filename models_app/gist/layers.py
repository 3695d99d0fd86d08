"""The stage that `fast` trains: regressions on wording, then trees that correct the log-odds."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from lightgbm import Booster

from models_app.gist.context import around, context_features
from models_app.gist.documents import Document
from models_app.gist.lexicon import Lexicon
from models_app.gist.stages import Opinion
from models_app.progress import Progress

# The lexicon's regression on the error of the layers below, and what turns that error from a
# probability into log-odds: the inverse slope of the logistic curve at its middle.
ERROR_COLUMN = 4
ERROR_SCALE = 4.0


@dataclass(frozen=True, eq=False)
class Layer:
    lexicon: Lexicon
    trees: Booster
    # How many judgments of each kind taught it.
    taught: dict[str, int]
    # The share of its log-odds that counts, by kind; "" stands for every other kind.
    trust: dict[str, float]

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
        readings = self.lexicon.read(document)
        rows = features(document, readings, below)
        own = np.asarray(self.trees.predict(rows, raw_score=True, num_threads=1))
        if below is None:
            return own
        trust = self.trust.get(document.kind, self.trust[""])
        return below + trust * (own + ERROR_SCALE * readings[:, ERROR_COLUMN])


def features(document: Document, readings: np.ndarray, below: np.ndarray | None) -> np.ndarray:
    rows = context_features(document, readings)
    if below is None:
        return rows
    return np.column_stack([rows, below, *around(document, below)]).astype(np.float32)
