"""The links of one sentence, and the cause and the effect at each."""

import re
from bisect import bisect_left
from collections.abc import Collection, Sequence
from typing import NamedTuple

from models_app.causal.mining import asides, links, trimming
from models_app.causal.mining.clauses import (
    LONGEST_CLAUSE,
    OPENERS,
    clauses,
    without_stranded_topic,
)
from models_app.causal.mining.interruptions import start_of_remarks
from models_app.causal.mining.noun_links import (
    BEFORE_NOUN,
    follows_clause,
    noun_candidates,
    noun_links,
)
from models_app.causal.mining.phrases import COMMAS
from models_app.causal.mining.predicates import is_action, last_words
from models_app.causal.mining.roles import is_cause, is_received
from models_app.causal.mining.words import CONTEXT, TaggedText
from models_app.causal.pairs import FAMILIES, family_of
from models_app.spans import Span

# An effect further than this from its noun is in another headline of an unpunctuated list.
_FARTHEST = 60
_STUDIED = frozenset(FAMILIES)
_SURE_BUT = re.compile(
    r"が、(?<=[るた]が、)|が、(?<=(?:ない|ます|です)が、)|ものの、(?<=[るたい]ものの、)"
)
_SURELY_AN_AGENT = re.compile(r"(?<=[者氏軍府庁])によ")
_BRACKET = re.compile(f"[{re.escape(OPENERS)}]")


class Cut(NamedTuple):
    cause: Span
    connective: Span
    effect: Span


class LinkedSentence:
    """Every link is a boundary, wanted or not, so a pair is cut alike whichever are wanted."""

    def __init__(self, tagged: TaggedText) -> None:
        self.text, self.tagged = tagged.text, tagged
        self._reasons = [*links.causal_links(tagged), *links.causal_links(tagged, links.FURTHER)]
        self._after_nouns = list(noun_links(tagged))
        self._contrasts = list(links.other_links(tagged, links.CONTRASTIVE))
        main_reasons = (link for link in self._reasons if not self._is_embedded(link))
        self._boundaries = sorted([*main_reasons, *self._contrasts])

    def cuts(self, wanted: Collection[str], trimmed: bool) -> list[Cut]:
        # By where they end, so that ものだから, if it is wanted, takes the place of its own から.
        reasons = {link[1]: link for link in self._reasons if self._family(link) in wanted}
        found = [self.clause_cut(link, trimmed) for link in reasons.values()]
        found += [
            self._noun_cut(link, trimmed)
            for link in self._after_nouns
            if self._family(link) in wanted
        ]
        if "て" in wanted:
            taken = {end for _, end in self._after_nouns}
            steps = list(links.sequential_links(self.tagged))
            boundaries = sorted([*self._boundaries, *steps])
            found += [
                self.clause_cut(link, trimmed, boundaries) for link in steps if link[1] not in taken
            ]
        return sorted((cut for cut in found if cut), key=lambda cut: cut.connective)

    def clause_cut(
        self, link: Span, trimmed: bool = True, boundaries: Sequence[Span] = ()
    ) -> Cut | None:
        sides = clauses(self.text, self._with_remarks(link), boundaries or self._boundaries)
        if not sides:
            return None
        wide = Cut(without_stranded_topic(self.tagged, *sides), link, sides[1])
        return self._trimmed(wide) if trimmed else wide

    def cut_across(self, link: Span, trimmed: bool) -> Cut | None:
        """For a text of two sentences, of which the second opens with `link`."""
        sides = clauses(self.text, link, self._contrasts)
        if not sides:
            return None
        if not trimmed:
            return Cut(sides[0], link, sides[1])
        sides = clauses(self.text, link, self._boundaries) or sides
        cause = asides.without_reporting(self.tagged, sides[0])
        return self._trimmed(Cut(cause, link, sides[1]))

    def _trimmed(self, wide: Cut) -> Cut:
        inner = self._near(wide.connective)
        cause = trimming.trimmed_cause(self.tagged, wide.cause, inner)
        effect = trimming.trimmed_effect(self.tagged, wide.effect, inner)
        if self.text.endswith(("ために", "為に"), 0, wide.effect[0]):
            effect = trimming.within_relative_clause(self.tagged, effect)
        cause = trimming.without_effects_topic(self.tagged, cause, effect)
        return Cut(cause, wide.connective, effect)

    def _noun_cut(self, link: Span, trimmed: bool) -> Cut | None:
        tagged, connective, inner = self.tagged, self.text[slice(*link)], self._near(link)
        gap = self._with_remarks(link) if follows_clause(connective) else link
        sides = clauses(self.text, gap, self._boundaries)
        if not sides:
            return None
        if follows_clause(connective):
            cause = trimming.trimmed_cause(tagged, without_stranded_topic(tagged, *sides), inner)
        else:
            cause = trimming.noun_cause(tagged, sides[0], inner)
        if connective in BEFORE_NOUN:
            effect = trimming.modified_noun(tagged, sides[1], inner)
        else:
            effect = trimming.trimmed_effect(tagged, sides[1], inner)
            if not self.text.startswith(COMMAS, link[1]):
                effect = trimming.within_relative_clause(tagged, effect)
        before, after = tagged.between(*cause), tagged.between(*effect)
        if not (before and after and is_cause(before, connective, after)):
            return None
        if is_received(tagged.ending_at(cause[0]), connective) or effect[0] - link[1] > _FARTHEST:
            return None
        return Cut(cause, link, effect) if trimmed else Cut(sides[0], link, sides[1])

    def _with_remarks(self, link: Span) -> Span:
        """A remark between a predicate and its connective is in neither clause."""
        return start_of_remarks(self.text, link[0]), link[1]

    def _near(self, link: Span) -> Sequence[Span]:
        """The links after nouns that a clause of this one could hold."""
        first = bisect_left(self._after_nouns, (link[0] - LONGEST_CLAUSE, 0))
        last = bisect_left(self._after_nouns, (link[1] + LONGEST_CLAUSE, 0))
        return self._after_nouns[first:last]

    def _family(self, link: Span) -> str:
        return family_of(self.text[slice(*link)])

    def _is_embedded(self, link: Span) -> bool:
        """A purpose is a part of the clause around it, as is any ために with no comma after it."""
        if self.text[link[1] - 1] != "に":
            return False
        return not self.text.startswith(("、", "，", ","), link[1]) or is_action(
            *last_words(self.text, self._with_remarks(link)[0])[1:]
        )


def part_to_tag(text: str, wanted: frozenset[str]) -> Span | None:
    """The part between the "buts" around its links, or None if a sentence can hold no link."""
    if "て" in wanted:
        return 0, len(text)
    places = [one.start() for one in links.CAUSAL.finditer(text)]
    if not wanted <= _STUDIED:
        places += [one.start() for one in links.FURTHER.finditer(text)]
        after_nouns = [one.start() for one in noun_candidates(text)]
        if places or not all(_SURELY_AN_AGENT.match(text, place) for place in after_nouns):
            places += after_nouns
    if not places:
        return None
    start, end = 0, len(text)
    for but in _SURE_BUT.finditer(text):
        # One in a bracket may not end the clause around it.
        if _BRACKET.search(text, 0, but.start()):
            break
        if but.end() <= min(places):
            start = max(but.start() - CONTEXT // 2, 0)
        elif but.start() > max(places):
            return start, but.end()
    return start, end
