"""Turns a judgment into a row of features for each sentence, with what was learnt of wording."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from sklearn.model_selection import PredefinedSplit

from models_app.gist.features.context import context_features
from models_app.gist.features.documents import LabelledDocument, ParsedDocument
from models_app.gist.features.lexicon import Lexicon
from models_app.gist.features.stock_phrases import StockPhrases
from models_app.progress import Progress


@dataclass(frozen=True, eq=False)
class Featurizer:
    lexicon: Lexicon
    phrases: StockPhrases

    @classmethod
    def fit(
        cls, data: Sequence[LabelledDocument], targets: Sequence[np.ndarray], penalty: float
    ) -> Self:
        return cls(Lexicon.fit(data, targets, penalty), StockPhrases.fit(data))

    def features(self, document: ParsedDocument) -> np.ndarray:
        """The first columns are the lexicon's regressions, in the order of their targets."""
        return context_features(document, *self.lexicon.read(document), self.phrases.read(document))


def out_of_fold_features(
    data: Sequence[LabelledDocument],
    targets: Sequence[np.ndarray],
    penalty: float,
    folds: PredefinedSplit,
    progress: Progress,
) -> list[np.ndarray]:
    """Each judgment's features by a featurizer that never saw it, as a new one's will be."""
    rows: dict[int, np.ndarray] = {}
    for done, (others, held_out) in enumerate(folds.split()):
        progress(done / folds.get_n_splits())
        # A judgment that is alone has no others to be read by.
        rest = others if len(others) else held_out
        featurizer = Featurizer.fit(
            [data[at] for at in rest], [targets[at] for at in rest], penalty
        )
        rows |= {at: featurizer.features(data[at].document) for at in held_out}
    return [rows[at] for at in range(len(data))]
