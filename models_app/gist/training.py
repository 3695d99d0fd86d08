"""Trains one layer: regressions on wording, then boosted trees on those and their context."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy.special import expit

from models_app.gist.documents import Labelled, documents_of
from models_app.gist.layers import Layer, corrected, with_opinion
from models_app.gist.lexicon import run_targets
from models_app.gist.reader import Reader, deal, unseen_features
from models_app.gist.recipes import Recipe
from models_app.gist.routine import least_evidence
from models_app.gist.stages import Stage, consult
from models_app.gist.trees import boost
from models_app.gist.trust import trust_by_kind
from models_app.progress import Progress, part


def train_layer(
    data: Sequence[Labelled], base: Sequence[Stage], recipe: Recipe, seed: int, progress: Progress
) -> Layer:
    """The layer that best corrects `base` on the data; with no base, a model in itself."""
    documents = documents_of(data)
    below = [opinion.log_odds for opinion in consult(base, documents, part(progress, 0, 0.1))]
    targets = [run_targets(judgment.labels) for judgment in data]
    for at, odds in enumerate(below):
        targets[at] = np.column_stack([targets[at], data[at].labels - expit(odds)])
    reader = Reader.fit(data, targets, recipe.penalty)
    folds = deal(len(data), recipe.folds, seed)
    rows = unseen_features(data, targets, recipe.penalty, folds, part(progress, 0.15, 0.6))
    start, least = None, 0.0
    if base:
        start = corrected(np.vstack(rows), np.concatenate(below))
        rows = list(map(with_opinion, documents, rows, below))
    else:
        least = least_evidence(data, rows)
    trees = boost(data, np.vstack(rows), start, recipe, seed, part(progress, 0.65, 1))
    taught = Counter(document.kind for document in documents)
    return Layer(reader, trees, dict(taught), trust_by_kind(taught, base, recipe.most_trust), least)
