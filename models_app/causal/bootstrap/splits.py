"""Makes labels from connectives, and deals them into training, development and validation."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from models_app.causal.bootstrap.mined_documents import MinedPair
from models_app.causal.bootstrap.training_pairs import TrainingPairs
from models_app.causal.pairs import Labelled, Pair
from models_app.causal.recipes import CausalRecipe

# The study's 8:1:1. Sentences are dealt in this order, over and over.
_DEAL = (0, 0, 0, 0, 1, 0, 0, 0, 0, 2)


@dataclass(frozen=True)
class SelfLabelled:
    cause: str
    effect: str
    causal: bool
    # The likenesses and the sentences of the mined pairs that the clauses came from.
    origins: Sequence[str]

    @classmethod
    def of(cls, cause: MinedPair, effect: MinedPair, causal: bool) -> "SelfLabelled":
        origins = [cause.likeness, cause.sentence, effect.likeness, effect.sentence]
        return cls(cause.pair.cause, effect.pair.effect, causal, origins)

    @property
    def labelled(self) -> Labelled:
        """Without the connective, since the label was made from it."""
        return Labelled(Pair(self.cause, "", self.effect), self.causal)


@dataclass(frozen=True)
class Splits:
    training: list[SelfLabelled]
    development: list[SelfLabelled]
    validation: list[SelfLabelled]
    # A disjoint pool of ため pairs for each round.
    pools: list[list[MinedPair]]


def split_examples(pairs: TrainingPairs, recipe: CausalRecipe, random: Random) -> Splits:
    """Each split has as many negatives as positives, and all the pairs of a sentence share one."""
    positives = _shuffled(pairs.positives, random)
    wanted = int(recipe.hard_negative_share * len(positives))
    reversals = wanted // 8 if "reversed" in recipe.negatives else 0
    hard = _shuffled(pairs.hard_negatives, random)[: wanted - reversals]
    side: dict[str, int] = {}
    for one in positives + hard:
        side.setdefault(one.sentence, _DEAL[len(side) % len(_DEAL)])
    splits = []
    for split in range(3):
        yes, no = (
            [at for at in group if side[at.sentence] == split] for group in (positives, hard)
        )
        negatives = [SelfLabelled.of(one, one, False) for one in no]
        negatives += map(_reversed, yes[: reversals * len(yes) // len(positives)])
        del negatives[len(yes) :]
        # Re-pairing within a split keeps its clauses out of the others.
        negatives += re_paired(yes, len(yes) - len(negatives), random)
        splits.append([SelfLabelled.of(one, one, True) for one in yes] + negatives)
    free = [one for one in _shuffled(pairs.unlabelled, random) if not side.get(one.sentence)]
    size = min(recipe.pool_size, len(free) // max(recipe.rounds, 1))
    pools = [free[at * size : (at + 1) * size] for at in range(recipe.rounds)]
    return Splits(splits[0], splits[1], splits[2], pools)


def re_paired(pairs: Sequence[MinedPair], count: int, random: Random) -> list[SelfLabelled]:
    """Causes, each with the effect of another pair."""
    order = _shuffled(pairs, random)
    return [
        SelfLabelled.of(first, second, False)
        for first, second in zip(order, order[1:] + order[:1], strict=True)
        # Where two pairs share a clause, swapping makes a real pair again.
        if first.pair.effect != second.pair.effect and first.pair.cause != second.pair.cause
    ][:count]


def _reversed(one: MinedPair) -> SelfLabelled:
    return SelfLabelled(one.pair.effect, one.pair.cause, False, [one.likeness, one.sentence])


def _shuffled(pairs: Sequence[MinedPair], random: Random) -> list[MinedPair]:
    return random.sample(pairs, len(pairs))
