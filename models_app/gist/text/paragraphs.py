"""Tells the line breaks that end a paragraph from those that only wrap a line."""

import re
from dataclasses import dataclass
from itertools import pairwise

from models_app.gist.text.lines import PARAGRAPH_END, WIDEST_WRAP, columns, lines, with_indent
from models_app.gist.text.markers import MARKER
from models_app.gist.text.sentences import CLOSERS, STOPS, Asides
from models_app.spans import Span

_COLONS = "：:︰"
_NEVER_FIRST = CLOSERS + STOPS + _COLONS + "，、"
_RUN_IN_ITEM = re.compile(rf"(?:[。：:︰][」』]?|部分|方面)\s*+(?=(?:{MARKER.pattern}))")
_AFTER_PARAGRAPH_END = re.compile(rf"{PARAGRAPH_END}\s*+")
# Digits and spaces leave a full line this many columns short of the margin.
_RAGGED = 6


@dataclass(frozen=True)
class Paragraph:
    start: int
    end: int
    # caption, heading, body, table or closing
    role: str
    # front, holding, facts, reasons, end or appendix
    section: str
    # List nesting, from 0 to 3.
    depth: int
    # Only body paragraphs have any.
    sentences: list[Span]


def split_paragraphs(text: str, start: int, end: int) -> list[Span]:
    rows = lines(text, start, end)
    if not rows:
        return []
    widths = [columns(text[with_indent(text, first, start) : last]) for first, last in rows]
    margin = _margin(text, rows, widths)
    starts = [rows[0][0]]
    for (above, below), width in zip(pairwise(rows), widths, strict=False):
        if _breaks(text, above, below, width, margin):
            starts.append(below[0])
    for row in rows:
        if row[1] - row[0] > WIDEST_WRAP or len(rows) == 1:
            asides = Asides(text, *row)
            items = _RUN_IN_ITEM.finditer(text, *row)
            starts += [item.end() for item in items if item.end() not in asides]
    starts += [gap.end() for gap in _AFTER_PARAGRAPH_END.finditer(text, starts[0], rows[-1][1])]
    return [
        (first, first + len(text[first:last].rstrip()))
        for first, last in pairwise([*sorted(set(starts)), end])
    ]


def _margin(text: str, rows: list[Span], widths: list[int]) -> int | None:
    """The column at which lines were wrapped, or None if they were not."""
    cut = sorted(
        width
        for row, width in zip(rows[:-1], widths, strict=False)
        if not _is_finished(text, row) and width <= 2 * WIDEST_WRAP
    )
    return cut[len(cut) * 2 // 3] if cut else None


def _is_finished(text: str, row: Span) -> bool:
    return text[row[0] : row[1]].rstrip(CLOSERS).endswith(tuple(STOPS + _COLONS))


def _breaks(text: str, above: Span, below: Span, width: int, margin: int | None) -> bool:
    if text[below[0]] in _NEVER_FIRST:
        return False
    finished = _is_finished(text, above)
    numbered = bool(MARKER.match(text, below[0]))
    if margin is None or width > 2 * WIDEST_WRAP:
        return finished or numbered
    if finished:
        outdented = text[above[0] - 1] in " \u3000" and text[below[0] - 1] in "\r\n"
        blank_line = text.count("\n", above[1], below[0]) > 1
        return numbered or outdented or blank_line or abs(width - margin) > _RAGGED
    # A line that stops early with no full stop is the title of an item.
    if text[above[1] - 1] in "，、":
        return False
    if numbered:
        titled = text.endswith(("部分", "方面"), *above) and text[below[0] - 1] in "\r\n \u3000"
        return titled or width < margin - _RAGGED
    return bool(MARKER.match(text, above[0])) and width < margin * 2 // 3
