"""The Court's house style, as separate changes to the highlighted text that can be taken back."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from models_app.gist.text.private_use import PRIVATE_USE, code_point_label, printable, reading_at
from models_app.gist.text.sentences import CLOSERS
from models_app.gist.wording.holdings import GistParagraph
from models_app.gist.wording.openings import PAUSES, opening_pieces
from models_app.gist.wording.quotations import OTHER_HALF, lone_marks

StyleRule = Literal[
    "marker",
    "connective",
    "paragraph_number",
    "record_reference",
    "numbering",
    "full_stop",
    "private_use",
    "omission",
    "quotation_mark",
]

_PARAGRAPH_NUMBER = re.compile(r"【\d{1,3}】")
_BRACKETS = re.compile(r"[（(〔]((?:[^（()）〔〕]|[（(][^（()）]{1,6}[)）]){2,200})[)）〕]")
_RECORD = re.compile(
    r"(?<!公報)(?<!期)(?:[審院偵警查字號案訴簡民刑他相調易同上本執]卷|卷[宗附內]?[第一二三四五㈠-㈩(（\d]"
    r"|原(?:確定)?(?:審|判決|裁定|處分)書?|[一二]審判決|起訴書|筆錄).{0,40}?(?:頁|第\d+行)"
    r"|^(?:[參詳]?見|參)(?:原判決(?:理由|事實)|.{0,30}(?:筆錄|[審院偵警]卷))"
)
_PUBLICATION = re.compile("公報|期|雜誌|論叢|彙編|出版|年版|著")
# A clause that only goes on with the reference before it.
_MORE_PAGES = re.compile(r"[第及至、\-~～\d一二三四五六七八九十百○〇頁行正反背面以下參照]+")
_CLAUSE = re.compile("[^，；,;]+")
_CLOSED = re.compile(f"[。！？][{CLOSERS}]*$")
_DIGITS = ["", *"一二三四五六七八九"]


@dataclass(frozen=True)
class Change:
    # The same for as long as the text that it changes stays highlighted.
    key: str
    rule: StyleRule
    # Code points in the judgment. They are equal where something is only added.
    start: int
    end: int
    before: str
    after: str
    # False once it has been taken back, when the wording shows `before`.
    applied: bool


class _Edit(NamedTuple):
    """A change, placed in its paragraph's text."""

    start: int
    end: int
    rule: StyleRule
    after: str = ""
    # The place in the judgment that names the change, where its own would not tell it apart.
    anchor: int | None = None


def apply_house_style(
    text: str, paragraphs: Sequence[GistParagraph], taken_back: Collection[str] = ()
) -> tuple[str, list[Change]]:
    """The wording, a line for each paragraph, and every change that the style calls for."""
    changes: list[Change] = []
    lines: list[tuple[bool, str]] = []
    quotation_marks = _quotation_marks(text, paragraphs)
    for index, paragraph in enumerate(paragraphs):
        is_last = index + 1 == len(paragraphs) or paragraphs[index + 1].opens_holding
        line, position = "", 0
        for edit in _edits(paragraph, is_last, quotation_marks[index]):
            change = _change(paragraph, edit, taken_back)
            line += paragraph.text[position : edit.start]
            line += change.after if change.applied else change.before
            position = edit.end
            changes.append(change)
        if line := line + paragraph.text[position:]:
            lines.append((paragraph.opens_holding, line))
    numbers = [_number(count + 1) for count in range(sum(opens for opens, _ in lines))]
    if len(numbers) > 1:
        start, applied = paragraphs[0].origins[0], "numbering" not in taken_back
        changes.insert(
            0, Change("numbering", "numbering", start, start, "", "".join(numbers), applied)
        )
        if applied:
            remaining = iter(numbers)
            lines = [(opens, next(remaining) + line if opens else line) for opens, line in lines]
    return "\n".join(line for _, line in lines), changes


