"""How likely a judgment is to hold anything worth publishing, and what follows if it is not."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, logit

from models_app.gist.features.discourse import Speaker
from models_app.gist.features.documents import ParsedDocument
from models_app.gist.scorers.stages import Opinion

# A judgment of a lower priority is routine. In cross-validation this cost under one official gist
# in a hundred its proposal.
ROUTINE_BELOW = 0.15
# Scores that are held back keep their order, and stay under this.
HELD_BACK_BELOW = 0.1
# The score from which a sentence beside a recital is taken for a holding.
_A_HOLDING = 0.35
# In log-odds, what it is worth that a later court quoted a sentence.
_QUOTED = 3.0
_PENALTY = 3.0
_SMALLEST_SPREAD = 0.05


@dataclass(frozen=True)
class TriageScorer:
    """A logistic regression on a few features of a whole judgment."""

    weights: list[float]
    intercept: float

    @classmethod
    def fit(
        cls,
        features: np.ndarray,
        has_gist: np.ndarray,
        importance: np.ndarray,
        start: np.ndarray | float = 0.0,
    ) -> Self:
        """It learns what to add to the log-odds `start`, from however few judgments."""
        means, spreads = features.mean(axis=0), features.std(axis=0).clip(min=_SMALLEST_SPREAD)
        inputs = np.column_stack([(features - means) / spreads, np.ones(len(features))])

        def cost(line: np.ndarray) -> tuple[float, np.ndarray]:
            odds = inputs @ line + start
            loss = importance @ np.logaddexp(0, np.where(has_gist, -odds, odds))
            slope = (importance * (expit(odds) - has_gist)) @ inputs
            return loss + _PENALTY * line @ line / 2, slope + _PENALTY * line

        *line, intercept = minimize(cost, np.zeros(inputs.shape[1]), jac=True).x
        weights = np.array(line) / spreads
        return cls(weights.tolist(), float(intercept - weights @ means))

    def log_odds(self, features: np.ndarray) -> float:
        return float(features @ self.weights + self.intercept)


def held_back(document: ParsedDocument, opinion: Opinion) -> Opinion:
    """With no proposal on a routine judgment, and none of what repeats an earlier case.

    Any quick update's correction is added after that.
    """
    if opinion.priority is None:
        return replace(opinion, log_odds=opinion.log_odds + opinion.correction, correction=0.0)
    odds = np.where(document.quoting, _lowered(opinion.log_odds), opinion.log_odds)
    if expit(opinion.priority) < ROUTINE_BELOW or _only_recites(document, expit(odds)):
        odds = _lowered(odds)
    return replace(opinion, log_odds=odds + opinion.correction, correction=0.0)


def with_quotations(opinion: Opinion, quoted: np.ndarray) -> Opinion:
    """`quoted` marks the sentences that later judgments quote."""
    if opinion.priority is None or not quoted.any():
        return opinion
    odds = np.where(quoted, _raised(opinion.log_odds), opinion.log_odds)
    return replace(opinion, log_odds=odds, priority=float(_raised(opinion.priority)))


def priority_of(opinion: Opinion, is_quoted: bool) -> float:
    """Of an opinion after `with_quotations`. A model with no triage goes by its top sentence."""
    if opinion.priority is not None:
        return float(expit(opinion.priority + opinion.priority_correction))
    top = (opinion.log_odds + opinion.correction).max()
    return float(expit(_raised(top) if is_quoted else top))


def routine_reason(document: ParsedDocument, scores: np.ndarray, threshold: float) -> str:
    """What most of its law is, should it get no proposal. `scores` are not yet held back."""
    discourse = document.discourse
    mass = scores * document.lengths * (discourse.speakers == Speaker.COURT)
    masses = {
        "routine": mass @ (document.original & (scores >= threshold)),
        "precedent": mass @ document.quoting,
        "statutes": mass @ (discourse.recitals & ~document.quoting),
    }
    return max(masses, key=masses.__getitem__)


def _only_recites(document: ParsedDocument, scores: np.ndarray) -> bool:
    """A statute's words are part of many a gist, but are never the whole of one."""
    recitals = document.discourse.recitals
    return bool(recitals[scores.argmax()] and scores.max(where=~recitals, initial=0) < _A_HOLDING)


def _lowered(log_odds: np.ndarray) -> np.ndarray:
    return np.asarray(-np.logaddexp(-log_odds, -logit(HELD_BACK_BELOW)))


def _raised(log_odds: np.ndarray | float) -> np.ndarray:
    """Whatever the model thought, what a court quotes is as likely as not to be a holding."""
    return np.asarray(np.maximum(log_odds + _QUOTED, 0))
