"""The stage that `fast` trains: regressions on wording, then trees that correct the log-odds."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np
from scipy.special import expit

from models_app.core.folds import shuffled_folds
from models_app.gist.features.context import score_context
from models_app.gist.features.documents import LabelledDocument, ParsedDocument, documents_of
from models_app.gist.features.featurizer import Featurizer, out_of_fold_features
from models_app.gist.features.lexicon import gist_run_targets
from models_app.gist.recipes import FAST, FastRecipe
from models_app.gist.scorers.blend_weights import blend_weights_by_category
from models_app.gist.scorers.no_gist import least_evidence, no_gist_penalty
from models_app.gist.scorers.stages import Opinion, Stage, run_stages
from models_app.gist.scorers.trees import train_trees, tree_log_odds
from models_app.gist.scorers.triage import ROUTINE_BELOW, TriageScorer
from models_app.progress import Progress, part

if TYPE_CHECKING:
    from lightgbm import Booster

# The lexicon's regression on the error of the layers below, and what turns that error from a
# probability into log-odds: the inverse slope of the logistic curve at its middle.
_ERROR_COLUMN = 4
_ERROR_SCALE = 4.0


@dataclass(frozen=True, eq=False)
class TreeLayer:
    featurizer: Featurizer
    trees: "Booster"
    # How many judgments of each category taught it.
    taught: dict[str, int]
    # The share of its log-odds that counts, by category; "" stands for every other one.
    blend_weights: dict[str, float]
    # See `no_gist`. Only the lowest layer has one.
    least_evidence: float
    # What it adds to the priority of a base that triages.
    triage: TriageScorer | None = None

    def revise(
        self,
        documents: Sequence[ParsedDocument],
        below: Sequence[Opinion] | None,
        progress: Progress,
    ) -> list[Opinion]:
        opinions = []
        for at, document in enumerate(documents):
            progress(at / len(documents))
            opinions.append(self._opinion(document, below[at] if below else None))
        return opinions

    def _opinion(self, document: ParsedDocument, below: Opinion | None) -> Opinion:
        rows = self.featurizer.features(document)
        if below is None:
            penalty = no_gist_penalty(document, rows, self.least_evidence)
            odds = tree_log_odds(self.trees, rows) - penalty
            return Opinion(odds, np.zeros((0, len(odds)), dtype=bool))
        lower, priority = below.log_odds, below.priority
        by_trees = tree_log_odds(self.trees, with_lower_log_odds(document, rows, lower))
        own = corrected_log_odds(rows, lower) + by_trees
        weight = self.blend_weights.get(document.category, self.blend_weights[""])
        if self.triage and priority is not None:
            # Its regression is cautious already, so it counts in full once the labels are many.
            share = min(weight / FAST.most_trust, 1)
            priority += share * self.triage.log_odds(_triage_features(document, rows, lower))
        return replace(below, log_odds=weight * own + (1 - weight) * lower, priority=priority)


def corrected_log_odds(rows: np.ndarray, below: np.ndarray) -> np.ndarray:
    """The log-odds that a layer's trees start from."""
    return below + _ERROR_SCALE * rows[:, _ERROR_COLUMN]


def with_lower_log_odds(
    document: ParsedDocument, rows: np.ndarray, below: np.ndarray
) -> np.ndarray:
    return np.column_stack([rows, below, *score_context(document, below)]).astype(np.float32)


def train_layer(
    data: Sequence[LabelledDocument],
    base: Sequence[Stage],
    recipe: FastRecipe,
    seed: int,
    progress: Progress,
) -> TreeLayer:
    """The layer that best corrects `base` on the data; with no base, a model in itself."""
    documents = documents_of(data)
    opinions = run_stages(base, documents, part(progress, 0, 0.1))
    below = [opinion.log_odds for opinion in opinions]
    targets = [gist_run_targets(judgment.labels) for judgment in data]
    for at, odds in enumerate(below):
        targets[at] = np.column_stack([targets[at], data[at].labels - expit(odds)])
    featurizer = Featurizer.fit(data, targets, recipe.penalty)
    folds = shuffled_folds(len(data), recipe.folds, seed)
    rows = out_of_fold_features(data, targets, recipe.penalty, folds, part(progress, 0.15, 0.6))
    start, least, triage = None, 0.0, None
    if base:
        triage = _correct_triage(data, rows, opinions)
        start = corrected_log_odds(np.vstack(rows), np.concatenate(below))
        rows = list(map(with_lower_log_odds, documents, rows, below))
    else:
        least = least_evidence(data, rows)
    trees = train_trees(data, np.vstack(rows), start, recipe, seed, part(progress, 0.65, 1))
    taught = Counter(document.category for document in documents)
    weights = blend_weights_by_category(taught, base, recipe.most_trust)
    return TreeLayer(featurizer, trees, dict(taught), weights, least, triage)


def _correct_triage(
    data: Sequence[LabelledDocument], rows: Sequence[np.ndarray], below: Sequence[Opinion]
) -> TriageScorer | None:
    if below[0].priority is None:
        return None
    priorities = np.array([opinion.priority for opinion in below])
    has_gist = np.array([judgment.labels.any() for judgment in data])
    # A judgment whose only candidates are disputed is not known to have no gist.
    telling = has_gist | [judgment.settled.all() for judgment in data]
    if has_gist[telling].all():
        # Official gists come with no routine judgments, and must not teach that there are none.
        telling &= expit(priorities) < ROUTINE_BELOW
    if not telling.any():
        return None
    features = [
        _triage_features(judgment.document, own, opinion.log_odds)
        for judgment, own, opinion in zip(data, rows, below, strict=True)
    ]
    return TriageScorer.fit(np.array(features), has_gist, telling.astype(float), priorities)


def _triage_features(document: ParsedDocument, rows: np.ndarray, below: np.ndarray) -> np.ndarray:
    """Whether it has wording like this layer's gists, and what became of passages like its best."""
    liked = expit(below) * document.lengths + 1e-9
    errors = rows[:, _ERROR_COLUMN]
    return np.array([rows[:, 0].max(), errors.max(), np.average(errors, weights=liked)])
