"""Streams documents into the pairs that a bootstrap may train on."""

from collections.abc import Collection, Iterable, Sized
from dataclasses import dataclass

from models_app.causal.bootstrap.mined_documents import MinedDocument, MinedPair, mine_document
from models_app.causal.recipes import CausalRecipe
from models_app.progress import Progress

# Bounds memory and training time on a very large corpus.
MOST_OF_A_CLASS = 30_000
_REPORT_EVERY = 100


@dataclass(frozen=True)
class TrainingPairs:
    """Pairs in the order of their likeness, so the order of the documents does not matter."""

    mined: int
    positives: list[MinedPair]
    unlabelled: list[MinedPair]
    hard_negatives: list[MinedPair]
    # The likenesses found in documents that may be set aside. Not even a label on one trains.
    barred: set[str]


def collect_training_pairs(
    documents: Iterable[str | MinedDocument],
    recipe: CausalRecipe,
    progress: Progress,
    *,
    exclude: Collection[str] = (),
) -> TrainingPairs:
    """Near-duplicates count once. `exclude` has keys or likenesses."""
    count, excluded = 0, frozenset(exclude)
    barred: set[str] = set()
    unwanted = set(excluded)
    classes: dict[str, dict[str, MinedPair]] = {"positive": {}, "unlabelled": {}, "negative": {}}
    for done, given in enumerate(documents):
        if done % _REPORT_EVERY == 0:
            progress(done / (len(documents) if isinstance(documents, Sized) else done + 50_000))
        found = (
            mine_document(given, recipe, wide=bool(excluded)) if isinstance(given, str) else given
        )
        count += len(found.names)
        named = {names.likeness for names in found.names if not excluded.isdisjoint(names)}
        unwanted |= named
        if found.may_be_set_aside:
            barred.update(*((names.likeness, names.wide_likeness) for names in found.names))
        elif not named:
            for group, one in found.examples:
                _keep(classes[group], one)
    unwanted |= barred
    positives, unlabelled, negatives = (
        [group[name] for name in sorted(group)[:MOST_OF_A_CLASS] if name not in unwanted]
        for group in classes.values()
    )
    return TrainingPairs(count, positives[: recipe.most_positives], unlabelled, negatives, barred)


def _keep(group: dict[str, MinedPair], one: MinedPair) -> None:
    rival = group.get(one.likeness, one)
    group[one.likeness] = min(one, rival, key=lambda copy: (repr(copy.pair), copy.sentence))
    if len(group) > 2 * MOST_OF_A_CLASS:
        # Likenesses are hashes, so the lowest are a fair sample.
        for surplus in sorted(group)[MOST_OF_A_CLASS:]:
            del group[surplus]
