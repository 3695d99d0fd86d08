"""Rows from JSON Lines, a JSON object or an array of objects, however they are indented."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from annotate.formats import limits
from annotate.formats.rows import Row, field_name, spelling, undecoded, with_chosen
from annotate.formats.sources import UNDECODED, Source
from models_app.problems import Problem, gettext_noop

# The second half finds JSON Lines whose first line is broken.
JSON_START = re.compile(r"""\A\s*(\{\s*(["'}]|\w+\s*:|\Z)|\[\s*([{\[\]"]|\Z))|^\{\s*\"""", re.M)
OBJECT_ON_ONE_LINE = re.compile(r"(\A\s*|[\r\n])\{[^\r\n]*\}[ \t,]*([\r\n]|\Z)")
# Comment lines and code fences come along when JSON is copied from a page.
BETWEEN_VALUES = re.compile(r"(?:[\s,]+|^(?:#|//|```)[^\r\n]*)*+", re.MULTILINE)
# Not strict: a tab or a line break pasted into a string has only one meaning.
DECODER = json.JSONDecoder(strict=False)


def is_json(source: Source) -> bool:
    return bool(JSON_START.search(_past_comments(source.opening)))


def json_rows(source: Source) -> Iterator[Row | Problem]:
    if not source.columns:
        return _rows(source)
    return (
        row if isinstance(row, Problem) else replace(row, fields=with_chosen(row, source.columns))
        for row in _rows(source)
    )


def _rows(source: Source) -> Iterator[Row | Problem]:
    opening = _past_comments(source.opening)
    if OBJECT_ON_ONE_LINE.search(opening) and not re.match(r"\s*\[\s*[{\[]", opening):
        for number, line in enumerate(source.lines(), 1):
            yield from _rows_in(line, source.name, number)
    else:
        yield from _rows_in(source.whole(limits.MAX_HELD_CHARACTERS), source.name, 1)


def _rows_in(text: str, name: str, line: int) -> Iterator[Row | Problem]:
    """Decode an array element by element, so that those before a fault are kept."""
    position = counted = element = 0
    in_array = False
    while (position := _next_value(text, position)) < len(text):
        line += text.count("\n", counted, position)
        counted = position
        if text[position] == ("]" if in_array else "["):
            in_array = not in_array
            position += 1
            continue
        try:
            value, position = DECODER.raw_decode(text, position)
        except (ValueError, RecursionError) as error:
            yield _broken(error, text, position, name, line)
            return
        element += in_array
        yield _row(value, f"{name}:{line}#{element}" if in_array else f"{name}:{line}")
    if in_array:
        yield _cut_off(f"{name}:{line}")


def _past_comments(opening: str) -> str:
    return opening[_next_value(opening, 0) :]


def _next_value(text: str, position: int) -> int:
    gap = BETWEEN_VALUES.match(text, position)
    return gap.end() if gap else position


def _row(value: Any, place: str) -> Row | Problem:
    if not isinstance(value, dict):
        return Problem(
            gettext_noop("%(place)s: a JSON object with named fields is needed here."), place=place
        )
    if isinstance(data := value.get("data"), dict):
        # A Label Studio task. Its project may call the text anything.
        texts = [one for one in data.values() if isinstance(one, str)]
        value = ({"text": texts[0]} if len(texts) == 1 else {}) | value | data
    elif isinstance(data, str) and "text" not in value:
        # doccano up to 1.6.
        value = {"text" if key == "data" else key: field for key, field in value.items()}
    keys: dict[str, str] = {}
    for key in value:
        name = field_name(key)
        # A field under its proper name outranks one under another, which is kept as unread.
        is_taken = name in keys or (name != key and name in value)
        keys[f"{spelling(key)}#" if is_taken else name] = key
    fields = {name: value[key] for name, key in keys.items()}
    return Row(place, fields, keys, fields)


def _broken(error: Exception, text: str, start: int, name: str, line: int) -> Problem:
    if not isinstance(error, json.JSONDecodeError):
        return Problem(
            gettext_noop("%(place)s: the JSON is nested too deeply, or a number is too long."),
            place=f"{name}:{line}",
        )
    end = len(text.rstrip())
    line += text.count("\n", start, min(error.pos, end))
    place = f"{name}:{line}"
    if error.pos >= end or error.msg.startswith("Unterminated"):
        return _cut_off(place)
    if UNDECODED in text[start : error.pos + 1]:
        return undecoded(place)
    return Problem(
        gettext_noop("%(place)s: not valid JSON at column %(column)s (%(cause)s)."),
        place=place,
        column=error.colno,
        cause=error.msg.removesuffix(" at"),
    )


def _cut_off(place: str) -> Problem:
    return Problem(gettext_noop("%(place)s: the JSON is cut off before its end."), place=place)
