"""Moves a classifier towards people's labels: a little for a few, far for many."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import expit

from models_app.causal.features.matrices import cue_matrix, wording_matrix
from models_app.causal.pairs import Labelled
from models_app.causal.recipes import CausalRecipe
from models_app.causal.scorers.classifier import PairClassifier
from models_app.causal.scorers.linear import LinearScorer


def fit_to_labels(
    start: PairClassifier, labelled: Sequence[Labelled], recipe: CausalRecipe
) -> PairClassifier:
    """Logistic regression with a Gaussian prior centred on `start`, so one label is enough."""
    if not labelled:
        return start
    pairs = [item.pair for item in labelled]
    causal = np.array([item.causal for item in labelled], dtype=float)
    cues, terms = cue_matrix(pairs), wording_matrix(pairs)
    before, linear = start.log_odds(pairs), start.linear
    seen = np.unique(terms.indices)
    freedom = len(labelled) / (len(labelled) + recipe.labels_for_half_trust)
    # The first cue holds for every pair. Moving it reorders nothing, so it needs no caution.
    cue_spread = np.sqrt(recipe.cue_variance * np.array([1.0] + [freedom] * (len(linear.cues) - 1)))
    term_spread = np.sqrt(recipe.wording_variance * freedom)
    features = sparse.hstack([cues * cue_spread, terms[:, seen] * term_spread], format="csr")

    def loss_and_gradient(move: np.ndarray) -> tuple[float, np.ndarray]:
        after = before + features @ move
        loss = np.sum(np.logaddexp(0, after) - causal * after) + np.sum(move**2) / 2
        return loss, features.T @ (expit(after) - causal) + move

    move = minimize(loss_and_gradient, np.zeros(features.shape[1]), jac=True, method="L-BFGS-B").x
    cue_move, term_move = np.split(move, [len(linear.cues)])
    wording = linear.wording.copy()
    wording[seen] += term_spread * term_move
    return replace(start, linear=LinearScorer(linear.cues + cue_spread * cue_move, wording))
