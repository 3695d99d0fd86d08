"""Wikipedia's articles as WikiExtractor writes them: between <doc> tags, or as JSON Lines."""

import re
from collections.abc import Iterator

from annotate.formats import limits
from annotate.formats.rows import Row
from annotate.formats.sources import Source
from models_app.problems import Problem

# It is not XML: a title's quotation marks and ampersands are not escaped.
_OPENING_TAG = re.compile(r'\s*<doc id="(?P<id>[^"]*)".*?(?: title="(?P<title>.*)")?>\s*\Z')
_FIRST_TAG = re.compile(r'\s*<doc id="')
_CLOSING_TAG = "</doc>"


def has_articles(source: Source) -> bool:
    return bool(_FIRST_TAG.match(source.opening))


def articles(source: Source) -> Iterator[Row]:
    """Without those that are only a title, as redirects are. Text outside the tags is kept."""
    place, key, title, text = "", "", "", ""
    for number, line in enumerate(source.lines(), 1):
        tag = _OPENING_TAG.match(line) if len(line) < limits.MAX_HEADER_CHARACTERS else None
        is_last = line.rstrip().endswith(_CLOSING_TAG)
        if not tag and len(text) <= 2 * limits.MAX_TEXT_CHARACTERS:
            place = place or f"{source.name}:{number}"
            text += line.rstrip().removesuffix(_CLOSING_TAG) if is_last else line
        if tag or is_last:
            yield from _article(place, key, title, text)
            place, key, title, text = "", "", "", ""
        if tag:
            place, key, title = f"{source.name}:{number}", tag["id"], tag["title"] or ""
    yield from _article(place, key, title, text)


def is_empty_article(row: Row | Problem) -> bool:
    """Whether a row of JSON is a redirect, or another page with no text."""
    if isinstance(row, Problem) or not row.fields.keys() >= {"id", "url", "title", "text"}:
        return False
    return "?curid=" in str(row.fields["url"]) and not str(row.fields["text"]).strip()


def _article(place: str, key: str, title: str, text: str) -> Iterator[Row]:
    if text.strip() not in ("", title):
        yield Row(place, {"id": key, "text": text.strip()})
