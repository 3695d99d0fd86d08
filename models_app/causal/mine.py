"""Finds the causes and effects that a connective joins."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from models_app.causal.events.reading import event_in
from models_app.causal.layout import whole_sentences, with_usual_punctuation
from models_app.causal.mining import links
from models_app.causal.mining.interruptions import BEFORE_CONNECTIVE
from models_app.causal.mining.sentence import Cut, LinkedSentence, part_to_tag
from models_app.causal.mining.words import CONTEXT, TaggedText, words
from models_app.causal.pairs import ADJACENT, CANDIDATES_ONLY, FAMILIES, Pair, family_of
from models_app.causal.phrasing import as_written
from models_app.causal.plain_text import plain, plain_sentence
from models_app.parallel import without_cycle_collection
from models_app.spans import Span

# Every explicit connective holds one of these, and most sentences hold none.
_STUDIED_HINT = re.compile(rf"ので|ため|為|から(?<=[{BEFORE_CONNECTIVE}事響]から)")
_HINT = re.compile(
    _STUDIED_HINT.pattern
    + r"|せい|お[か陰蔭]|の結果|に[よ因伴]|にともな|ことで|事で|影響[でかも]|を[受う]け"
)
_OPENERS = frozenset(("そのため", "その結果"))
_SAME_PARAGRAPH = re.compile(r"[ \u3000]*(?:\r\n|\r|\n)?[ ]*")


@dataclass(frozen=True)
class FoundPair:
    """A pair's place, in code points of the text as given."""

    sentence: Span
    cause: Span
    connective: Span
    effect: Span

    def pair(self, text: str) -> Pair:
        """The wording, as `plain` gives it."""
        parts = self.cause, self.connective, self.effect
        return Pair(*map(plain_sentence(text, *self.sentence).wording, parts))


class _Passage(NamedTuple):
    """A sentence that may hold links, or two sentences with the `link` between them."""

    span: Span
    # As `plain` gives it.
    text: str
    to_tag: Span
    link: Span | None = None

    def tagged(self) -> TaggedText:
        return TaggedText(with_usual_punctuation(self.text), self.to_tag)


def mine(
    text: str, connectives: Collection[str] = FAMILIES, *, trimmed: bool = True
) -> list[FoundPair]:
    """Every pair with one of the connectives, in reading order, with no filter and no merging.

    Without `trimmed`, the same pairs come with clauses that reach to the next link. Projects hold
    pairs that were stored with that cut, and it is how a copy of one is recognised.
    """
    wanted = frozenset(connectives)
    found: list[FoundPair] = []
    for passage in _passages(text, wanted):
        cuts = _cuts(passage, passage.tagged(), wanted, trimmed)
        found += _placed(text, passage.span, cuts)
    return found


def mine_contrasts(text: str) -> list[FoundPair]:
    """Pairs joined by "but" or "although": on one topic, yet not cause and effect."""
    return _mine_others(text, links.CONTRASTIVE)


def mine_conditions(text: str) -> list[FoundPair]:
    """Pairs joined by "if" or "when"."""
    return _mine_others(text, links.CONDITIONAL)


@without_cycle_collection()
def mined_rows(
    connectives: Collection[str], documents: Sequence[tuple[str | int, str]]
) -> list[dict[str, str | int | None]]:
    """`documents` has the key and the text of each. All their words are held at once."""
    wanted = frozenset(connectives)
    # Each step is taken for all the documents before the next: the tagger is quicker in a run.
    passages = [_passages(text, wanted) for _, text in documents]
    tagged = [[passage.tagged() for passage in some] for some in passages]
    cuts = [_cuts_in_order(*document, wanted) for document in zip(passages, tagged, strict=True)]
    return [
        {"id": f"{key}/{number}", "source": key, **_row(*pair)}
        for (key, _), found in zip(documents, cuts, strict=True)
        for number, pair in enumerate(found, 1)
    ]


