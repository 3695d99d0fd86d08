"""Sentences in plain Japanese text, which may be hard-wrapped."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise

from models_app.spans import Span

_LINE = re.compile(r"([^\r\n]*)(?:\r\n|\r|\n|\Z)")
_WRAP = re.compile(r"[\r\n]\s*")
_STOP = re.compile(
    r"[。｡！？!?．](?:(?<=[。｡！？])|(?<=[!?])(?![!-~])|(?<=．)(?![0-9０-９A-Za-zＡ-Ｚａ-ｚ]))"
    r"[。！？!?]*([」』）)”]*)"
)
_OPENS_BLOCK = re.compile(r"\u3000|\s*(?:[・●○■□◆◇※*#①-⑳]|[-–]\s|[(（]?\d{1,2}[)）])")
_UNFINISHED = ("、", "，", "ので", "から", "ため", "が", "を", "に", "は", "て", "の")
_POLITE_ENDINGS = ("です", "ます", "ました", "ません", "ください")
_CONTINUATIONS = ("ので", "から", "ため", "が", "し、", "。")
_QUOTATION = re.compile(r"「[^「」]{1,300}」")
_WRAP_WIDTHS = range(10, 121)


def sentences(text: str) -> list[Span]:
    """Each sentence with its full stop, and without the white space around it."""
    spans = []
    for start, end in _paragraphs(text):
        for stop in _STOP.finditer(text, start, end):
            # 「…。」と述べた goes on after its quotation.
            if not (stop[1] and text.startswith(("と", "を", "の", "が"), stop.end())):
                spans.append(_stripped(text, start, stop.end()))
                start = stop.end()
        spans.append(_stripped(text, start, end))
    return [(start, end) for start, end in spans if start < end]


def whole_sentences(text: str) -> list[Span]:
    """As `sentences`, but one that holds a quotation of several goes on until that closes."""
    spans = sentences(text)
    quoted = [found.span() for found in _QUOTATION.finditer(text)] if "「" in text else []
    if not quoted:
        return spans
    joined: list[Span] = []
    for start, end in spans:
        opening, closing = quoted[max(bisect_left(quoted, (start, 0)) - 1, 0)]
        if joined and opening < start < closing and joined[-1][1] == start:
            start = joined.pop()[0]
        joined.append((start, end))
    return joined


def unwrap(text: str) -> str:
    return _WRAP.sub("", text) if "\n" in text or "\r" in text else text


def unwrapped_offsets(text: str, span: Span) -> list[int]:
    """Where in `text` each character of the unwrapped span stands."""
    start, end = span
    offsets: list[int] = []
    for wrap in _WRAP.finditer(text, start, end):
        offsets += range(start, wrap.start())
        start = wrap.end()
    return [*offsets, *range(start, end)]


def _paragraphs(text: str) -> Iterator[Span]:
    start = 0
    if "\n" not in text and "\r" not in text:
        yield 0, len(text)
        return
    for line, following in pairwise(_LINE.finditer(text)):
        if not _runs_on(line[1].strip(), following[1].rstrip()):
            yield start, line.end()
            start = line.end()
    yield start, len(text)


def _runs_on(line: str, following: str) -> bool:
    """Whether a line was wrapped, and is not a heading, a list item or a paragraph's last."""
    if not line or not following:
        return False
    if line.endswith(_UNFINISHED):
        return not _OPENS_BLOCK.match(following.lstrip())
    if _OPENS_BLOCK.match(following):
        return False
    if line.endswith(_POLITE_ENDINGS):
        return following.startswith(_CONTINUATIONS)
    return len(line) in _WRAP_WIDTHS and len(line) >= 0.75 * len(following.lstrip())


def _stripped(text: str, start: int, end: int) -> Span:
    piece = text[start:end]
    return end - len(piece.lstrip()), start + len(piece.rstrip())