def _change(paragraph: GistParagraph, edit: _Edit, taken_back: Collection[str]) -> Change:
    end = paragraph.origins[edit.end - 1] + 1 if edit.end else paragraph.origins[0]
    start = paragraph.origins[edit.start] if edit.start < edit.end else end
    written = paragraph.text[edit.start : edit.end]
    before = code_point_label(written) if edit.rule == "private_use" else printable(written)
    key = f"{edit.rule}:{start if edit.anchor is None else edit.anchor}"
    return Change(key, edit.rule, start, end, before, edit.after, key not in taken_back)


def _edits(paragraph: GistParagraph, ends_holding: bool, marks: list[_Edit]) -> list[_Edit]:
    """In order, and with none inside another."""
    text = paragraph.text
    # "But" carries meaning when what it answers is in the gist too.
    opening = opening_pieces(text, keep_contrast=paragraph.follows_on)
    found = [
        *(_Edit(*piece) for piece in opening if paragraph.opens_holding),
        *(_Edit(*one.span(), "paragraph_number") for one in _PARAGRAPH_NUMBER.finditer(text)),
        *_record_references(text),
        *(mark for mark in marks if not mark.after),
    ]
    removed = {at for edit in found for at in range(edit.start, edit.end)}
    for end in [*paragraph.cut_ends, *[len(text)] * ends_holding]:
        found += _full_stop(text, end, removed)
    # At one place, a quotation closes before the sign of an omission, and opens after it.
    found += [mark for mark in marks if mark.after in ("」", "』")]
    found += [_Edit(at, at, "omission", "……") for at in paragraph.omissions]
    found += [mark for mark in marks if mark.after in ("「", "『")]
    found += [
        _Edit(*one.span(), "private_use", reading_at(text, one.start()))
        for one in PRIVATE_USE.finditer(text)
    ]
    edits: list[_Edit] = []
    for edit in sorted(found, key=lambda one: (one.start, one.start < one.end)):
        if not edits or edits[-1].end <= edit.start:
            edits.append(edit)
    return edits


def _quotation_marks(text: str, paragraphs: Sequence[GistParagraph]) -> dict[int, list[_Edit]]:
    """By paragraph. A missing half is put where the gist leaves or joins the quotation."""
    edits: dict[int, list[_Edit]] = defaultdict(list)
    for position, partner in lone_marks(text, paragraphs):
        edge = position if partner is None else partner
        if edge > position:
            index = bisect_left(paragraphs, edge, key=lambda one: one.origins[0]) - 1
        else:
            index = bisect_left(paragraphs, edge, key=lambda one: one.origins[-1])
        at = bisect_left(paragraphs[index].origins, edge)
        # The judgment itself lacks the other half, so nothing shows where it would stand.
        end, after = (at + 1, "") if partner is None else (at, OTHER_HALF[text[position]])
        edits[index].append(_Edit(at, end, "quotation_mark", after, position))
    return edits


def _record_references(text: str) -> Iterator[_Edit]:
    """The brackets, or only their last clauses where they say something else first."""
    for brackets in _BRACKETS.finditer(text):
        if _PUBLICATION.search(brackets[1]) and not re.search("[審院偵警]卷|筆錄", brackets[1]):
            continue
        first = None
        for clause in _CLAUSE.finditer(text, *brackets.span(1)):
            if _RECORD.search(clause[0]):
                first = clause.start() if first is None else first
            elif not _MORE_PAGES.fullmatch(clause[0]):
                first = None
        if first == brackets.start(1):
            yield _Edit(*brackets.span(), "record_reference")
        elif first is not None:
            yield _Edit(first - 1, brackets.end(1), "record_reference")


def _full_stop(text: str, end: int, removed: set[int]) -> Iterator[_Edit]:
    last = end
    while last - 1 in removed:
        last -= 1
    if not last or _CLOSED.search(text, max(last - 6, 0), last):
        return
    if text[last - 1] in PAUSES:
        yield _Edit(last - 1, last, "full_stop", "。")
    else:
        yield _Edit(end, end, "full_stop", "。")


def _number(count: int) -> str:
    if count > 99:
        return f"（{count}）"
    tens, units = divmod(count, 10)
    return f"（{_DIGITS[tens] * (tens > 1)}{'十' * (tens > 0)}{_DIGITS[units]}）"
