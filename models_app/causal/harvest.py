"""Streams documents into the pairs that a bootstrap may train on."""

from collections.abc import Collection, Iterable, Sized
from dataclasses import dataclass

from models_app.causal.clauses import CLOSERS, OPENERS
from models_app.causal.cues import states_a_purpose
from models_app.causal.holdout import may_be_set_aside
from models_app.causal.mine import mine, mine_contrasts
from models_app.causal.pairs import Pair
from models_app.causal.recipes import Recipe
from models_app.progress import Progress

# Bounds memory and training time on a very large corpus.
MOST_OF_A_KIND = 30_000
_BRACKETS = frozenset(OPENERS + CLOSERS)
_REPORT_EVERY = 100


@dataclass(frozen=True)
class Harvest:
    """Distinct pairs in the order of their keys, so the order of the documents does not matter."""

    mined: int
    positives: list[Pair]
    unlabelled: list[Pair]
    hard_negatives: list[Pair]


def harvest(
    documents: Iterable[str], exclude: Collection[str], recipe: Recipe, progress: Progress
) -> Harvest:
    mined = 0
    barred = set(exclude)
    positives: dict[str, Pair] = {}
    unlabelled: dict[str, Pair] = {}
    negatives: dict[str, Pair] = {}
    for done, text in enumerate(documents):
        if done % _REPORT_EVERY == 0:
            progress(done / (len(documents) if isinstance(documents, Sized) else done + 50_000))
        pairs = [found.pair(text) for found in mine(text)]
        mined += len(pairs)
        if may_be_set_aside(text, {pair.family for pair in pairs}):
            barred.update(pair.key for pair in pairs)
        elif pairs:
            # Contrasts come from the same documents, so that topic cannot tell the classes apart.
            pairs += [found.pair(text) for found in mine_contrasts(text)]
            for pair in (pair for pair in pairs if _is_fit_to_train(pair, recipe)):
                if not pair.family or states_a_purpose(pair):
                    _keep(negatives, pair)
                else:
                    _keep(unlabelled if pair.family == "ため" else positives, pair)
    kinds = (
        [kind[key] for key in sorted(kind)[:MOST_OF_A_KIND] if key not in barred]
        for kind in (positives, unlabelled, negatives)
    )
    return Harvest(mined, *kinds)


def _is_fit_to_train(pair: Pair, recipe: Recipe) -> bool:
    long_enough = min(len(pair.cause), len(pair.effect)) >= recipe.shortest_clause
    return long_enough and _BRACKETS.isdisjoint(pair.cause + pair.effect)


def _keep(kind: dict[str, Pair], pair: Pair) -> None:
    kind[pair.key] = pair
    if len(kind) > 2 * MOST_OF_A_KIND:
        # Keys are hashes, so the lowest are a fair sample.
        for key in sorted(kind)[MOST_OF_A_KIND:]:
            del kind[key]
