"""The passage that a citation supports. All offsets are into condensed text."""

import re
from bisect import bisect_right
from collections.abc import Sequence

from models_app.spans import Span

_ON_AUTHORITY = re.compile("[^,。;]{0,14}?(?:判例|先例|解釋|意旨|要旨|見解|參照|參看|資參|闡|同旨)")
# Lower courts' judgments are also produced as evidence, in these very words.
_ON_RECORD = re.compile("[^,。;]{0,14}?(?:可參|足參|供參|可稽|可按|可循|著有|明示|揭示)")
_INTRODUCED = re.compile("(?:參照|參見|參閱|參看|參酌|參考|[(]參|著有):?$")
_QUOTATION_FOLLOWS = re.compile("[^,。;()「『]{0,16}(?:,[^,。;()「『]{0,6})?[「『]")
_STATEMENT_FOLLOWS = re.compile("[^,。;()]{0,16}?(?::|(?:略以|略謂|明示|揭示|指出|認為),?)")
_CLOSES = re.compile(
    "[^,。;]{0,14}?(?:參照|參看|[可足供]資?(?:參|稽|按|循|覆按)|著有|在案|自明|即明|甚明|明文|闡|同旨"
    "|同此|見解|[。;)]|$)"
)
_OPEN_BRACKET = re.compile("[(〔【][^()〔〕【】]{0,40}$")
_LEAD_IN = re.compile("[^,。;」』]{0,14}$")
_RULE_OPENS = re.compile("[^,「]{0,6}按")
# A sentence that is none of the earlier case's: this case's facts, or a statute's words.
_NOT_QUOTED = re.compile("本件|本案|經查|上訴人|系爭|原審|定有明文|有明文|所?明定|所規定|參照")
_THIS_CASE = re.compile("本件|系爭|上訴人|原告|兩造")
_QUOTES = {"「": "」", "『": "』"}
_SHORTEST = 8
_LONGEST_QUOTATION = 1500
_MOST_SENTENCES = 4


def supported_passage(
    text: str, cited: Span, sentences: Sequence[Span], floor: int, top_court: bool
) -> Span | None:
    """None for a case that is only mentioned.

    `cited` is a list of cases, `sentences` are those of its paragraph, and `floor` is where the
    list before it ended.
    """
    start, end = cited
    at = bisect_right(sentences, start, key=lambda sentence: sentence[0]) - 1
    opening, close = max(sentences[at][0], floor), max(sentences[at][1], end)
    introduced = _INTRODUCED.search(text, max(opening, start - 4), start)
    bracket = _OPEN_BRACKET.search(text, max(opening, start - 41), start)
    on_record = top_court and (bracket or _ON_RECORD.match(text, end))
    if not (
        introduced
        or _ON_AUTHORITY.match(text, end)
        or (top_court and _QUOTATION_FOLLOWS.match(text, end, close))
        or (on_record and not _THIS_CASE.search(text, opening, start))
    ):
        return None
    if not bracket:
        if quotation := _QUOTATION_FOLLOWS.match(text, end, close):
            first = quotation.end() - 1
            last = text.find(_QUOTES[text[first]], first, first + _LONGEST_QUOTATION)
            return first, last + 1 if last > 0 else close
        if statement := _STATEMENT_FOLLOWS.match(text, end, close):
            return (statement.end(), close) if close - statement.end() >= _SHORTEST else None
        if not _CLOSES.match(text, end, close):
            # As in 依…判例意旨，…: the court applies the case, in words of its own.
            return None
    lead_in = bracket or _LEAD_IN.search(text, max(opening, start - 14), start)
    stop = lead_in.start() if lead_in else start
    if stop - opening < (2 if bracket else _SHORTEST):
        if not at or sentences[at - 1][0] < floor:
            return None
        at -= 1
        opening, stop = sentences[at]
    if opening == floor and opening > sentences[at][0]:
        return opening, stop
    return _passage_start(text, sentences[: at + 1], floor, stop), stop


def _passage_start(text: str, sentences: Sequence[Span], floor: int, stop: int) -> int:
    """A passage runs back over semicolons, and to the start of its quotation or its 按."""
    start = sentences[-1][0]
    unbroken, reached = True, start
    for first, last in reversed(sentences[-_MOST_SENTENCES:-1]):
        if first < floor or _RULE_OPENS.match(text, reached):
            break
        in_quotation = text.count("」", reached, stop) > text.count("「", reached, stop)
        if not in_quotation and _NOT_QUOTED.search(text, first, last):
            break
        reached = first
        unbroken = unbroken and text[last - 1] == ";"
        if unbroken or in_quotation or _RULE_OPENS.match(text, first):
            start = first
    return start
