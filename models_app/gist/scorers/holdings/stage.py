"""Scores each sentence as if the judgment had a gist, and then says how likely it is to."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from scipy.special import expit

from models_app.gist.features.discourse import Speaker
from models_app.gist.features.documents import ParsedDocument
from models_app.gist.features.featurizer import Featurizer
from models_app.gist.features.holdings import holding_features, is_reversal
from models_app.gist.scorers.holdings.net import SentenceNet
from models_app.gist.scorers.stages import Opinion
from models_app.gist.scorers.trees import tree_log_odds
from models_app.gist.scorers.triage import TriageScorer
from models_app.progress import Progress

if TYPE_CHECKING:
    from lightgbm import Booster

# The lexicon's regressions after those of `gist_run_targets`. Whether a sentence is in an official
# gist, and whether it is picked from among all judgments, routine ones too.
OFFICIAL, PICKED = 4, 5
REGRESSIONS = 6
# After them come the lexicon's measures of how common a sentence's wording is.
_COMMONNESS = slice(REGRESSIONS, REGRESSIONS + 3)


@dataclass(frozen=True, eq=False)
class SentenceScorer:
    trees: "Booster"
    net: SentenceNet

    def log_odds(self, rows: np.ndarray) -> np.ndarray:
        return (tree_log_odds(self.trees, rows) + self.net.log_odds(rows)) / 2


@dataclass(frozen=True, eq=False)
class HoldingsStage:
    """Always the lowest stage."""

    featurizer: Featurizer
    scorer: SentenceScorer
    triage: TriageScorer
    taught: dict[str, int]

    def revise(
        self,
        documents: Sequence[ParsedDocument],
        below: Sequence[Opinion] | None,
        progress: Progress,
    ) -> list[Opinion]:
        opinions = []
        for at, document in enumerate(documents):
            progress(at / len(documents))
            rows = with_holding_features(document, self.featurizer.features(document))
            odds = self.scorer.log_odds(rows)
            priority = self.triage.log_odds(triage_features(document, rows, odds))
            opinions.append(Opinion(odds, np.zeros((0, len(odds)), dtype=bool), priority))
        return opinions


def with_holding_features(document: ParsedDocument, rows: np.ndarray) -> np.ndarray:
    return np.hstack([rows, holding_features(document, rows[:, 0])])


def triage_features(document: ParsedDocument, rows: np.ndarray, log_odds: np.ndarray) -> np.ndarray:
    """How much the court says of the law in its own words.

    Neither the court's level nor the kind of case is among them. All the criminal judgments that
    train have a gist, so those would teach how the data was gathered.
    """
    discourse, lengths, original = document.discourse, document.lengths, document.original
    scores = expit(log_odds)
    own = scores * original
    general = original & (discourse.particulars == 0)
    weights = scores * lengths + 1e-9
    amounts = [
        own**2 @ lengths,
        (np.maximum(rows[:, PICKED] - 0.05, 0) * original) @ lengths,
        discourse.reasoning @ general,
        lengths.sum(),
        lengths @ (discourse.speakers == Speaker.COURT),
    ]
    return np.array(
        [
            *np.log1p(amounts),
            np.sort(own)[-3:].sum(),
            rows[:, PICKED].max(),
            scores.max(where=discourse.speakers == Speaker.LOWER_COURT, initial=0),
            log_odds.max(),
            *(weights @ rows[:, _COMMONNESS] / weights.sum()),
            is_reversal(document),
        ]
    )
