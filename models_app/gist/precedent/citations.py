"""The cases that a judgment cites, and the sentences in which it repeats them."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from models_app.gist.law.cases import Case, read_case
from models_app.gist.precedent.case_names import JUDICIAL_YUAN, case_name
from models_app.gist.precedent.passages import supported_passage
from models_app.gist.precedent.references import Reference, find_references
from models_app.gist.text.condensed import Condensed
from models_app.gist.text.margins import blank_numbers
from models_app.gist.text.parse import Layout, parse
from models_app.spans import Span, chosen

_TOP_COURTS = ("最高", "憲法", JUDICIAL_YUAN)


@dataclass(frozen=True)
class Citation:
    span: Span
    # Such as 最高法院87年度台上字第1284號. See `case_name`.
    case: str
    # "civil" or "criminal" where the citation says so. One case of each can have the same name.
    case_type: str
    # What it supports. None for a case that is only mentioned, such as this one's own history.
    passage: Span | None


def read_citations(text: str) -> list[Citation]:
    return citations_in(blank_numbers(text), parse(text), read_case(text))


def citations_in(text: str, layout: Layout, case: Case) -> list[Citation]:
    """`read_citations` for a text that is already parsed. The caption and preamble cite nothing."""
    condensed, own_name = Condensed(text), case_name(case)
    citations, floor = [], 0
    for listed in _lists(find_references(condensed.text, case.court)):
        cited = listed[0].start, listed[-1].end
        position, _ = condensed.span_in_whole(*cited)
        at = bisect_right(layout.paragraphs, position, key=lambda paragraph: paragraph.start)
        paragraph = layout.paragraphs[at - 1]
        if paragraph.section == "front" or paragraph.role == "caption":
            continue
        sentences = [
            (condensed.offset_of(start), condensed.offset_of(end))
            for start, end in _sentences_up_to(paragraph.sentences, position)
        ]
        top_court = listed[0].court.startswith(_TOP_COURTS)
        found = sentences and supported_passage(condensed.text, cited, sentences, floor, top_court)
        passage = condensed.span_in_whole(*found) if found else None
        floor = cited[1]
        citations += [
            Citation(condensed.span_in_whole(one.start, one.end), name, one.case_type, passage)
            for one in listed
            if (name := one.court + one.number) != own_name
        ]
    return citations


def quoting_sentences(
    text: str, sentences: Sequence[Span], citations: Iterable[Citation]
) -> list[bool]:
    """For each sentence, whether over half of it is an earlier case's words or their citation."""
    repeated = [
        (min(one.span[0], one.passage[0]), max(one.span[1], one.passage[1]))
        for one in citations
        if one.passage
    ]
    return chosen(text, sentences, repeated) if repeated else [False] * len(sentences)


def _lists(references: Iterable[Reference]) -> list[list[Reference]]:
    lists: list[list[Reference]] = []
    for reference in references:
        if not reference.joined:
            lists.append([])
        lists[-1].append(reference)
    return lists


def _sentences_up_to(sentences: Sequence[Span], position: int) -> Sequence[Span]:
    """The one at `position`, and as many before it as a passage can take."""
    stop = bisect_right(sentences, position, key=lambda sentence: sentence[0])
    return sentences[max(stop - 6, 0) : stop]
