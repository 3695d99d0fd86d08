"""Finds what a gist says that its judgment does not: numbers, dates, citations and wording."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass

from models_app.gist.law.facts import Fact, KnownFacts, stated_facts
from models_app.gist.law.phrasing import unsupported_runs
from models_app.gist.text.folding import CLAUSE, fold, origins
from models_app.gist.text.margins import blank_margins

KINDS = ("number", "date", "citation", "wording")


@dataclass(frozen=True, order=True)
class Flag:
    # Code points in the wording.
    start: int
    end: int
    kind: str


def check_facts(wording: str, source: str) -> list[Flag]:
    """What `wording` has and `source` lacks, in order. No two flags overlap."""
    said, original = fold(wording), fold(blank_margins(source))
    if said in original:
        return []
    known, facts = KnownFacts(original), stated_facts(said)
    edges = [0, *(clause.end() for clause in CLAUSE.finditer(said)), len(said)]
    found = [
        (fact.start, fact.end, fact.kind)
        for fact in facts
        if fact not in known and _clause_of(fact, said, edges) not in original
    ]
    flagged = bytearray(len(said))
    for start, end in unsupported_runs(said, original, [(fact.start, fact.end) for fact in facts]):
        flagged[start:end] = b"\1" * (end - start)
    for start, end, _ in found:
        flagged[start:end] = bytes(end - start)
    found += [
        (*run.span(), "wording")
        for run in re.finditer(b"\1+", flagged)
        if any(map(str.isalpha, said[run.start() : run.end()]))
    ]
    at = origins(wording)
    flags: list[Flag] = []
    for start, end, kind in sorted(found):
        # One character, such as ㎏, can fold into several that lie in different flags.
        first = max(at[start], flags[-1].end if flags else 0)
        if first <= at[end - 1]:
            flags.append(Flag(first, at[end - 1] + 1, kind))
    return flags


def _clause_of(fact: Fact, said: str, edges: list[int]) -> str:
    """A quoted clause stands, even if leaving out its neighbours changes what 同法 points to."""
    start = edges[bisect_right(edges, fact.start) - 1]
    # With the mark before it, so that a clause "50元" is not found in "150元".
    if start == fact.start:
        start = max(start - 1, 0)
    return said[start : edges[bisect_left(edges, fact.end)]]
