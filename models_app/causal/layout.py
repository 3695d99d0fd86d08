"""Sentences in plain Japanese text, which may be hard-wrapped."""

import re
from bisect import bisect_left

from models_app.causal.line_breaks import paragraphs
from models_app.causal.markup import EDITORS_NOTE
from models_app.causal.plain_text import WRAP
from models_app.spans import Span

_KANA = r"ぁ-ゖ\u3099\u309a"
_STOP = re.compile(
    r"[。｡！？!?．.](?:(?<=[。｡！？])|(?<=[!?])(?![!-~])|(?<=．)(?![0-9０-９A-Za-zＡ-Ｚａ-ｚ])"
    # A dot after Latin letters or digits may be in a number, an abbreviation or an address.
    rf"|(?<=[{_KANA}][．.])(?![.a-zａ-ｚ])|(?<=[々-鿿ｦ-ﾟ）)］\]%％]\.)(?![.0-9A-Za-z]))"
    r"[。！？!?]*([」』）)”｣]*)"
)
# 「…。」と述べた goes on after its quotation.
_AFTER_QUOTATION = re.compile(r"と(?!\u3099)|[をのが]|か\u3099|ため(?![ぁ-ん])")
_QUOTATION = re.compile(r"[「｢][^「」｢｣]{1,300}[」｣]")
_REMARK = re.compile(r"[(（](?<=[ぁ-ゖ\u3099].)[^(（)）]{1,200}[)）](?=ため|の[でて]|から)")
_OTHER_PUNCTUATION = re.compile(
    r"[,，.．](?<=[々-鿿）)\]].)(?<![0-9]\).)(?:(?<=[,，])|(?![.A-Za-z]))"
)
_USUAL_PUNCTUATION = str.maketrans(",，.．", "、、。。")


def sentences(text: str) -> list[Span]:
    """Each sentence with its full stop, and without the white space around it."""
    spans = []
    # A note may quote a full stop.
    masked = EDITORS_NOTE.sub(lambda note: "〓" * len(note[0]), text) if "［" in text else text
    for start, end in paragraphs(text):
        for stop in _STOP.finditer(masked, start, end):
            if not (stop[1] and _AFTER_QUOTATION.match(text, stop.end())):
                spans.append(_stripped(text, start, stop.end()))
                start = stop.end()
        spans.append(_stripped(text, start, end))
    return [(start, end) for start, end in spans if start < end]


def whole_sentences(text: str) -> list[Span]:
    """As `sentences`, but one goes on until its quotation, or a remark before its link, closes."""
    spans = sentences(text)
    if len(spans) < 2:
        return spans
    if "「" in text or "｢" in text:
        spans = _joined_within(spans, _QUOTATION, text)
    return _joined_within(spans, _REMARK, text) if "（" in text or "(" in text else spans


def unwrap(text: str) -> str:
    return WRAP.sub("", text)


def with_usual_punctuation(text: str) -> str:
    """With the 、 and 。 that the grammar knows in place of commas and dots. No offset moves."""
    if not ("," in text or "." in text or "，" in text or "．" in text):
        return text
    return _OTHER_PUNCTUATION.sub(lambda mark: mark[0].translate(_USUAL_PUNCTUATION), text)


def _joined_within(spans: list[Span], brackets: re.Pattern[str], text: str) -> list[Span]:
    enclosed = [found.span() for found in brackets.finditer(text)]
    if not enclosed:
        return spans
    joined: list[Span] = []
    for start, end in spans:
        opening, closing = enclosed[max(bisect_left(enclosed, (start, 0)) - 1, 0)]
        if joined and opening < start < closing and text[joined[-1][1] : start] in ("", " "):
            start = joined.pop()[0]
        joined.append((start, end))
    return joined


def _stripped(text: str, start: int, end: int) -> Span:
    piece = text[start:end]
    return end - len(piece.lstrip()), start + len(piece.rstrip())
