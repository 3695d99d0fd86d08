"""What belongs to the printed page and not to the judgment: line and paragraph numbers, footers.

The stored text keeps them. Blanking them keeps every offset, and dropping them does not.
"""

import re
from bisect import bisect_right

from models_app.gist.text.line_numbers import find_line_numbers
from models_app.gist.text.lines import PARAGRAPH_END
from models_app.spans import Span

# The courts' export leaves "Page 2 of" in the middle of a sentence.
_FOOTER = re.compile(r"^[^\S\n]*+Page \d+ of(?: \d+)?[^\S\n]*+(?:\n|\Z)", re.MULTILINE)
# The Constitutional Court ends each paragraph with its number. Those of a patent are padded.
_PARAGRAPH_NUMBER = re.compile(r"【 ?(?![0０])(\d{1,3}) ?】(?=([^\S\r\n]*+(?:[\r\n]|\Z))?)")
_CONSTITUTIONAL = re.compile(r"憲\s*法\s*法\s*庭|憲[判裁]字|釋字第|大法官")
_TITLE_CHARACTERS = 100
_INK = re.compile(r"\S")


def blank_margins(text: str) -> str:
    text = blank_numbers(text)
    return _FOOTER.sub(lambda footer: _INK.sub(" ", footer[0]), text) if "Page " in text else text


def drop_margins(text: str) -> str:
    text = Unnumbered(text).text
    return _FOOTER.sub("", text) if "Page " in text else text


def blank_numbers(text: str) -> str:
    """Leaves the footers, with which the models that ship were trained."""
    pieces, position = [], 0
    for start, end in _numbers(text):
        pieces += [text[position:start], _INK.sub(" ", text[start:end])]
        position = end
    return "".join(pieces) + text[position:]


class Unnumbered:
    """`text` is laid out as if it had never been numbered."""

    def __init__(self, whole: str) -> None:
        # Where each piece starts in the whole, and in `text`.
        self._origins, self._offsets = [0], [0]
        pieces = []
        for start, end in _numbers(whole):
            pieces.append(whole[self._origins[-1] : start] + PARAGRAPH_END * (whole[start] == "【"))
            self._origins.append(end)
            self._offsets.append(self._offsets[-1] + len(pieces[-1]))
        self.text = "".join(pieces) + whole[self._origins[-1] :]

    def span_in_whole(self, start: int, end: int) -> Span:
        """The span must not be empty."""
        return self._origin(start), self._origin(end - 1) + 1

    def _origin(self, offset: int) -> int:
        piece = bisect_right(self._offsets, offset) - 1
        return self._origins[piece] + offset - self._offsets[piece]


def _numbers(text: str) -> list[Span]:
    return sorted(find_line_numbers(text) + _paragraph_numbers(text))


def _paragraph_numbers(text: str) -> list[Span]:
    """In other judgments, 【1】 may open an item or refer to one."""
    marks = list(_PARAGRAPH_NUMBER.finditer(text))
    if not marks:
        return []
    last_in_line = [mark for mark in marks if mark[2] is not None]
    if not _CONSTITUTIONAL.search(text, 0, _TITLE_CHARACTERS):
        ends_a_sentence = any(text.endswith("。", 0, mark.start()) for mark in last_in_line)
        return [mark.span() for mark in last_in_line] if ends_a_sentence else []
    numbers, expected = [], 1
    for mark in marks:
        if mark[2] is not None or int(mark[1]) == expected or text.endswith("。", 0, mark.start()):
            numbers.append(mark.span())
            expected = int(mark[1]) + 1
    return numbers
