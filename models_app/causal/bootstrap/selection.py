"""Which pairs of a pool label themselves."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

import numpy as np

from models_app.causal.bootstrap.mined_documents import MinedPair
from models_app.causal.bootstrap.splits import SelfLabelled, re_paired
from models_app.causal.recipes import CausalRecipe
from models_app.causal.scorers.classifier import Verdicts


@dataclass(frozen=True)
class Selection:
    # Places in the pool, the most confident first.
    positives: list[int]
    negatives: list[int]

    def examples(self, pool: Sequence[MinedPair], random: Random) -> list[SelfLabelled]:
        """The negatives are filled up to as many as the positives, by re-pairing in the pool."""
        sides = (self.positives, True), (self.negatives, False)
        met = [SelfLabelled.of(pool[at], pool[at], causal) for side, causal in sides for at in side]
        return met + re_paired(pool, len(self.positives) - len(self.negatives), random)


def select_confident(verdicts: Verdicts, recipe: CausalRecipe) -> Selection:
    """Walk down by confidence until there are enough positives, keeping the negatives met."""
    size = len(verdicts.log_odds)
    wanted = (
        size if recipe.least_confidence else recipe.added_per_round * size // recipe.pool_size // 2
    )
    positives: list[int] = []
    negatives: list[int] = []
    for at in np.argsort(-verdicts.confidence, kind="stable").tolist():
        too_unsure = recipe.least_confidence and verdicts.confidence[at] < recipe.least_confidence
        if len(positives) == wanted or too_unsure:
            break
        if verdicts.agreed[at] or not recipe.agreement:
            (positives if verdicts.log_odds[at] >= 0 else negatives).append(at)
    return Selection(positives, negatives[: len(positives)])
