"""Finds the causes and effects that a connective joins."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from models_app.causal.events.reading import event_of
from models_app.causal.layout import unwrap, unwrapped_offsets, whole_sentences
from models_app.causal.mining import links
from models_app.causal.mining.noun_links import AFTER_NOUN
from models_app.causal.mining.sentence import Cut, LinkedSentence, linked_sentence
from models_app.causal.mining.words import CONTEXT, words
from models_app.causal.pairs import ADJACENT, FAMILIES, NOUN_CONNECTIVES, Pair, family_of
from models_app.causal.phrasing import as_written
from models_app.spans import Span

_ACROSS_SENTENCES = frozenset(("そのため", "その結果", ADJACENT))
_SAME_PARAGRAPH = re.compile(r"[ \u3000]*(?:\r\n|\r|\n)?[ ]*")


@dataclass(frozen=True)
class FoundPair:
    """A pair's place, in code points of the text as given."""

    sentence: Span
    cause: Span
    connective: Span
    effect: Span

    def pair(self, text: str) -> Pair:
        """The wording, without hard line wraps."""
        parts = self.cause, self.connective, self.effect
        return Pair(*(unwrap(text[start:end]) for start, end in parts))


def mine(
    text: str, connectives: Collection[str] = FAMILIES, *, trimmed: bool = True
) -> list[FoundPair]:
    """Every pair with one of the connectives, in reading order, with no filter and no merging.

    Without `trimmed`, the same pairs come with clauses that reach to the next link. Projects hold
    pairs that were stored with that cut, and it is how a copy of one is recognised.
    """
    wanted = frozenset(connectives)
    candidate = _candidates(wanted)
    if not candidate.search(unwrap(text)):
        return []
    spans = whole_sentences(text)
    found: list[FoundPair] = []
    for span in spans:
        if candidate.search(sentence := unwrap(text[slice(*span)])):
            found += _placed(text, span, linked_sentence(sentence).cuts(wanted, trimmed))
    if not _ACROSS_SENTENCES.isdisjoint(wanted):
        for first, second in pairwise(spans):
            found += _across(text, first, second, wanted, trimmed)
    return sorted(found, key=lambda one: one.connective)


def mine_contrasts(text: str) -> list[FoundPair]:
    """Pairs joined by "but" or "although": on one topic, yet not cause and effect."""
    return _mine_others(text, links.CONTRASTIVE)


def mine_conditions(text: str) -> list[FoundPair]:
    """Pairs joined by "if" or "when"."""
    return _mine_others(text, links.CONDITIONAL)


def mined_rows(
    connectives: Collection[str], documents: Sequence[tuple[str | int, str]]
) -> list[dict[str, str | int | None]]:
    """`documents` has the key and the text of each."""
    return [
        {
            "id": f"{key}/{number}",
            "source": key,
            "sentence": unwrap(text[slice(*found.sentence)]),
            **_described(found.pair(text)),
        }
        for key, text in documents
        for number, found in enumerate(mine(text, connectives), 1)
    ]


def _described(pair: Pair) -> dict[str, str | None]:
    cause_event, effect_event = event_of(pair.cause), event_of(pair.effect)
    return {
        **vars(pair),
        "cause_shown": as_written(pair.cause),
        "effect_shown": as_written(pair.effect),
        "cause_event": cause_event.name if cause_event else None,
        "effect_event": effect_event.name if effect_event else None,
    }


@lru_cache(maxsize=16)
def _candidates(wanted: frozenset[str]) -> re.Pattern[str]:
    """What a text must hold to be worth tagging."""
    if ADJACENT in wanted or "て" in wanted:
        return re.compile("")
    hints = ["ので", "ため", "為", "から(?<=[ぁ-ん]から)(?<![てでの]から)"]
    if not wanted <= set(FAMILIES):
        hints += ["事から", "せい[でか]", "所為", "お[か陰蔭]", "の結果"]
    if not wanted.isdisjoint(NOUN_CONNECTIVES):
        hints.append(AFTER_NOUN.pattern)
    return re.compile("|".join(hints))


def _mine_others(text: str, connectives: re.Pattern[str]) -> list[FoundPair]:
    found: list[FoundPair] = []
    for span in whole_sentences(text):
        if connectives.search(written := unwrap(text[slice(*span)])):
            sentence = linked_sentence(written)
            joins = links.other_links(sentence.tagged, connectives)
            found += _placed(text, span, filter(None, map(sentence.clause_cut, joins)))
    return found


def _across(
    text: str, first: Span, second: Span, wanted: Collection[str], trimmed: bool
) -> list[FoundPair]:
    if ADJACENT not in wanted and text[second[0]] not in "そこ":
        return []
    if text[first[1] - 1] != "。" or not _SAME_PARAGRAPH.fullmatch(text, first[1], second[0]):
        return []
    span = first[0], second[1]
    both, start = unwrap(text[slice(*span)]), len(unwrap(text[first[0] : second[0]]))
    opening = links.OPENING.match(both, start)
    link = opening.span() if opening else (start, start)
    if family_of(both[slice(*link)]) not in wanted:
        return []
    if not opening and _opens_with_conjunction(both, start):
        return []
    cut = LinkedSentence(both).cut_across(link, trimmed)
    return _placed(text, span, [cut] if cut else [])


def _opens_with_conjunction(text: str, start: int) -> bool:
    first = words(text, start, start + CONTEXT)[0]
    return first.part == "接続詞" or first.lemma in ("唯", "一方", "更に")


def _placed(text: str, span: Span, cuts: Iterable[Cut]) -> list[FoundPair]:
    """From offsets in the unwrapped sentence to offsets in the text."""
    offsets = unwrapped_offsets(text, span)

    def in_text(start: int, end: int) -> Span:
        return offsets[start], offsets[end - 1] + 1 if start < end else offsets[start]

    return [FoundPair(span, *(in_text(*part) for part in cut)) for cut in cuts]
