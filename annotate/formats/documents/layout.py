"""How the parts of a document are set out as plain text, alike for each format."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from annotate.formats.documents.numerals import numeral

NOTE_MARK = re.compile(r"\[(?:\d+|[ivxlcdm]+)\]")
# A letter or digit before anything, or a full stop before a digit.
RUN_TOGETHER = re.compile(r"[^\W\u2460-\u24ff\u3220-\u32bf]\S|[.．]\d")


@dataclass(frozen=True)
class DocumentText:
    body: str
    # Footnotes and endnotes, by the mark that stands for each in the body.
    notes: dict[str, str] = field(default_factory=dict)

    def notes_on(self, passage: str) -> str:
        """Those that it cites, a line each."""
        marks = dict.fromkeys(NOTE_MARK.findall(passage)) if self.notes else ()
        return "".join(f"{mark} {self.notes[mark]}\n" for mark in marks if mark in self.notes)


class Notes:
    """Footnotes count [1], [2] and endnotes [i], [ii], as word processors do by default."""

    def __init__(self) -> None:
        self.texts: dict[str, str] = {}
        self.counts = {"decimal": 0, "lowerRoman": 0}

    def add(self, lines: Iterable[str], *, is_endnote: bool) -> str:
        format_name = "lowerRoman" if is_endnote else "decimal"
        self.counts[format_name] += 1
        mark = f"[{numeral(self.counts[format_name], format_name)}]"
        self.texts[mark] = "\n".join(lines).strip()
        return mark

    def with_body(self, lines: Iterable[str]) -> DocumentText:
        return DocumentText("".join(f"{line}\n" for line in lines), self.texts)


def numbered(marker: str, text: str) -> str:
    """A space keeps item 1 and 100萬元 from reading as 1100萬元."""
    return marker + " " * bool(RUN_TOGETHER.fullmatch(marker[-1:] + text[:1])) + text


def row_lines(cells: list[list[str]]) -> list[str]:
    """A table of one column is a frame around running text."""
    if len(cells) <= 1:
        return cells[0] if cells else []
    return ["│{}│".format("│".join(" ".join(cell).replace("\n", " ") for cell in cells))]
