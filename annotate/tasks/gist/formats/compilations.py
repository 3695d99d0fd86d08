"""Cuts a text that holds several judgments, and pairs them with the gists that precede them.

The Supreme Court's 具有參考價值之裁判要旨暨裁判全文 has a table of contents, numbered gists, and
then the full texts. The contents have misprints, so only headings are believed.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from annotate.formats.rows import Row
from annotate.tasks.gist.formats.boundaries import LONGEST_LINE, Boundaries
from annotate.tasks.gist.formats.case_numbers import CaseNumber, cases_in, written
from annotate.tasks.gist.formats.numbered_gists import (
    BANNER,
    STATUTES,
    NumberedGist,
    numbered_gists,
)
from annotate.tasks.gist.formats.withheld import notice_at_end, withheld_notice
from models_app.gist.text.dates import squeeze
from models_app.gist.text.folding import fold
from models_app.gist.text.header import read_header
from models_app.gist.text.margins import blank_numbers
from models_app.problems import Problem, gettext_noop

_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
# The heading of a full text wraps over this many lines at most.
HEADING_LINES = 3


@dataclass(frozen=True)
class _Entry:
    cases: list[CaseNumber]
    # Empty for a judgment that is withheld.
    text: str = ""
    has_header: bool = False


def judgment_rows(text: str, name: str) -> Iterator[Row | Problem]:
    """One row, with the text untouched, unless the text is a compilation."""
    given, blanked = _LINE.findall(text), blank_numbers(text)
    lines = given if blanked == text else _LINE.findall(blanked)
    bare = [fold(line[:LONGEST_LINE]) for line in lines]
    starts = [_with_its_number(given, bare, at) for at in Boundaries(lines, bare).starts()]
    front_end, entries = _without_notices(bare, 0, starts[0] if starts else len(bare))
    gists = numbered_gists(lines, bare[:front_end])
    if not starts and not ("要旨" in text[:LONGEST_LINE] or any(map(STATUTES.match, bare))):
        gists = []
    for place, (start, end) in enumerate(pairwise([*starts, len(bare)])):
        end, withheld = _without_notices(bare, start, end)
        if start < end:
            header = read_header("".join(lines[start:end]))
            heading = squeeze(header.number) or _heading(bare[start:end])
            # What stands above the first of several is kept, unless it is a compilation's front.
            is_first = not (place or gists or header.end or entries)
            own = "".join(given[0 if is_first else start : end])
            entries.append(_Entry(cases_in(heading), own, header.end > 0))
        entries += withheld
    if not gists and (not starts or [bool(one.text) for one in entries] == [True]):
        yield Row(name, {"text": text})
    else:
        yield from _paired(entries, gists, name)


def gist_without_text(place: str, case: str) -> Problem:
    template = gettext_noop("%(file)s has a gist for %(case)s, but not its full text.")
    return Problem(template, file=place, case=case)


def _with_its_number(given: list[str], bare: list[str], start: int) -> int:
    """A line's number may stand above it."""
    above = next((at for at in reversed(range(start)[-2:]) if given[at].strip()), start)
    return start if bare[above] else above


def _without_notices(bare: list[str], start: int, end: int) -> tuple[int, list[_Entry]]:
    """Where these lines end, less the notices and banners that stand last."""
    withheld: list[_Entry] = []
    while True:
        while end > start and (not bare[end - 1] or BANNER.fullmatch(bare[end - 1])):
            end -= 1
        if not (notice := notice_at_end(bare, start, end)):
            return end, withheld[::-1]
        end, cases = notice
        withheld.append(_Entry(cases))


def _heading(bare: list[str]) -> str:
    return next((line for line in [*filter(None, bare)][:HEADING_LINES] if cases_in(line)), "")


def _paired(entries: list[_Entry], gists: list[NumberedGist], name: str) -> Iterator[Row | Problem]:
    _mend_misprints(gists, entries)
    by_case: dict[CaseNumber, list[str]] = {}
    for gist in gists:
        for case in gist.cases:
            by_case.setdefault(case, []).append(gist.text)
    counts = Counter(case for entry in entries for case in set(entry.cases))
    for number, entry in enumerate(entries, 1):
        if not entry.text:
            yield withheld_notice(name, entry.cases)
            continue
        # A shared id would make a case's ruling a revision of its judgment.
        is_named = entry.cases and (entry.has_header or gists) and counts[entry.cases[0]] == 1
        own = dict.fromkeys(text for case in entry.cases for text in by_case.get(case, ()))
        fields = {"text": entry.text, "id": written(entry.cases[0]) if is_named else ""}
        yield Row(f"{name}#{number}", fields | {"gist": "\n".join(own).strip()})
    lost = (gist.cases[0] for gist in gists if counts.keys().isdisjoint(gist.cases))
    yield from (gist_without_text(name, written(case)) for case in dict.fromkeys(lost))


def _mend_misprints(gists: list[NumberedGist], entries: list[_Entry]) -> None:
    """A gist whose number has no text goes with the text in its place, if only one part differs."""
    headed = {case for gist in gists for case in gist.cases}
    printed = {case for entry in entries for case in entry.cases}
    for gist, entry in zip(gists, entries, strict=False):
        if entry.cases and printed.isdisjoint(gist.cases) and headed.isdisjoint(entry.cases):
            parts = zip(gist.cases[0], entry.cases[0], strict=True)
            if sum(ours != theirs for ours, theirs in parts) == 1:
                gist.cases = entry.cases
