"""Tells the line breaks of hard-wrapped prose from those that end a post, a title or a heading."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from statistics import median_high
from typing import NamedTuple

from models_app.causal.markup import URL
from models_app.causal.mining.words import CONTEXT, TaggedText
from models_app.causal.plain_text import plain
from models_app.spans import Span

_LINE = re.compile(r"([^\r\n]*)(?:\r\n|\r|\n|\Z)")
_OPENS_BLOCK = re.compile(r"\u3000|\s*(?:[・●○■□◆◇※*#①-⑳]|[-–]\s|[(（]?\d{1,2}[)）])")
_DATE = r"\d{4}[-/.年] ?\d\d?[-/.月] ?\d\d?日?(?: ?[(（].[)）])?"
_TIME = r"[T\s]*\d\d?[:時]\d\d?[\d:.+Z分秒 -]*+(?:JST|UTC)?"
_HEADER_FIELD = re.compile(
    rf"(?:[^:：\s]{{1,8}}[:：]\s*)?(?:{URL}|{_DATE}(?:{_TIME})?(?:\s*(?:配信|更新|公開))?)|[-=_*―─]{{4,}}"
)
_STOP = re.compile(r"[。．]|\.(?<=[ぁ-鿿]\.)")
_ENDS_SENTENCE = re.compile(r'(?:[。．！？!?]|[ぁ-鿿]\.)[」』）)" ]*$')
_CANNOT_END = ("、", "，", ",", "を", "「", "『", "（")
_CANNOT_BEGIN = re.compile(
    r"[、。，．」』）ーっゃゅょッャュョを]|(?:ので|(?:こと)?から|ことで|ために?|が|し)[、，,]"
)
_SELDOM_ENDS = ("ので", "から", "ため", "が", "に", "は", "て", "の")
_WRAP_WIDTHS = range(10, 121)
# Enough line breaks to tell whether a block is wrapped.
_SAMPLE = 12
# Few titles or posts fill the first length and hold a full stop, or the second and hold a comma.
_SHORT_LINE, _LONG_LINE = 20, 30


class _Line(NamedTuple):
    end: int
    # Without the white space around it.
    text: str
    opens_block: bool
    is_indented: bool


def paragraphs(text: str) -> Iterator[Span]:
    """Each holds the lines that run on into one another."""
    if "\n" not in text and "\r" not in text:
        yield 0, len(text)
        return
    start = 0
    for is_text, group in groupby(map(_line, _LINE.finditer(text)), _holds_text):
        block = list(group)
        running_on = _running_on(block) if is_text else set()
        for index, line in enumerate(block):
            if index not in running_on:
                yield start, line.end
                start = line.end


def is_header_field(line: str) -> bool:
    """Whether a line holds only a URL, a date or a rule."""
    return bool(_HEADER_FIELD.fullmatch(line.strip()))


def _line(found: re.Match[str]) -> _Line:
    text = plain(found[1])
    opens_block = bool(_OPENS_BLOCK.match(text.lstrip()))
    return _Line(found.end(), text.strip(), opens_block, text.startswith("\u3000"))


def _holds_text(line: _Line) -> bool:
    return bool(line.text) and not is_header_field(line.text)


def _running_on(block: Sequence[_Line]) -> set[int]:
    """The lines of a block that go on in the next."""
    open_ended = [
        index
        for index, (line, following) in enumerate(pairwise(block))
        if not following.opens_block
        and (_CANNOT_BEGIN.match(following.text) or not _ENDS_SENTENCE.search(line.text[-8:]))
    ]
    running_on = _wrapped(block, open_ended) if open_ended else set()
    # Backwards, since a line that merely seems unfinished needs a full stop to run on to.
    for index in reversed(open_ended):
        line, following = block[index].text, block[index + 1].text
        may_go_on = index + 1 in running_on or len(block) == 2 or _STOP.search(following)
        if (
            line.endswith(_CANNOT_END)
            or _CANNOT_BEGIN.match(following)
            or (may_go_on and line.endswith(_SELDOM_ENDS))
        ):
            running_on.add(index)
    return running_on


def _wrapped(block: Sequence[_Line], open_ended: Sequence[int]) -> set[int]:
    """Prose is wrapped if its lines are alike in length, and most of them end within a phrase."""
    filled = [
        index
        for index in open_ended
        if len(block[index].text) in _WRAP_WIDTHS
        and len(block[index].text) >= 0.6 * len(block[index + 1].text)
    ]
    if not filled or not any(_STOP.search(line.text) for line in block):
        return set()

    def breaks_phrase(index: int) -> bool:
        return _breaks_phrase(block[index].text, block[index + 1].text)

    usual = median_high(len(block[index].text) for index in filled)
    full = [
        index
        for index in filled
        if len(block[index].text) >= 0.8 * usual and not block[index + 1].is_indented
    ]
    sample = full[:: len(full) // _SAMPLE + 1]
    broken = {index for index in sample if breaks_phrase(index)}
    lead = 2 * len(broken) - len(sample)
    is_even = all(abs(len(block[index].text) - usual) <= 1 for index in sample)
    if lead < (0 if is_even else 1) and not _is_ruled(block, full):
        return broken if lead == 0 else set()
    # A first line with no punctuation may be a title that nearly fills its line.
    first = block[0].text
    may_be_title = first.startswith("【") or (len(first) != usual and not _is_punctuated(first))
    sure = set(full) - {0} if may_be_title else set(full)
    return sure | {index for index in filled if index not in sure and breaks_phrase(index)}


def _is_ruled(block: Sequence[_Line], full: Sequence[int]) -> bool:
    """Whether punctuated lines were all cut at the length of the longest."""
    lines = [block[index].text for index in full]
    longest = max(len(line.text) for line in block)
    # Letters differ in width, so lines do in length. Yet only prose goes on after a full stop.
    shortest = 0.85 * longest if any(map(_STOP.search, lines)) else longest
    if any(len(line) < shortest for line in lines) or not any(map(_is_punctuated, lines)):
        return False
    if len(lines) > 1:
        return True
    is_prose = longest >= _LONG_LINE or (longest >= _SHORT_LINE and _STOP.search(lines[0]))
    return bool(is_prose) and not _ends_as_a_sentence(lines[0])


def _is_punctuated(line: str) -> bool:
    return "、" in line or bool(_STOP.search(line))


def _ends_as_a_sentence(line: str) -> bool:
    last = TaggedText(line[-CONTEXT:] + "。").words[-2:][0]
    return last.form.startswith("終止形") or last.subpart == "終助詞"


def _breaks_phrase(line: str, following: str) -> bool:
    """Whether a break falls within a word, or where no sentence could end or begin."""
    ending = line[-CONTEXT:]
    tagged = TaggedText(ending + following[:CONTEXT])
    last, first = tagged.ending_at(len(ending)), tagged.starting_at(len(ending))
    return (
        not last.surface
        or line.endswith(_CANNOT_END)
        or bool(_CANNOT_BEGIN.match(following))
        or (last.part in ("助詞", "接頭辞", "連体詞", "接続詞") and last.subpart != "終助詞")
        or last.form.startswith(("未然形", "連用形", "仮定形"))
        or (last.surface == "な" and last.part == "助動詞")
        or first.part in ("助詞", "助動詞", "接尾辞")
        or (first.part == "動詞" and first.subpart == "非自立可能")
    )
