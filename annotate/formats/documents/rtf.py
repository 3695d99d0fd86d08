"""An RTF document, as it reads with its tracked changes accepted."""

import re
from dataclasses import dataclass, field

from striprtf.striprtf import rtf_to_text

from annotate.formats import limits
from annotate.formats.documents import rtf_marking as marks
from annotate.formats.documents.layout import DocumentText, Notes, numbered, row_lines
from annotate.formats.documents.word_fields import field_text
from annotate.formats.office import damage_named
from annotate.formats.sources import Source
from models_app.problems import Problem, gettext_noop

SURROGATE_PAIR = re.compile("[\ud800-\udbff][\udc00-\udfff]")
HIDDEN = re.compile(f"{marks.HIDE}[^{marks.SHOW}]*")
# What gives a table or a part its shape counts even where its text is hidden.
SHAPING = re.compile(f"[{marks.FOOTNOTE}-{marks.END}{marks.CELL}{marks.ROW}]")
PIECE = re.compile(f"[\r\n{marks.MARKS}]|[^\r\n{marks.MARKS}]+")
BULLET = re.compile(r"[^\w\u2460-\u24ff\u3200-\u32ff]|[a-z\xa0-\u02ff]")


def rtf_text(source: Source) -> DocumentText:
    """Headers, footers and comments are left out."""
    saved = source.stream.read(limits.MAX_RTF_BYTES + 1)
    if len(saved) > limits.MAX_RTF_BYTES:
        raise Problem(
            gettext_noop("%(file)s is larger than %(limit)s MB. Save it as .docx or plain text."),
            file=source.name,
            limit=limits.MAX_RTF_BYTES // limits.MEGABYTE,
        )
    with damage_named(source.name):
        rtf = marks.Marker().marked(saved[saved.index(b"{") :].decode("latin_1"))
        text = SURROGATE_PAIR.sub(_joined, rtf_to_text(rtf, errors="riyu.mark"))
        return _set_out(HIDDEN.sub(lambda hidden: "".join(SHAPING.findall(hidden[0])), text))


def _joined(pair: re.Match[str]) -> str:
    return pair[0].encode("utf_16", "surrogatepass").decode("utf_16")


@dataclass
class _Part:
    """The body, or a note, a text box, a list's number or a field's code within it."""

    kind: str = ""
    lines: list[str] = field(default_factory=list)
    cells: list[list[str]] = field(default_factory=list)
    cell: list[str] = field(default_factory=list)
    # Of the paragraph that is being read.
    marker: str = ""
    pieces: list[str] = field(default_factory=list)
    boxes: list[str] = field(default_factory=list)
    is_in_table: bool = False

    def take(self, piece: str) -> None:
        if piece == marks.IN_TABLE:
            self.is_in_table = True
        elif piece == marks.ENDNOTE and self.kind == marks.FOOTNOTE:
            self.kind = marks.ENDNOTE
        elif piece == marks.CELL:
            self.cells.append(self.cell + self._paragraph())
            self.cell, self.is_in_table = [], True
        elif piece == marks.ROW:
            self.lines += row_lines(self.cells)
            self.cells, self.is_in_table = [], False
        elif piece in "\r\n":
            (self.cell if self.is_in_table else self.lines).extend(self._paragraph())
        elif piece not in marks.MARKS:
            self.pieces.append(piece)

    def finished(self) -> list[str]:
        last = self._paragraph() if self.pieces or self.boxes else []
        return self.lines + row_lines(self.cells) + self.cell + last

    def _paragraph(self) -> list[str]:
        lines = [numbered(self.marker, "".join(self.pieces)), *self.boxes]
        self.marker, self.pieces, self.boxes = "", [], []
        return lines


def _set_out(text: str) -> DocumentText:
    notes, parts = Notes(), [_Part()]
    for piece in PIECE.findall(text):
        if piece in marks.PARTS.values():
            parts.append(_Part(piece))
        elif piece == marks.END and len(parts) > 1:
            _place(parts.pop(), parts[-1], notes)
        else:
            parts[-1].take(piece)
    if len(parts) > 1:
        raise ValueError("A part has no end")
    return notes.with_body(parts[0].finished())


def _place(part: _Part, outer: _Part, notes: Notes) -> None:
    lines = part.finished()
    text = "".join(lines).strip()
    if part.kind == marks.BOX:
        outer.boxes += lines
    elif part.kind == marks.NUMBER:
        outer.marker = "" if BULLET.fullmatch(text) else text
    elif part.kind == marks.FIELD:
        outer.pieces.append(field_text(text))
    elif text:
        outer.pieces.append(notes.add(lines, is_endnote=part.kind == marks.ENDNOTE))
