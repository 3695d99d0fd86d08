"""Cuts a text that holds several judgments, and pairs them with the gists that precede them.

The Supreme Court's 具有參考價值之裁判要旨暨裁判全文 has a table of contents, numbered gists, and
then the full texts. The contents have misprints, so only headings are believed.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from annotate.formats.rows import Row
from models_app.gist.text.dates import NUMERAL, read_number, squeeze
from models_app.problems import Problem, gettext_noop

CASE = rf"({NUMERAL})(?:年度?|,)([^\d,、。年]{{1,6}}?)(?:字?第|,)({NUMERAL})"
GIST_HEADING = re.compile(
    rf"{NUMERAL}[、.](?:最高法院)?{CASE}[^。,]{{0,60}}?(?:號|判決|裁定|全文\))"
)
NUMBER_LINE = re.compile("【?裁判字號")
DATE_LINE = re.compile("【裁判日期】|裁判日期:")
STATUTES = re.compile("【?(參考|相關)法條")
BANNER = re.compile(r".{0,12}法院裁判書-*.{0,4}類")
# The heading of a full text wraps over this many lines at most.
HEADING_LINES = 3
LONGEST_HEADING = 200

Case = tuple[int, str, int]


def judgment_rows(text: str, name: str) -> Iterator[Row | Problem]:
    """One row, with the text untouched, unless the text is a compilation."""
    lines = re.findall(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+", text)
    bare = [squeeze(line[:LONGEST_HEADING]) for line in lines]
    starts = sorted({_start(bare, at) for at, line in enumerate(bare) if DATE_LINE.match(line)})
    gists = _gists(lines, bare[: starts[0]]) if starts else {}
    if len(starts) < 2 and not gists:
        yield Row(name, {"text": text})
        return
    bounds = list(pairwise([*starts, len(lines)]))
    cases = [_case("".join(bare[start : start + HEADING_LINES])) for start, _ in bounds]
    gists = _with_misprints_mended(gists, cases)
    for number, (case, (start, end)) in enumerate(zip(cases, bounds, strict=True), 1):
        while not bare[end - 1] or BANNER.fullmatch(bare[end - 1]):
            end -= 1
        fields = {"text": "".join(lines[start:end]), "id": _written(case) if case else ""}
        yield Row(f"{name}#{number}", fields | {"gist": gists.get(case, "") if case else ""})
    for lost in (case for case in gists if case not in cases):
        template = gettext_noop("%(file)s has a gist for %(case)s, but not its full text.")
        yield Problem(template, file=name, case=_written(lost))


def _start(bare: list[str], date_line: int) -> int:
    above = [at for at in range(date_line - 1, max(date_line - 9, -1), -1) if bare[at]]
    named = (at for at in above[:HEADING_LINES] if NUMBER_LINE.match(bare[at]))
    return next(named, above[0] if above else date_line)


def _gists(lines: list[str], bare: list[str]) -> dict[Case, str]:
    headings = [at for at, line in enumerate(bare) if GIST_HEADING.fullmatch(line)]
    gists: dict[Case, str] = {}
    for start, end in pairwise([*headings, len(bare)]):
        body = range(start + 1, end)
        stop = next((at for at in body if STATUTES.match(bare[at]) or BANNER.match(bare[at])), end)
        kept = (lines[at] for at in range(start + 1, stop) if bare[at] != "(裁判書全文)")
        if case := _case(bare[start].partition("、")[2] or bare[start].partition(".")[2]):
            gists[case] = f"{gists.get(case, '')}\n{''.join(kept)}".strip()
    return gists


def _with_misprints_mended(gists: dict[Case, str], cases: list[Case | None]) -> dict[Case, str]:
    """A gist whose number has no text goes with the text in its place, if only one part differs."""
    mended = dict(gists)
    for headed, case in zip(gists, cases, strict=False):
        unmatched = case and headed not in cases and case not in gists
        if case and unmatched and sum(a != b for a, b in zip(headed, case, strict=True)) == 1:
            mended[case] = mended.pop(headed)
    return mended


def _case(heading: str) -> Case | None:
    found = re.search(CASE, heading.replace("臺", "台"))
    return (read_number(found[1]), found[2], read_number(found[3])) if found else None


def _written(case: Case) -> str:
    return "{}年度{}字第{}號".format(*case)
