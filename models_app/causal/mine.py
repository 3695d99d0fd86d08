"""Finds the pairs of clauses that a connective joins."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from models_app.causal.layout import unwrap, unwrapped_offsets, whole_sentences
from models_app.causal.mining import links
from models_app.causal.mining.clauses import clauses, without_stranded_topic
from models_app.causal.mining.predicates import is_action, last_words
from models_app.causal.mining.words import CONTEXT, words
from models_app.causal.pairs import ADJACENT, FAMILIES, Pair, family_of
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


def mine(text: str, connectives: Collection[str] = FAMILIES) -> list[FoundPair]:
    """Every pair with one of the connectives, in reading order, with no filter and no merging."""
    spans = whole_sentences(text)
    found: list[FoundPair] = []
    further = any(name not in FAMILIES for name in connectives)
    for span in spans:
        sentence = unwrap(text[slice(*span)])
        if links.CAUSAL.search(sentence) or (further and links.FURTHER.search(sentence)):
            found += _pairs(text, span, _wanted_links(sentence, connectives))
        if "て" in connectives:
            steps = list(links.sequential_links(sentence))
            found += _pairs(text, span, steps, also_ending=steps)
    if not _ACROSS_SENTENCES.isdisjoint(connectives):
        for first, second in pairwise(spans):
            found += _across(text, first, second, connectives)
    return sorted(found, key=lambda one: one.connective)


def mine_contrasts(text: str) -> list[FoundPair]:
    """Pairs joined by "but" or "although": on one topic, yet not cause and effect."""
    return _mine_others(text, links.CONTRASTIVE)


def mine_conditions(text: str) -> list[FoundPair]:
    """Pairs joined by "if" or "when"."""
    return _mine_others(text, links.CONDITIONAL)


def _mine_others(text: str, connectives: re.Pattern[str]) -> list[FoundPair]:
    return [
        found
        for span in whole_sentences(text)
        for found in _pairs(
            text, span, list(links.other_links(unwrap(text[slice(*span)]), connectives))
        )
    ]


def _wanted_links(sentence: str, connectives: Collection[str]) -> list[Span]:
    # By where they end, so that ものだから, if it is wanted, takes the place of its own から.
    wanted = {
        end: (start, end)
        for start, end in _causal_links(sentence)
        if family_of(sentence[start:end]) in connectives
    }
    return list(wanted.values())


@lru_cache(maxsize=4)
def _causal_links(sentence: str) -> tuple[Span, ...]:
    return (*links.causal_links(sentence), *links.causal_links(sentence, links.FURTHER))


def _pairs(
    text: str, span: Span, wanted: list[Span], also_ending: Iterable[Span] = ()
) -> Iterator[FoundPair]:
    """The boundaries are the same whichever connectives are wanted, and so are the clauses."""
    if not wanted:
        return
    sentence = unwrap(text[slice(*span)])
    reasons = [link for link in _causal_links(sentence) if not _is_embedded(sentence, link)]
    contrasts = links.other_links(sentence, links.CONTRASTIVE)
    boundaries = sorted([*reasons, *contrasts, *also_ending])
    offsets = unwrapped_offsets(text, span)
    for link in wanted:
        if sides := clauses(sentence, link, boundaries):
            parts = without_stranded_topic(sentence, *sides), link, sides[1]
            yield FoundPair(span, *(_placed(part, offsets) for part in parts))


def _across(
    text: str, first: Span, second: Span, connectives: Collection[str]
) -> Iterator[FoundPair]:
    if text[first[1] - 1] != "。" or not _SAME_PARAGRAPH.fullmatch(text, first[1], second[0]):
        return
    span = first[0], second[1]
    both, start = unwrap(text[slice(*span)]), len(unwrap(text[first[0] : second[0]]))
    opening = links.OPENING.match(both, start)
    link = opening.span() if opening else (start, start)
    if family_of(both[slice(*link)]) not in connectives:
        return
    if not opening and _opens_with_conjunction(both, start):
        return
    contrasts = list(links.other_links(both, links.CONTRASTIVE))
    if sides := clauses(both, link, contrasts):
        offsets = unwrapped_offsets(text, span)
        yield FoundPair(span, *(_placed(part, offsets) for part in (sides[0], link, sides[1])))


def _opens_with_conjunction(text: str, start: int) -> bool:
    first = words(text, start, start + CONTEXT)[0]
    return first.part == "接続詞" or first.lemma in ("唯", "一方", "更に")


def _placed(part: Span, offsets: list[int]) -> Span:
    start, end = part
    return offsets[start], offsets[end - 1] + 1 if start < end else offsets[start]


def _is_embedded(sentence: str, link: Span) -> bool:
    """A purpose is a part of the clause around it, as is any ために with no comma after it."""
    if sentence[link[1] - 1] != "に":
        return False
    return not sentence.startswith(("、", "，", ","), link[1]) or is_action(
        *last_words(sentence, link[0])[1:]
    )


def mined_rows(
    connectives: Collection[str], documents: Sequence[tuple[str | int, str]]
) -> list[dict[str, str | int]]:
    """`documents` has the key and the text of each."""
    return [
        {
            "id": f"{key}/{number}",
            "source": key,
            "sentence": unwrap(text[slice(*found.sentence)]),
            **vars(found.pair(text)),
        }
        for key, text in documents
        for number, found in enumerate(mine(text, connectives), 1)
    ]
