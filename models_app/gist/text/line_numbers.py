"""The numbers down the margin of a court's PDF, which come along when its text is copied."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from models_app.gist.text.lines import lines
from models_app.spans import Span

_DIGITS_FIRST = re.compile(r"\n[ \t]*+(\d+)")
_ALONE = re.compile(r"(\d{1,4})[^\S\r\n]*+(?:\r\n?|\n|\Z)")
_SPACED = re.compile(r"(\d{1,4})[^\S\r\n]")
_JOINED = re.compile(r"(\d\d)")
_PAGE_NUMBER = re.compile(r"[-–—(（ ]*+(?:\d{1,3}|第[^頁]{1,5}頁(?:.{0,8}頁)?|續上頁)[-–—)） ]*+")
_PROSE = re.compile("[，。]")
_HOLDING = re.compile(r"^[^\S\n]*+主\s*+文\s*?$", re.MULTILINE)
_CLOSING = re.compile(r"^[^\S\n]*+中\s++華\s++民\s++國", re.MULTILINE)
# The numbers begin within this many characters of the text's start.
_OPENING = 3000
_SHORTEST_RUN = 3
# How many lines on the next number may stand.
_REACH = 3


class _Number(NamedTuple):
    line: int
    value: int
    style: re.Pattern[str]
    span: Span


def find_line_numbers(text: str) -> list[Span]:
    """Numbers that count the lines of the prose. Those of a table or a list are the text's own."""
    opening = _DIGITS_FIRST.findall("\n" + text[:_OPENING].replace("\r", "\n"))
    values = [int(digits[:2]) for digits in opening]
    if not any({first + 1, first + 2} <= {*values[at : at + 5]} for at, first in enumerate(values)):
        return []
    rows = lines(text, 0, len(text))
    # 01上訴人 can be told from a year or an amount only where the count is padded.
    is_padded = any(digits.startswith("01") for digits in opening)
    styles = [_ALONE, _SPACED, _JOINED] if is_padded else [_ALONE, _SPACED]
    runs = list(_runs([_readings(text, at, row[0], styles) for at, row in enumerate(rows)]))
    numbers = [number for run in runs for number in run]
    if not numbers or not _count_the_prose(text, rows, numbers):
        return []
    taken = {number.line for number in numbers}
    between_pages = {at for run in runs for at in (run[0].line - 1, run[-1].line + 1)} - taken
    page_numbers = [
        rows[at]
        for at in between_pages
        if 0 <= at < len(rows) and _PAGE_NUMBER.fullmatch(text, *rows[at])
    ]
    return sorted([number.span for number in numbers] + page_numbers)


def _readings(text: str, line: int, start: int, styles: list[re.Pattern[str]]) -> list[_Number]:
    found = (style.match(text, start) for style in styles)
    return [_Number(line, int(one[1]), one.re, one.span()) for one in found if one]


def _runs(readings: list[list[_Number]]) -> Iterator[list[_Number]]:
    """Each page counts afresh, and the last may have only a line or two."""
    line, has_begun = 0, False
    while line < len(readings):
        run = max((_run_from(first, readings) for first in readings[line]), key=len, default=[])
        is_last = has_begun and run and run[0].value == 1 and run[-1].line + 2 >= len(readings)
        if len(run) >= _SHORTEST_RUN or is_last:
            yield run
            line, has_begun = run[-1].line, True
        line += 1


def _run_from(first: _Number, readings: list[list[_Number]]) -> list[_Number]:
    run = [first]
    while True:
        last = run[-1]
        near = (one for line in readings[last.line + 1 : last.line + 1 + _REACH] for one in line)
        following = [one for one in near if one.value == last.value + 1]
        if not following or _is_page_number(last, readings):
            return run
        # Between two numbers that stand alone, a line of the text may begin with a number too.
        run.append(
            min(following, key=lambda one: one.style is not _ALONE)
            if first.style is _ALONE
            else following[0]
        )


def _is_page_number(number: _Number, readings: list[list[_Number]]) -> bool:
    """It stands alone, just above where the count starts again."""
    below = (one for line in readings[number.line + 1 : number.line + 3] for one in line)
    counts = [(one.value, one.style) for one in below if one.style is not _JOINED]
    starts_again = counts == [(1, _SPACED), (2, _SPACED)] or counts[:1] == [(1, _ALONE)]
    return number.style is _ALONE and starts_again


def _count_the_prose(text: str, rows: list[Span], numbers: list[_Number]) -> bool:
    prose = {at for at, row in enumerate(rows) if _PROSE.search(text, *row)}
    counted = sum(number.style is _ALONE or number.line in prose for number in numbers)
    # Numbers on lines of their own may be copied in a block, after their page.
    too_late = _CLOSING if numbers[0].style is _ALONE else _HOLDING
    return 2 * counted > len(prose) and not too_late.search(text, 0, numbers[0].span[0])
