"""A Word document, as it reads with its tracked changes accepted."""

from collections.abc import Iterator
from typing import Any

from docx import Document
from docx.oxml import parse_xml

from annotate.formats.documents.layout import DocumentText, Notes, numbered, row_lines
from annotate.formats.documents.numerals import numeral
from annotate.formats.documents.word_fields import field_text
from annotate.formats.documents.word_lists import WordLists
from annotate.formats.documents.word_xml import IS_ON, find, first
from annotate.formats.office import damage_named, package
from annotate.formats.sources import Source

MARKS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Properties, removed text and ruby.
UNREAD = {"pPr", "rPr", "sdtPr", "del", "moveFrom", "rt"}
NOTES = {"footnoteReference": "footnote", "endnoteReference": "endnote"}
IS_HIDDEN = f"w:rPr/w:vanish{IS_ON}"
IS_JOINED_TO_NEXT = f"w:pPr/w:rPr/*[self::w:del or self::w:moveFrom or self::w:vanish{IS_ON}]"
# Where each font has its circled 1 to 10, on white and on black.
CIRCLED_SYMBOLS = {"Wingdings": (0x81, 0x8C), "Wingdings 2": (0x6A, 0x75)}


def word_text(source: Source) -> DocumentText:
    """Headers, footers and comments are left out."""
    saved = package(source)
    with damage_named(source.name):
        document = Document(saved)
        reader = _Reader(document)
        return reader.notes.with_body(reader.lines(document.element.body))


class _Reader:
    def __init__(self, document: Any) -> None:
        related = (one for one in document.part.rels.values() if not one.is_external)
        parts = {one.reltype.rpartition("/")[2]: one.target_part for one in related}
        numbering = parts["numbering"].element if "numbering" in parts else None
        self.lists = WordLists(numbering, document.styles.element)
        self.notes = Notes()
        self.unread_notes = {
            (kind, first(note, "@w:id")): note
            for kind in NOTES.values()
            if f"{kind}s" in parts
            for note in find(parse_xml(parts[f"{kind}s"].blob), f"w:{kind}")
        }
        # The code so far of each field that has begun.
        self.field_codes: list[str] = []

    def lines(self, parent: Any) -> Iterator[str]:
        """A text box follows the paragraph that it is anchored to."""
        text = ""
        boxes: list[Any] = []
        for block in _nearest(parent, "p", "tbl"):
            if _name(block) == "tbl":
                yield from self._table(block)
                continue
            text += "".join(self._pieces(block, boxes))
            if not find(block, IS_JOINED_TO_NEXT):
                yield numbered(self.lists.marker(block), text)
                yield from (line for box in boxes for line in self.lines(box))
                text, boxes = "", []
        yield from [text] if text else []
        yield from (line for box in boxes for line in self.lines(box))

    def _table(self, table: Any) -> Iterator[str]:
        for row in _nearest(table, "tr"):
            if not find(row, "w:trPr/w:del"):
                yield from row_lines([list(self.lines(cell)) for cell in _nearest(row, "tc")])

    def _pieces(self, parent: Any, boxes: list[Any]) -> Iterator[str]:
        for element in _children(parent):
            name = _name(element)
            if name == "txbxContent":
                boxes.append(element)
            elif name == "t":
                yield element.text or ""
            elif name != "r" or not find(element, IS_HIDDEN):
                yield self._standing_for(element, name)
                yield from self._pieces(element, boxes)

    def _standing_for(self, element: Any, name: str) -> str:
        if name in NOTES:
            note = self.unread_notes.pop((NOTES[name], first(element, "@w:id")), None)
            if note is not None:
                return self.notes.add(list(self.lines(note)), is_endnote=NOTES[name] == "endnote")
        elif name == "sym":
            return _symbol(first(element, "@w:font"), int(first(element, "@w:char") or "20", 16))
        elif name == "fldSimple" and not find(element, ".//w:t"):
            return field_text(first(element, "@w:instr") or "")
        elif name in ("fldChar", "instrText"):
            return self._field_part(first(element, "@w:fldCharType"), element.text or "")
        return MARKS.get(name, "")

    def _field_part(self, kind: str | None, code: str) -> str:
        if kind == "begin":
            self.field_codes.append("")
        elif kind == "end" and self.field_codes:
            return field_text(self.field_codes.pop())
        elif self.field_codes:
            self.field_codes[-1] += code
        return ""


def _name(element: Any) -> str:
    return str(element.tag).rpartition("}")[2]


def _children(parent: Any) -> Iterator[Any]:
    """Word saves a text box twice, the second time for older readers."""
    children = parent[:1] if _name(parent) == "AlternateContent" else parent
    return (one for one in children if _name(one) not in UNREAD)


def _nearest(parent: Any, *names: str) -> Iterator[Any]:
    """Through whatever wraps them, such as the controls of a form."""
    for child in _children(parent):
        yield from [child] if _name(child) in names else _nearest(child, *names)


def _symbol(font: str, code: int) -> str:
    for one in CIRCLED_SYMBOLS.get(font, ()):
        if 0 <= (code & 0xFF) - one < 10:
            return numeral((code & 0xFF) - one + 1, "decimalEnclosedCircle")
    return chr(code)
