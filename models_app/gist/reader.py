"""Turns a judgment into a row of features for each sentence, with what was learnt of wording."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from models_app.gist.context import context_features
from models_app.gist.documents import Document, Labelled
from models_app.gist.lexicon import Lexicon
from models_app.gist.phrases import Phrases
from models_app.progress import Progress


@dataclass(frozen=True, eq=False)
class Reader:
    lexicon: Lexicon
    phrases: Phrases

    @classmethod
    def fit(cls, data: Sequence[Labelled], targets: Sequence[np.ndarray], penalty: float) -> Self:
        return cls(Lexicon.fit(data, targets, penalty), Phrases.fit(data))

    def features(self, document: Document) -> np.ndarray:
        """The first columns are the lexicon's regressions, in the order of their targets."""
        return context_features(document, *self.lexicon.read(document), self.phrases.read(document))


def unseen_features(
    data: Sequence[Labelled],
    targets: Sequence[np.ndarray],
    penalty: float,
    folds: Sequence[int],
    progress: Progress,
) -> list[np.ndarray]:
    """Each judgment as read by a reader that never saw it, which is how new ones will be read."""
    rows: dict[int, np.ndarray] = {}
    for rest, held_out in splits(folds, progress):
        reader = Reader.fit([data[at] for at in rest], [targets[at] for at in rest], penalty)
        rows |= {at: reader.features(data[at].document) for at in held_out}
    return [rows[at] for at in range(len(data))]


def deal(count: int, folds: int, seed: int) -> list[int]:
    """A fold for each of `count` judgments, at random and in equal shares."""
    return (np.random.default_rng(seed % 2**32).permutation(count) % folds).tolist()


def splits(folds: Sequence[int], progress: Progress) -> Iterator[tuple[list[int], list[int]]]:
    """For each fold, the places of the other judgments and of its own. One alone is both."""
    for fold in range(max(folds) + 1):
        progress(fold / (max(folds) + 1))
        own = [at for at, dealt in enumerate(folds) if dealt == fold]
        yield [at for at, dealt in enumerate(folds) if dealt != fold] or own, own
