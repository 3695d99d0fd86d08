"""Trains the starter's stage on official gists, quotations and judgments with no gist together."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from models_app.core.folds import shuffled_folds
from models_app.gist.features.documents import LabelledDocument
from models_app.gist.features.featurizer import Featurizer, out_of_fold_features
from models_app.gist.features.lexicon import gist_run_targets
from models_app.gist.recipes import StarterRecipe
from models_app.gist.scorers.holdings import stage
from models_app.gist.scorers.holdings.net import SentenceNet
from models_app.gist.scorers.holdings.stage import HoldingsStage, SentenceScorer
from models_app.gist.scorers.trees import train_trees
from models_app.gist.scorers.triage import TriageScorer
from models_app.progress import Progress, part, silent

# A holding may go on for this many sentences on either side of what was quoted from it.
_BESIDE_A_QUOTATION = 2
# Of a quoted sentence, which makes up for the unquoted parts of holdings among the others.
_QUOTED_WEIGHT = 1.5
# A 解釋文 paraphrases its reasons, so its labels are loose.
_INTERPRETATION_WEIGHT = 0.4
# In triage, of a judgment from a collection in which all have a gist.
_ONE_SIDED_WEIGHT = 0.1


def train_holdings_stage(
    data: Sequence[LabelledDocument], recipe: StarterRecipe, seed: int, progress: Progress
) -> HoldingsStage:
    data = [_without_unsure_negatives(judgment) for judgment in data]
    targets = [_lexicon_targets(judgment) for judgment in data]
    folds = shuffled_folds(len(data), recipe.folds, seed)
    plain = out_of_fold_features(data, targets, recipe.penalty, folds, part(progress, 0, 0.25))
    rows = [
        stage.with_holding_features(one.document, x) for one, x in zip(data, plain, strict=True)
    ]

    def scorer_from(places: Sequence[int]) -> SentenceScorer:
        kept = [at for at in places if _shows_sentences(data[at])]
        return _train_scorer([data[at] for at in kept], [rows[at] for at in kept], recipe, seed)

    # Triage learns from sentence scores as a new judgment's will be: by a scorer that never saw it.
    summaries = {}
    for done, (others, held_out) in enumerate(folds.split()):
        progress(0.25 + 0.6 * done / folds.get_n_splits())
        scorer = scorer_from(others)
        for at in held_out:
            odds = scorer.log_odds(rows[at])
            summaries[at] = stage.triage_features(data[at].document, rows[at], odds)
    triage = TriageScorer.fit(
        np.array([summaries[at] for at in range(len(data))]),
        np.array([judgment.labels.any() for judgment in data]),
        _triage_importance(data),
    )
    # Only a court's own gists show what a project will want, and so weigh against its labels.
    taught = Counter(judgment.category for judgment in data if _is_official(judgment))
    featurizer = Featurizer.fit(data, targets, recipe.penalty)
    return HoldingsStage(featurizer, scorer_from(range(len(data))), triage, dict(taught))


def _without_unsure_negatives(judgment: LabelledDocument) -> LabelledDocument:
    """A general statement beside a quotation may be the rest of the holding."""
    if not judgment.example.quoted:
        return judgment
    reach = _BESIDE_A_QUOTATION
    near = np.convolve(judgment.labels, np.ones(2 * reach + 1))[reach:-reach] > 0
    unsure = near & ~judgment.labels & (judgment.document.discourse.particulars == 0)
    return replace(judgment, settled=judgment.settled & ~unsure)


def _triage_importance(data: Sequence[LabelledDocument]) -> np.ndarray:
    """A judgment counts in full if those gathered as it was include some with no gist."""
    with_none = {judgment.category for judgment in data if not judgment.labels.any()}
    two_sided = [judgment.category in with_none and not _is_official(judgment) for judgment in data]
    is_judgment = np.array([not _is_interpretation(judgment) for judgment in data])
    return np.asarray(np.where(two_sided, 1, _ONE_SIDED_WEIGHT) * is_judgment)


def _lexicon_targets(judgment: LabelledDocument) -> np.ndarray:
    labels = judgment.labels
    targets = np.full((len(labels), stage.REGRESSIONS), np.nan)
    if _shows_sentences(judgment):
        targets[:, : stage.OFFICIAL] = gist_run_targets(labels)
    if not _is_official(judgment):
        targets[:, stage.PICKED] = labels
    elif not _is_interpretation(judgment):
        targets[:, stage.OFFICIAL] = labels
    return targets


def _train_scorer(
    data: Sequence[LabelledDocument], rows: Sequence[np.ndarray], recipe: StarterRecipe, seed: int
) -> SentenceScorer:
    stacked = np.vstack(rows)
    importance = np.concatenate([_importance(judgment) for judgment in data])
    trees = train_trees(data, stacked, None, recipe, seed, silent, importance)
    settled = np.concatenate([judgment.settled for judgment in data])
    labels = np.concatenate([judgment.labels for judgment in data])
    weights = importance * np.sqrt(np.concatenate([one.document.lengths for one in data]))
    net = SentenceNet.fit(stacked[settled], labels[settled], weights[settled], seed)
    return SentenceScorer(trees, net)


def _importance(judgment: LabelledDocument) -> np.ndarray:
    weight = _INTERPRETATION_WEIGHT if _is_interpretation(judgment) else 1.0
    return np.where(judgment.labels & judgment.example.quoted, _QUOTED_WEIGHT, weight)


def _shows_sentences(judgment: LabelledDocument) -> bool:
    """That nobody was found to quote a judgment says little of any one sentence in it."""
    return bool(judgment.labels.any()) or not judgment.example.quoted


def _is_official(judgment: LabelledDocument) -> bool:
    return bool(judgment.example.gist) and not judgment.example.quoted


def _is_interpretation(judgment: LabelledDocument) -> bool:
    return judgment.category.startswith("constitutional")