def _row(text: str, sentence: TaggedText, cut: Cut) -> dict[str, str | None]:
    cause, connective, effect = (text[start:end] for start, end in cut)
    cause_event, effect_event = event_in(sentence, cut.cause), event_in(sentence, cut.effect)
    return {
        "sentence": text,
        "cause": cause,
        "connective": connective,
        "effect": effect,
        "cause_shown": as_written(cause, sentence.between(*cut.cause)),
        "effect_shown": as_written(effect, sentence.between(*cut.effect)),
        "cause_event": cause_event.name if cause_event else None,
        "effect_event": effect_event.name if effect_event else None,
    }


def _passages(text: str, wanted: frozenset[str]) -> list[_Passage]:
    """In reading order: two sentences that may be linked come before the second on its own."""
    whole, hint = plain(text), _STUDIED_HINT if wanted.issubset(FAMILIES) else _HINT
    if wanted.isdisjoint(CANDIDATES_ONLY) and not hint.search(whole):
        return []
    across = ADJACENT in wanted or (not _OPENERS.isdisjoint(wanted) and links.OPENING.search(whole))
    passages: list[_Passage] = []
    spans = whole_sentences(text)
    for index, span in enumerate(spans):
        if across and index and (both := _linked_across(text, spans[index - 1], span, wanted)):
            passages.append(both)
        sentence = text[slice(*span)] if whole is text else plain(text[slice(*span)])
        if "て" not in wanted and not hint.search(sentence):
            continue
        if part := part_to_tag(with_usual_punctuation(sentence), wanted):
            passages.append(_Passage(span, sentence, part))
    return passages


def _linked_across(text: str, first: Span, second: Span, wanted: frozenset[str]) -> _Passage | None:
    if text[first[1] - 1] not in "。｡．." or not _SAME_PARAGRAPH.fullmatch(
        text, first[1], second[0]
    ):
        return None
    span = first[0], second[1]
    passage = plain_sentence(text, *span)
    both, start = passage.text, passage.offset(second[0])
    if start == len(both):
        return None
    opening = links.OPENING.match(both, start)
    link = opening.span() if opening else (start, start)
    if family_of(both[slice(*link)]) not in wanted:
        return None
    if not opening and _opens_with_conjunction(both, start):
        return None
    return _Passage(span, both, (0, len(both)), link)


def _opens_with_conjunction(text: str, start: int) -> bool:
    first = words(text, start, start + CONTEXT)[0]
    return first.part == "接続詞" or first.lemma in ("唯", "一方", "更に")


def _cuts(
    passage: _Passage, tagged: TaggedText, wanted: frozenset[str], trimmed: bool
) -> list[Cut]:
    sentence = LinkedSentence(tagged)
    if passage.link is None:
        return sentence.cuts(wanted, trimmed)
    cut = sentence.cut_across(passage.link, trimmed)
    return [cut] if cut else []


def _cuts_in_order(
    passages: Sequence[_Passage], tagged: Sequence[TaggedText], wanted: frozenset[str]
) -> list[tuple[str, TaggedText, Cut]]:
    return [
        (passage.text, sentence, cut)
        for passage, sentence in zip(passages, tagged, strict=True)
        for cut in _cuts(passage, sentence, wanted, trimmed=True)
    ]


def _mine_others(text: str, connectives: re.Pattern[str]) -> list[FoundPair]:
    found: list[FoundPair] = []
    for span in whole_sentences(text):
        written = with_usual_punctuation(plain(text[slice(*span)]))
        if connectives.search(written):
            sentence = LinkedSentence(TaggedText(written))
            cuts = map(sentence.clause_cut, links.other_links(sentence.tagged, connectives))
            found += _placed(text, span, [cut for cut in cuts if cut])
    return found


def _placed(text: str, span: Span, cuts: Iterable[Cut]) -> list[FoundPair]:
    """From offsets in the plain passage to offsets in the text."""
    passage = plain_sentence(text, *span)
    return [FoundPair(span, *(passage.stored_span(*part) for part in cut)) for cut in cuts]
