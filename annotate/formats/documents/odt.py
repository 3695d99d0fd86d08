"""An OpenDocument text, as it reads with its tracked changes accepted."""

import re
from collections.abc import Iterator
from io import BytesIO
from zipfile import ZipFile

from odfdo import Document, Element

from annotate.formats import limits
from annotate.formats.documents.layout import DocumentText, Notes, numbered, row_lines
from annotate.formats.documents.odt_lists import ListPlace, OdtLists, attribute
from annotate.formats.office import damage_named, package
from annotate.formats.sources import Source
from models_app.problems import Problem, gettext_noop

# Comments, and the descriptions of pictures, are in other namespaces.
ELEMENTS = "text:* | table:* | draw:* | loext:*"
UNREAD = {"text:tracked-changes", "text:ruby-text", "text:number", "text:script"}
MARKS = {"text:tab": "\t", "text:line-break": "\n"}
PARAGRAPHS = "text:p", "text:h"
ROWS = "table:table-row", "loext:table-row"
SPACES = re.compile(r"[ \t\r\n]+")
# A few bytes can ask for any number of spaces or cells.
MOST_REPEATS = 200


def odt_text(source: Source) -> DocumentText:
    """Headers, footers and comments are left out."""
    saved = package(source)
    with damage_named(source.name):
        _require_no_password(saved, source.name)
        document = Document(saved)
        reader = _Reader([document.styles.root, document.content.root])
        return reader.notes.with_body(reader.lines(document.body))


def _require_no_password(saved: BytesIO, name: str) -> None:
    if b":encryption-data" in ZipFile(saved).read("META-INF/manifest.xml"):
        raise Problem(
            gettext_noop("%(file)s needs a password. Save it again without one."), file=name
        )
    saved.seek(0)


class _Reader:
    def __init__(self, parts: list[Element]) -> None:
        self.lists, self.notes = OdtLists(parts), Notes()
        self.styles = {
            attribute(style, "style:name"): style
            for part in parts
            for style in part.get_elements("*/style:style")
        }
        self.hidden_styles = {
            name
            for name, style in self.styles.items()
            if style.get_elements("style:text-properties[@text:display='none']")
        }
        self.repeated_characters = 0

    def lines(
        self, parent: Element, place: ListPlace | None = None, marker: str = ""
    ) -> Iterator[str]:
        """`marker` is for the first paragraph. A text box follows the one it is anchored to."""
        for block in filter(self._is_shown, parent.get_elements(ELEMENTS)):
            if block.tag in PARAGRAPHS:
                if self._is_in_outline(block) and not (place or marker):
                    marker = self.lists.heading_marker(block)
                boxes: list[Element] = []
                yield numbered(marker, self._text(block, boxes))
                yield from (line for box in boxes for line in self.lines(box))
                marker = ""
            elif block.tag == "text:list":
                yield from self._list(block, place)
            elif block.tag == "text:numbered-paragraph":
                yield from self.lines(block, marker=self.lists.lone_marker(block))
            elif block.tag in ROWS:
                yield from self._row(block)
            else:
                yield from self.lines(block)

    def _list(self, element: Element, outer: ListPlace | None) -> Iterator[str]:
        paragraph = element.get_element("(.//text:p | .//text:h)[1]")
        implied = self._list_style(paragraph) if paragraph is not None else None
        place = self.lists.enter(element, outer, implied or "")
        for item in element.get_elements("text:list-item | text:list-header"):
            # An item that opens with a list only leads down to that list's level.
            opening = item.get_elements("(text:p | text:h | text:list)[1][not(self::text:list)]")
            is_counted = opening and item.tag == "text:list-item"
            marker = self.lists.item_marker(item, place) if is_counted else ""
            yield from self.lines(item, place, marker)

    def _row(self, row: Element) -> list[str]:
        cells: list[list[str]] = []
        for cell in row.get_elements("table:table-cell | loext:table-cell"):
            lines = list(self.lines(cell))
            cells += [lines] * self._times(cell, "table:number-columns-repeated", lines)
        lines = row_lines(cells)
        return lines * self._times(row, "table:number-rows-repeated", lines)

    def _times(self, element: Element, name: str, lines: list[str]) -> int:
        times = min(max(int(attribute(element, name) or 1), 1), MOST_REPEATS)
        self.repeated_characters += (times - 1) * sum(len(line) + 1 for line in lines or [""])
        if self.repeated_characters > limits.MAX_COMPILED_CHARACTERS:
            raise ValueError("It repeats more text than any document holds")
        return times

    def _text(self, paragraph: Element, boxes: list[Element]) -> str:
        """White space in the XML counts as one space, and at the start as none."""
        pieces, is_after_space = [], True
        for piece, is_loose in self._pieces(paragraph, boxes):
            if is_loose and is_after_space:
                piece = piece.removeprefix(" ")
            if piece:
                pieces.append(piece)
                is_after_space = is_loose and piece.endswith(" ")
        return "".join(pieces)

    def _pieces(self, parent: Element, boxes: list[Element]) -> Iterator[tuple[str, bool]]:
        for node in parent.xpath(f"text() | {ELEMENTS}"):
            if not isinstance(node, Element):
                yield SPACES.sub(" ", node), True
            elif not self._is_shown(node):
                continue
            elif node.tag.startswith("draw:"):
                boxes.append(node)
            elif node.tag == "text:note":
                bodies = node.get_elements("text:note-body")
                lines = [line for body in bodies for line in self.lines(body)]
                is_endnote = attribute(node, "text:note-class") == "endnote"
                yield self.notes.add(lines, is_endnote=is_endnote), False
            elif node.tag == "text:s":
                yield " " * self._times(node, "text:c", []), False
            elif node.tag in MARKS:
                yield MARKS[node.tag], False
            else:
                yield from self._pieces(node, boxes)

    def _is_shown(self, element: Element) -> bool:
        return (
            element.tag not in UNREAD
            and attribute(element, "text:style-name") not in self.hidden_styles
            and attribute(element, "text:display") != "none"
        )

    def _is_in_outline(self, paragraph: Element) -> bool:
        """A heading's style opts out of the outline's numbers by naming no list."""
        return paragraph.tag == "text:h" and self._list_style(paragraph) != ""

    def _list_style(self, paragraph: Element) -> str | None:
        name, seen = attribute(paragraph, "text:style-name"), set()
        while name in self.styles and name not in seen:
            seen.add(name)
            style = self.styles[name]
            if (found := style.get_attribute_string("style:list-style-name")) is not None:
                return found
            name = attribute(style, "style:parent-style-name")
        return None
