"""Finds the pairs of clauses that から, ので or ため joins."""

from collections.abc import Iterator
from dataclasses import dataclass

from models_app.causal.clauses import clauses
from models_app.causal.layout import sentences, unwrap, unwrapped_offsets
from models_app.causal.links import CAUSAL, CONTRASTIVE, causal_links, contrastive_links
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
    return list(_mine(text, contrasts=False))


def mine_contrasts(text: str) -> list[Found]:
    """Pairs joined by "but" or "although": on one topic, yet not cause and effect."""
    return list(_mine(text, contrasts=True))


def _mine(text: str, *, contrasts: bool) -> Iterator[Found]:
    for span in sentences(text):
        sentence = unwrap(text[slice(*span)])
        if not (CONTRASTIVE if contrasts else CAUSAL).search(sentence):
            continue
        causal, contrastive = list(causal_links(sentence)), list(contrastive_links(sentence))
        links = contrastive if contrasts else causal
        if not links:
            continue
        boundaries = sorted(contrastive + [at for at in causal if not _is_embedded(sentence, at)])
        offsets = unwrapped_offsets(text, span)
        for link in links:
            if sides := clauses(sentence, link, boundaries):
                parts = sides[0], link, sides[1]
                yield Found(span, *((offsets[start], offsets[end - 1] + 1) for start, end in parts))


def _is_embedded(sentence: str, link: Span) -> bool:
    """A ために clause with no comma after it is a part of the clause around it."""
    return sentence[link[1] - 1] == "に" and not sentence.startswith(("、", "，", ","), link[1])
