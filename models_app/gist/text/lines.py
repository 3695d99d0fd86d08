"""The physical lines of a stored text."""

import re

from models_app.spans import Span

INKED_LINE = re.compile(r"\S(?:[^\r\n]*\S)?")
# No court wraps this wide, so a longer line was never wrapped.
WIDEST_WRAP = 60
# White space that ends a paragraph, whatever the lines around it look like.
PARAGRAPH_END = "\u2029"


def lines(text: str, start: int, end: int) -> list[Span]:
    """The lines of text[start:end] that are not blank, less the white space at their ends."""
    return [line.span() for line in INKED_LINE.finditer(text, start, end)]


def with_indent(text: str, start: int, floor: int) -> int:
    """Where the line's indentation begins, no earlier than `floor`."""
    while start > floor and text[start - 1] in " \t\u3000\xa0":
        start -= 1
    return start


def columns(line: str) -> int:
    """Printed width: a Chinese character takes two columns."""
    return 2 * len(line) - len(line.encode("ascii", "ignore"))
