"""A gist model is a stack of layers whose log-odds add up. Each retraining adds one on top."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from lightgbm import Booster

from models_app.gist.context import around, context_features
from models_app.gist.documents import Document
from models_app.gist.lexicon import Lexicon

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


def log_odds(layers: Sequence[Layer], document: Document) -> np.ndarray:
    """For each sentence, the log-odds that it is gist."""
    total = layers[0].log_odds(document, None)
    for layer in layers[1:]:
        total = layer.log_odds(document, total)
    return total


def experience(layers: Sequence[Layer]) -> Counter[str]:
    return sum((Counter(layer.taught) for layer in layers), Counter())
