"""Finds tables: drawn with box characters, or set in columns with spaces."""

import re
from itertools import groupby

from models_app.gist.text.lines import WIDEST_WRAP, lines, with_indent
from models_app.spans import Span

# Not ─ alone, which prose uses as a dash.
_BOX = re.compile("[│┃┌-╋║-╰]")
_RULE = re.compile(r"[─━═\s]{8,}")
_COLUMN_GAP = re.compile(r"\S(?:[ \u3000]{2,}+|\t++)\S")
_PROSE = re.compile("[，。；]")


def find_tables(text: str, start: int, end: int, *, aligned: bool = True) -> list[Span]:
    """Each table starts with its first row's indentation, so that its columns line up."""
    tables: list[Span] = []
    for style, group in groupby(lines(text, start, end), lambda line: _style(text, *line)):
        rows = list(group)
        first, last = rows[0][0], rows[-1][1]
        if style == "run-in":
            for row in rows:
                corners = [corner.start() for corner in _BOX.finditer(text, *row)]
                tables.append((corners[0], corners[-1] + 1))
        elif style == "drawn" or (style == "aligned" and aligned and len(rows) > 1):
            tables.append((with_indent(text, first, start), last))
    return tables


def _style(text: str, start: int, end: int) -> str:
    if box := _BOX.search(text, start, end):
        if box.start() == start:
            return "drawn"
        if _BOX.search(text, box.end(), end):
            return "run-in" if box.start() - start > WIDEST_WRAP else "drawn"
    if _RULE.fullmatch(text, start, end):
        return "drawn"
    if _COLUMN_GAP.search(text, start, end) and not _PROSE.search(text, start, end):
        return "aligned"
    return ""
