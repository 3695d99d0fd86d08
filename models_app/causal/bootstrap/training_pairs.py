"""Streams documents into the pairs that a bootstrap may train on."""

from collections.abc import Collection, Iterable, Sized
from dataclasses import dataclass

from models_app.causal.features.cues import states_a_purpose
from models_app.causal.holdout import may_be_set_aside
from models_app.causal.likeness import likeness
from models_app.causal.mine import FoundPair, mine, mine_conditions, mine_contrasts
from models_app.causal.mining.clauses import CLOSERS, OPENERS
from models_app.causal.pairs import FAMILIES, Pair
from models_app.causal.recipes import CausalRecipe
from models_app.digests import wording_digest
from models_app.progress import Progress

# Bounds memory and training time on a very large corpus.
MOST_OF_A_CLASS = 30_000
_BRACKETS = frozenset(OPENERS + CLOSERS)
_REPORT_EVERY = 100


@dataclass(frozen=True)
class MinedPair:
    pair: Pair
    likeness: str
    # A digest of the sentence, which must not be on both sides of a split.
    sentence: str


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
    documents: Iterable[str],
    recipe: CausalRecipe,
    progress: Progress,
    *,
    exclude: Collection[str] = (),
) -> TrainingPairs:
    """Near-duplicates count once. `exclude` has keys or likenesses."""
    count, connectives = 0, {*FAMILIES, *recipe.positives}
    excluded = frozenset(exclude)
    barred: set[str] = set()
    unwanted = set(excluded)
    classes: dict[str, dict[str, MinedPair]] = {"positive": {}, "unlabelled": {}, "negative": {}}
    for done, text in enumerate(documents):
        if done % _REPORT_EVERY == 0:
            progress(done / (len(documents) if isinstance(documents, Sized) else done + 50_000))
        found = [_mined(text, one) for one in mine(text, connectives)]
        if not found:
            continue
        count += len(found)
        set_aside = may_be_set_aside(text, {one.pair.family for one in found})
        # A project may hold a pair under its wide cut, which must bar it all the same.
        wide = _wide_cuts(text, connectives, found) if set_aside or excluded else found
        named = {
            one.likeness
            for one, other in zip(found, wide, strict=True)
            if not excluded.isdisjoint((*_names(one), *_names(other)))
        }
        unwanted |= named
        if set_aside:
            barred.update(one.likeness for one in (*found, *wide))
        elif not named:
            # From the same documents, so that topic cannot tell the classes apart.
            for one in found + _other_relations(text, recipe):
                if group := _class_of(one.pair, recipe):
                    _keep(classes[group], one)
    unwanted |= barred
    positives, unlabelled, negatives = (
        [group[name] for name in sorted(group)[:MOST_OF_A_CLASS] if name not in unwanted]
        for group in classes.values()
    )
    return TrainingPairs(count, positives[: recipe.most_positives], unlabelled, negatives, barred)


def _mined(text: str, found: FoundPair) -> MinedPair:
    pair = found.pair(text)
    # A pair across two sentences goes with the first.
    sentence = text[slice(*found.sentence)].partition("。")[0]
    return MinedPair(pair, likeness(pair), wording_digest(sentence))


def _wide_cuts(text: str, connectives: Collection[str], tight: list[MinedPair]) -> list[MinedPair]:
    return [
        one if found.pair(text) == one.pair else _mined(text, found)
        for one, found in zip(tight, mine(text, connectives, trimmed=False), strict=True)
    ]


def _names(one: MinedPair) -> tuple[str, str]:
    return one.likeness, one.pair.key


def _other_relations(text: str, recipe: CausalRecipe) -> list[MinedPair]:
    miners = {"contrast": mine_contrasts, "condition": mine_conditions}
    wanted = [miners[name] for name in recipe.negatives if name in miners]
    return [_mined(text, found) for miner in wanted for found in miner(text)]


def _class_of(pair: Pair, recipe: CausalRecipe) -> str | None:
    too_short = min(len(pair.cause), len(pair.effect)) < recipe.shortest_clause
    if too_short or not _BRACKETS.isdisjoint(pair.cause + pair.effect):
        return None
    if not pair.family or ("purpose" in recipe.negatives and states_a_purpose(pair)):
        return "negative"
    if pair.family == "ため":
        return "unlabelled"
    return "positive" if pair.family in recipe.positives else None


def _keep(group: dict[str, MinedPair], one: MinedPair) -> None:
    rival = group.get(one.likeness, one)
    group[one.likeness] = min(one, rival, key=lambda copy: (repr(copy.pair), copy.sentence))
    if len(group) > 2 * MOST_OF_A_CLASS:
        # Likenesses are hashes, so the lowest are a fair sample.
        for surplus in sorted(group)[MOST_OF_A_CLASS:]:
            del group[surplus]
