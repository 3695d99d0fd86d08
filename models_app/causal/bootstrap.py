"""Self-training: start from から and ので, then add the ため pairs that the model is surest of."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Generic

import numpy as np

from models_app.causal.harvest import Harvest
from models_app.causal.pairs import Labelled, Pair
from models_app.causal.recipes import Recipe
from models_app.causal.scorer import AnyClassifier, Classifier, accuracy
from models_app.problems import gettext_noop, note
from models_app.progress import Progress, part

_FELL = gettext_noop(
    "Validation accuracy fell in round %(round)s, so the model before it was kept."
)
_NO_POOL = gettext_noop("There were too few ため pairs for round %(round)s.")
_FINISHED = gettext_noop("All %(rounds)s rounds were run.")


@dataclass(frozen=True)
class Outcome(Generic[AnyClassifier]):
    classifier: AnyClassifier
    validation_accuracy: float
    rounds: list[dict[str, int | float]]
    stopped: dict[str, Any]


def bootstrap(
    harvest: Harvest,
    train: Callable[[Sequence[Labelled], Sequence[Labelled], Progress], AnyClassifier],
    recipe: Recipe,
    seed: int,
    progress: Progress,
) -> Outcome[AnyClassifier]:
    """`train` is given the training and development splits, and returns a classifier."""
    random = Random(seed)
    training, development, validation = initial_splits(harvest, recipe, random)
    unlabelled = random.sample(harvest.unlabelled, len(harvest.unlabelled))
    pool_size = min(recipe.pool_size, len(unlabelled) // recipe.rounds)
    per_class = pool_size * recipe.added_per_round // recipe.pool_size // 2
    rounds: list[dict[str, int | float]] = []

    def run_round(added: list[Labelled]) -> tuple[AnyClassifier, float]:
        number, steps = len(rounds), recipe.rounds + 1
        training.extend(added)
        trained = train(training, development, part(progress, number / steps, (number + 1) / steps))
        score = accuracy(trained, validation)
        rounds.append(
            {
                "round": number,
                "training_size": len(training),
                "added_positive": sum(item.causal for item in added),
                "added_negative": sum(not item.causal for item in added),
                "validation_accuracy": score,
            }
        )
        return trained, score

    kept, best = run_round([])
    for number in range(1, recipe.rounds + 1):
        pool = unlabelled[(number - 1) * pool_size : number * pool_size]
        added = most_confident(kept, pool, per_class, random)
        if not added:
            return Outcome(kept, best, rounds, note(_NO_POOL, round=number))
        trained, score = run_round(added)
        if score < best:
            return Outcome(kept, best, rounds, note(_FELL, round=number))
        kept, best = trained, score
    return Outcome(kept, best, rounds, note(_FINISHED, rounds=recipe.rounds))


def initial_splits(harvest: Harvest, recipe: Recipe, random: Random) -> list[list[Labelled]]:
    """Training, development and validation, 8:1:1, each with as many negatives as positives."""
    positives = random.sample(harvest.positives, len(harvest.positives))
    hard_count = min(len(harvest.hard_negatives), int(recipe.hard_negative_share * len(positives)))
    hard = random.sample(harvest.hard_negatives, hard_count)
    splits = []
    for tenths in (range(8), [8], [9]):
        yes, no = ([pair for at in tenths for pair in kind[at::10]] for kind in (positives, hard))
        # Re-pairing within a split keeps its clauses out of the others.
        splits.append(_examples(yes, no + re_paired(yes, len(yes) - len(no), random)))
    return splits


def most_confident(
    classifier: Classifier, pool: Sequence[Pair], per_class: int, random: Random
) -> list[Labelled]:
    """Walk down by confidence, keep the negatives met, and fill up with re-paired ones."""
    log_odds = classifier.log_odds(pool)
    yes: list[Pair] = []
    no: list[Pair] = []
    for index in np.argsort(-np.abs(log_odds), kind="stable"):
        if len(yes) == per_class:
            break
        (yes if log_odds[index] >= 0 else no).append(pool[index])
    no = no[: len(yes)]
    return _examples(yes, no + re_paired(pool, len(yes) - len(no), random))


def re_paired(pairs: Sequence[Pair], count: int, random: Random) -> list[Pair]:
    """Causes, each with the effect of another pair."""
    order = random.sample(pairs, len(pairs))
    return [Pair(order[index].cause, "", order[index - 1].effect) for index in range(count)]


def _examples(yes: list[Pair], no: list[Pair]) -> list[Labelled]:
    """Drop the connective, since the label was made from it."""
    return [
        Labelled(Pair(pair.cause, "", pair.effect), causal)
        for pairs, causal in ((yes, True), (no, False))
        for pair in pairs
    ]
