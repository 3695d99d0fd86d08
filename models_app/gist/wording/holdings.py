"""Arranges highlighted text into paragraphs, and tells which of them open a holding."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from models_app.gist.reflow import clean, visible_runs
from models_app.gist.text.markers import MARKER
from models_app.gist.text.paragraphs import Paragraph
from models_app.gist.wording.openings import is_only_an_opening, opening_pieces
from models_app.spans import Span, tidy

# Where the court turns from the rule to the case before it.
_APPLICATION = re.compile("(?:[經卷惟]?查|[又而然惟是])?[，：]?(?:本件|本案|原判決|原裁定|原審)")
# Opening words that turn to another point.
_NEW_POINT = re.compile("按|查|另|至|此外")
# A paragraph such as 四、惟按： belongs to the one that it leads in to.
_LONGEST_LEAD_IN = 16
_FIRST_ITEM = re.compile("[(（]? ?[一1１](?![0-9０-９])|[㈠⒈⑴①❶甲壹\uf584\uf67e\uf6b0\uf6b1]")


@dataclass
class GistParagraph:
    source: Paragraph
    opens_holding: bool
    # Whether nothing was left out between the paragraph before and this one.
    follows_on: bool
    # The text as it reads, and where each of its characters stands in the judgment.
    text: str = ""
    origins: list[int] = field(default_factory=list)
    # Places in `text` where a sentence ends early, because its end was trimmed off.
    cut_ends: list[int] = field(default_factory=list)
    # Places in `text` where part of a list was left out.
    omissions: list[int] = field(default_factory=list)

    def extend(self, judgment: str, start: int, end: int) -> None:
        piece = clean(judgment, start, end)
        if self.text and all(c.isascii() and c.isalpha() for c in (self.text[-1], piece[0])):
            self.text += " "
            self.origins.append(self.origins[-1] + 1)
        self.text += piece
        self.origins += [at for run in visible_runs(judgment, start, end) for at in range(*run)]


def arrange_paragraphs(
    text: str, paragraphs: Sequence[Paragraph], spans: Iterable[Sequence[int]]
) -> list[GistParagraph]:
    arranged: list[GistParagraph] = []
    for source, (start, end) in _pieces(text, paragraphs, spans):
        last = arranged[-1] if arranged else None
        if last and last.source is source and not _turns_elsewhere(text, last, start, end):
            if _skips_within_a_list(text, last, start, end):
                last.omissions.append(len(last.text))
            if _sentence_at(source, start) != _sentence_at(source, last.origins[-1]):
                _note_cut_end(last, start)
            last.extend(text, start, end)
            continue
        if last and len(last.text) < _LONGEST_LEAD_IN and is_only_an_opening(last.text):
            last.source = source
            last.extend(text, start, end)
            continue
        follows_on = last is not None and not text[last.origins[-1] + 1 : start].strip()
        arranged.append(GistParagraph(source, True, follows_on))
        arranged[-1].extend(text, start, end)
    _mark_continuations(arranged)
    for before, after in pairwise(arranged):
        if not (after.opens_holding or after.follows_on) and MARKER.match(after.text):
            before.omissions.append(len(before.text))
    return arranged


def _pieces(
    text: str, paragraphs: Sequence[Paragraph], spans: Iterable[Sequence[int]]
) -> Iterator[tuple[Paragraph, Span]]:
    for start, end in tidy(text, spans):
        first = bisect_right(paragraphs, start, key=lambda one: one.end)
        last = bisect_left(paragraphs, end, key=lambda one: one.start)
        for source in paragraphs[first:last]:
            piece = max(start, source.start), min(end, source.end)
            # A page footer can be all that there is of it.
            if text[slice(*piece)].strip():
                yield source, piece


def _sentence_at(source: Paragraph, position: int) -> int:
    return bisect_right(source.sentences, position, key=lambda sentence: sentence[1])


def _note_cut_end(last: GistParagraph, next_start: int) -> None:
    sentences = last.source.sentences
    is_cut = last.origins[-1] + 1 < sentences[_sentence_at(last.source, last.origins[-1])][1]
    if is_cut and next_start == sentences[_sentence_at(last.source, next_start)][0]:
        last.cut_ends.append(len(last.text))


def _skips_sentences(last: GistParagraph, start: int) -> bool:
    return _sentence_at(last.source, start) - _sentence_at(last.source, last.origins[-1]) > 1


def _turns_elsewhere(text: str, last: GistParagraph, start: int, end: int) -> bool:
    if not _skips_sentences(last, start):
        return False
    piece = clean(text, start, end)
    return bool(_APPLICATION.match(piece)) or any(
        kind == "connective" and _NEW_POINT.search(piece, first, stop)
        for first, stop, kind in opening_pieces(piece)
    )


def _skips_within_a_list(text: str, last: GistParagraph, start: int, end: int) -> bool:
    """Joined with no sign, the items of one list would read as those of another."""
    if not text[last.origins[-1] + 1 : start].strip() or is_only_an_opening(last.text):
        return False
    is_item = bool(MARKER.match(clean(text, start, end)))
    return is_item or (_skips_sentences(last, start) and last.text[-1] in "；﹔;：︰:")


def _mark_continuations(arranged: list[GistParagraph]) -> None:
    """The items of a list inside a holding, and what simply reads on, open no new holding."""
    own_styles: set[str | None] = set()
    inner_styles: set[str | None] = set()
    for index, paragraph in enumerate(arranged):
        marker = MARKER.match(paragraph.text)
        if index and marker:
            style = marker.lastgroup
            opens_list = paragraph.follows_on and _FIRST_ITEM.match(paragraph.text)
            if style in inner_styles or (opens_list and style not in own_styles):
                inner_styles.add(style)
                paragraph.opens_holding = False
        elif index:
            reads_on = paragraph.follows_on and not _APPLICATION.match(paragraph.text)
            paragraph.opens_holding = not reads_on and paragraph.source.role == "body"
        if paragraph.opens_holding:
            end = max((end for _, end, _ in opening_pieces(paragraph.text)), default=0)
            own_styles = {one.lastgroup for one in MARKER.finditer(paragraph.text, 0, end)}
            inner_styles = set()
