"""A representation, the classifiers that read it, and the rule that joins their votes."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import expit, logit

from models_app.gist.study.members import EnsembleMember
from models_app.gist.study.representation import Representation
from models_app.gist.study.settings import PublishedRecipe
from models_app.gist.study.table import UnitTable
from models_app.gist.study.units import Units
from models_app.progress import Progress, part

_CERTAIN = 1e-4


@dataclass(frozen=True, eq=False)
class MemberVotes:
    """On one judgment. Each member's probability for each sentence, and the ensemble's."""

    votes: np.ndarray
    scores: np.ndarray


@dataclass(frozen=True, eq=False)
class VotingEnsemble:
    recipe: PublishedRecipe
    representation: Representation
    members: Sequence[EnsembleMember]
    # Stacking's regression: a weight for each member's log-odds, then the bias. Empty for a vote.
    stack: Sequence[float]
    threshold: float

    def opinions(self, judgments: Sequence[Units], progress: Progress) -> list[MemberVotes]:
        if not any(units.spans for units in judgments):
            return [MemberVotes(np.zeros((len(self.members), 0)), np.zeros(0)) for _ in judgments]
        table = self.representation.table(judgments, part(progress, 0, 0.9))
        votes = table.by_judgment(self.votes(table, part(progress, 0.9, 1)))
        return [
            MemberVotes(units.by_sentence(some), units.by_sentence(self.combine(some)))
            for units, some in zip(judgments, votes, strict=True)
        ]

    def votes(self, table: UnitTable, progress: Progress) -> np.ndarray:
        """Members by units."""
        votes = []
        for done, member in enumerate(self.members):
            progress(done / len(self.members))
            votes.append(member.probabilities(table, self.recipe))
        return np.array(votes)

    def combine(self, votes: np.ndarray) -> np.ndarray:
        if self.stack:
            return expit(np.array(self.stack[:-1]) @ log_odds(votes) + self.stack[-1])
        if self.recipe.vote == "mean":
            return votes.mean(axis=0)
        # This one passes a threshold exactly when over half of the members do.
        return np.sort(votes, axis=0)[(len(votes) - 1) // 2]


def log_odds(probabilities: np.ndarray) -> np.ndarray:
    return logit(np.clip(probabilities, _CERTAIN, 1 - _CERTAIN))
