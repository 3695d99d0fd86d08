"""Finds the pairs of clauses that から, ので or ため joins."""

from collections.abc import Iterator
from dataclasses import dataclass

from models_app.causal.clauses import clauses
from models_app.causal.layout import sentences, unwrap, unwrapped_offsets
from models_app.causal.links import CAUSAL, causal_links, contrastive_links
from models_app.causal.pairs import Pair
from models_app.spans import Span

__all__ = ["Found", "mine", "mine_contrasts", "sentences"]


@dataclass(frozen=True)
class Found:
    """A pair's place, in code points of the text as given."""

    sentence: Span
    cause: Span
    connective: Span
    effect: Span

    def pair(self, text: str) -> Pair:
        """The wording, without hard line wraps."""
        parts = self.cause, self.connective, self.effect
        return Pair(*(unwrap(text[start:end]) for start, end in parts))


def mine(text: str) -> list[Found]:
    """Every pair, in reading order, with no filter and no merging."""
    found: list[Found] = []
    for span in sentences(text):
        sentence = unwrap(text[slice(*span)])
        if CAUSAL.search(sentence) and (links := list(causal_links(sentence))):
            # A purpose clause with no comma after it is a part of the clause around it.
            ends = [link for link in links if not _is_embedded(sentence, link)]
            found += _locate(text, span, sentence, links, [*ends, *contrastive_links(sentence)])
    return found


def mine_contrasts(text: str) -> list[Found]:
    """Pairs joined by "but" or "although": on one topic, yet not cause and effect."""
    found: list[Found] = []
    for span in sentences(text):
        sentence = unwrap(text[slice(*span)])
        if links := list(contrastive_links(sentence)):
            found += _locate(text, span, sentence, links, links)
    return found


def _is_embedded(sentence: str, link: Span) -> bool:
    return sentence[link[1] - 1] == "に" and not sentence.startswith(("、", "，", ","), link[1])


def _locate(
    text: str, span: Span, sentence: str, links: list[Span], boundaries: list[Span]
) -> Iterator[Found]:
    offsets = unwrapped_offsets(text, span)
    boundaries = sorted(boundaries)
    for link in links:
        if sides := clauses(sentence, link, boundaries):
            parts = sides[0], link, sides[1]
            yield Found(span, *((offsets[start], offsets[end - 1] + 1) for start, end in parts))
