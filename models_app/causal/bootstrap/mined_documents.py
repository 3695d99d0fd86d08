"""What a bootstrap takes from one document. It depends on no other, so it can be stored."""

from collections.abc import Collection
from dataclasses import astuple, dataclass
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple, Self

from models_app.causal.features.cues import states_a_purpose
from models_app.causal.holdout import may_be_set_aside
from models_app.causal.likeness import likeness
from models_app.causal.mine import FoundPair, mine, mine_conditions, mine_contrasts
from models_app.causal.mining.clauses import CLOSERS, OPENERS
from models_app.causal.pairs import FAMILIES, Pair
from models_app.causal.recipes import CausalRecipe
from models_app.digests import exact_digest, fingerprint, wording_digest

_BRACKETS = frozenset(OPENERS + CLOSERS)


@dataclass(frozen=True)
class MinedPair:
    pair: Pair
    likeness: str
    # A digest of the sentence, which must not be on both sides of a split.
    sentence: str


class PairNames(NamedTuple):
    """A project may hold a pair under its wide cut, which must bar it all the same."""

    likeness: str
    key: str
    wide_likeness: str
    wide_key: str


@dataclass(frozen=True)
class MinedDocument:
    may_be_set_aside: bool
    # Of each pair with one of the recipe's connectives.
    names: list[PairNames]
    # The pairs that may train, each after its class: "positive", "unlabelled" or "negative".
    examples: list[tuple[str, MinedPair]]

    def as_json(self) -> list[Any]:
        examples = [
            [group, astuple(one.pair), one.likeness, one.sentence] for group, one in self.examples
        ]
        return [self.may_be_set_aside, self.names, examples]

    @classmethod
    def from_json(cls, saved: list[Any]) -> Self:
        set_aside, names, examples = saved
        return cls(
            set_aside,
            list(map(PairNames._make, names)),
            [(group, MinedPair(Pair(*pair), *rest)) for group, pair, *rest in examples],
        )


def mine_document(text: str, recipe: CausalRecipe, *, wide: bool = True) -> MinedDocument:
    """Without `wide` it is quicker, and the result serves only where no pair is excluded."""
    connectives = {*FAMILIES, *recipe.positives}
    found = [_mined(text, one) for one in mine(text, connectives)]
    if not found:
        return MinedDocument(False, [], [])
    set_aside = may_be_set_aside(text, {one.pair.family for one in found})
    wide_cuts = _wide_cuts(text, connectives, found) if set_aside or wide else found
    names = [
        PairNames(one.likeness, one.pair.key, other.likeness, other.pair.key)
        for one, other in zip(found, wide_cuts, strict=True)
    ]
    # From the same documents, so that topic cannot tell the classes apart.
    usable = [] if set_aside else found + _other_relations(text, recipe)
    examples = [(group, one) for one in usable if (group := _class_of(one.pair, recipe))]
    return MinedDocument(set_aside, names, examples)


def mining_key(recipe: CausalRecipe) -> str:
    """It changes with anything that could change what `mine_document` gives."""
    settings = sorted(recipe.positives), sorted(recipe.negatives), recipe.shortest_clause
    return exact_digest(f"{settings} {_miner_fingerprint()}")


@cache
def _miner_fingerprint() -> str:
    """Of the source itself, since a number kept by hand would miss a change of the grammar."""
    files = Path(__file__).parents[1].rglob("*.py")
    sources = (file.read_text(encoding="utf-8") for file in files)
    return fingerprint([*sources, version("sudachipy"), version("sudachidict-core")])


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
