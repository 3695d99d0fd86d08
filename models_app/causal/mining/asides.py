"""What stands around a clause and is no part of it: its source, a dateline, a note."""

import re

from models_app.causal.markup import URL
from models_app.causal.mining.clauses import stripped
from models_app.causal.mining.phrases import (
    modifies_a_noun,
)
from models_app.causal.mining.words import TaggedText
from models_app.spans import Span

_DATELINE = re.compile(r"\d{4}年\d+月\d+日(?:[(（].[)）])?[:：]")
_SOURCE = re.compile(
    r"(?:によ(?:ると|れば|りますと)|に(?:拠|依)(?:ると|れば)|の(?:話|調べ)(?:では|だと|として))[、，,]?"
)
_LABEL = re.compile(r"(?:[①-⑳※●○■□◆◇]|[【〔(（\[][^【〔(（\[]{1,30}?[】〕)）\]](?![ぁ-ん]))\s*")
# What numbers an item of a list, and not the 1. of 1.5倍 or the 二、 of 二、三日.
# A list that runs on within the clause keeps all its numbers.
_ITEM_MARK = re.compile(
    r"(?:\d{1,2}[.．)）](?!\d|.{1,200}?、\d[.．)）]\D)"
    r"|[一二三四五六七八九十]{1,2}、(?![一二三四五六七八九十\d])"
    r"|[a-z][.)]\s|[ア-コ][.．)）\s]|[-*]\s)\s*"
)
_TAG = rf"(?:{URL}|[#＃@＠][^\s\d、。][^\s、。]{{0,50}}+)"
# Before a particle, an address or a tag is what the clause is about.
_OPENING_TAG = re.compile(rf"(?:RT )?{_TAG}(?:\s+(?![がはをにのでも](?![ぁ-ん]))|(?=[^ぁ-ん\s]))")
_TAG_SIGN = re.compile("[/#＃@＠]")
_CLOSING_TAGS = re.compile(rf"(?:\s*{URL}|\s+{_TAG})++$")
_LEAD_IN = re.compile(
    r"(?:(?:また|さらに|更に|なお|ただし|しかし|そして|そのため|このため|その一方で?|そのほか|ちなみに|そこで|まして|あるいは|一方(?![的通向のがはにをで])|その結果|(?:最悪|その)の?場合に?は?)[、，,]?"
    r"|(?:特に|例えば|実際に?|結果(?:として|的に)|逆に|ただ|同時に|その他|あわせて|併せて|したがって|よって)[、，,])"
    r"(?![ぁ-ん](?![^ぁ-ん]))"
)
_OPENING = re.compile("|".join(one.pattern for one in (_LABEL, _ITEM_MARK, _LEAD_IN, _OPENING_TAG)))
_NOTE = re.compile(r"[\s。]*[(（【][^(（【]{1,30}[)）】]$")
_REPORTED = re.compile(
    r"と(?<=[うくぐすたつぬぶむるいだ、]と)"
    r"[、，,]?(?:[^、，,]{1,15}[はが]|[^、，,]{1,15}から)?"
    r"(?:いう|してい[るた]|の(?:こと|話|声)|(?:いう|いった)(?:話|声|こと)|聞[いくき]|報じ|伝え|述べ|話し|語っ|(?:発表|説明|報道)[しさす])"
    r"(?:[ぁ-ん]|聞|多){0,10}$"
)


def without_reporting(sentence: TaggedText, clause: Span) -> Span:
    """Without the と報じた or としている after what was said."""
    if reported := _REPORTED.search(sentence.text, clause[0] + 1, clause[1]):
        start, end = stripped(sentence.text, clause[0], reported.start())
        last = sentence.ending_at(end)
        if modifies_a_noun(last) or last.surface == "だろう":
            return start, end
    return clause


def without_source(text: str, span: Span) -> Span:
    """From after the last dateline, or the last source that is named: 新聞によると."""
    start, end = span
    for source in _SOURCE.finditer(text, start, end - 1):
        if text.count("「", span[0], source.start()) == text.count("」", span[0], source.start()):
            start = source.end()
    if ":" in text or "：" in text:
        start = max([start, *(one.end() for one in _DATELINE.finditer(text, start, end - 1))])
    return start, end


def without_note(text: str, span: Span) -> Span:
    """Without a closing note such as （東京都）, a post's tags, or the next item's dateline."""
    start, end = span
    if (":" in text or "：" in text) and (dateline := _DATELINE.search(text, start + 1, end)):
        end = dateline.start()
    if _TAG_SIGN.search(text, start, end) and (tags := _CLOSING_TAGS.search(text, start + 1, end)):
        end = tags.start()
    while text[end - 1] in ")）】" and (note := _NOTE.search(text, start + 1, end)):
        end = note.start()
    return start, end


def tidied(text: str, span: Span, otherwise: Span) -> Span:
    start, end = span if span == otherwise else stripped(text, *span)
    start, end = _without_lone_quote(text, start, end)
    while opening := _OPENING.match(text, start, end):
        start, end = stripped(text, opening.end(), end)
    return (start, end) if any(map(str.isalnum, text[start:end])) else otherwise


def _without_lone_quote(text: str, start: int, end: int) -> Span:
    """A spreadsheet saves a line that holds a comma between quotation marks."""
    if text.count('"', start, end) != 1:
        return start, end
    return stripped(text, start + (text[start] == '"'), end - (text[end - 1] == '"'))
