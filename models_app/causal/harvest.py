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
    # The keys that nothing may train on, not even a label.
    barred: set[str]


def harvest(
    documents: Iterable[str],
    recipe: Recipe,
    progress: Progress,
    *,
    exclude: Collection[str] = (),
    labelled: Collection[str] = (),
) -> Harvest:
    """Pairs with a `labelled` key are left to their labels, which a self-made one could fight."""
    mined = 0
    excluded = frozenset(exclude)
    barred = set(excluded)
    positives: dict[str, Pair] = {}
    unlabelled: dict[str, Pair] = {}
    negatives: dict[str, Pair] = {}
    for done, text in enumerate(documents):
        if done % _REPORT_EVERY == 0:
            progress(done / (len(documents) if isinstance(documents, Sized) else done + 50_000))
        pairs = [found.pair(text) for found in mine(text)]
        if not pairs:
            continue
        mined += len(pairs)
        set_aside = may_be_set_aside(text, {pair.family for pair in pairs})
        # Contrasts come from the same documents, so that topic cannot tell the classes apart.
        pairs += [found.pair(text) for found in mine_contrasts(text)]
        by_key = {pair.key: pair for pair in pairs}
        if set_aside:
            barred.update(by_key)
        elif excluded.isdisjoint(by_key):
            for key, pair in by_key.items():
                if not _is_fit_to_train(pair, recipe):
                    continue
                if not pair.family or states_a_purpose(pair):
                    _keep(negatives, key, pair)
                else:
                    _keep(unlabelled if pair.family == "ため" else positives, key, pair)
    unwanted = barred.union(labelled)

    def sample(kind: dict[str, Pair]) -> list[Pair]:
        return [kind[key] for key in sorted(kind)[:MOST_OF_A_KIND] if key not in unwanted]

    return Harvest(mined, sample(positives), sample(unlabelled), sample(negatives), barred)


def _is_fit_to_train(pair: Pair, recipe: Recipe) -> bool:
    long_enough = min(len(pair.cause), len(pair.effect)) >= recipe.shortest_clause
    return long_enough and _BRACKETS.isdisjoint(pair.cause + pair.effect)


def _keep(kind: dict[str, Pair], key: str, pair: Pair) -> None:
    kind[key] = pair
    if len(kind) > 2 * MOST_OF_A_KIND:
        # Keys are hashes, so the lowest are a fair sample.
        for surplus in sorted(kind)[MOST_OF_A_KIND:]:
            del kind[surplus]
