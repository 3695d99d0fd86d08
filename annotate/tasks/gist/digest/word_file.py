"""A digest as a Word document, laid out as the Supreme Court's compilations are."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from annotate.tasks.gist.digest.document import Digest, DigestEntry

# Word refuses a document that holds one of these.
NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
# The face of Taiwan's official documents, and that of printed judgments.
KAI, MING = "標楷體", "細明體"
MARGIN_MM, TEXT_WIDTH_MM = 28, 154


@dataclass(frozen=True)
class Style:
    """Sizes are in points, and indents in characters."""

    size: float
    leading: float
    align: str = "LEFT"
    bold: bool = False
    indent: int = 0
    hanging: int = 0
    space_before: int = 0
    keeps_with_next: bool = False
    face: str = KAI


STYLES = {
    "Normal": Style(14, 24),
    "Title": Style(20, 32, "CENTER", bold=True),
    "Subtitle": Style(14, 24, "RIGHT"),
    "Contents Heading": Style(18, 32, "CENTER", bold=True),
    "toc 1": Style(14, 24, bold=True, space_before=10, keeps_with_next=True),
    "toc 2": Style(13, 24, indent=2, hanging=2),
    "Heading 1": Style(16, 28, "CENTER", bold=True, space_before=14, keeps_with_next=True),
    "Heading 2": Style(14, 24, bold=True, space_before=18, keeps_with_next=True),
    "Headline": Style(14, 24, bold=True, indent=1, keeps_with_next=True),
    "Gist": Style(14, 24, "JUSTIFY", indent=1),
    "Numbered Gist": Style(14, 24, "JUSTIFY", indent=3, hanging=3),
    "Statutes": Style(14, 24, indent=6, hanging=5),
    "Particulars": Style(10.5, 17, indent=1),
    "Judgment": Style(12, 20, "JUSTIFY", face=MING),
    "Judgment Line": Style(12, 20, face=MING),
    "Judgment Heading": Style(12, 20, bold=True, indent=2, keeps_with_next=True, face=MING),
    "Judgment Table": Style(8, 10, face=MING),
}
STYLES_BY_ROLE = {"body": "Judgment", "heading": "Judgment Heading", "table": "Judgment Table"}


def write_digest(digest: Digest, path: Path) -> None:
    writer = WordWriter(digest.title)
    _write_contents(writer, digest)
    writer.add(digest.title, "Title", new_page=True)
    writer.add(digest.written_month, "Subtitle")
    for section in digest.sections:
        writer.add(section.heading, "Heading 1")
        for number, entry in section.entries:
            _write_gist(writer, number, entry)
    for number, entry in digest.entries if digest.has_full_texts else ():
        writer.add(entry.citation, "Heading 2", new_page=True, bookmark=f"text{number}")
        for role, text in entry.full_text:
            writer.add(text, STYLES_BY_ROLE.get(role, "Judgment Line"))
    writer.save(path)


def _write_contents(writer: "WordWriter", digest: Digest) -> None:
    writer.add(digest.title + "暨裁判全文" * digest.has_full_texts, "Title")
    writer.add("目錄", "Contents Heading")
    for section in digest.sections:
        writer.add(f"裁判要旨（{section.heading}）", "toc 1")
        for number, entry in section.entries:
            writer.add_contents_line(f"{number}、{entry.citation}", f"gist{number}")
    if digest.has_full_texts:
        writer.add("裁判全文", "toc 1")
        for number, entry in digest.entries:
            writer.add_contents_line(entry.citation, f"text{number}")


def _write_gist(writer: "WordWriter", number: str, entry: DigestEntry) -> None:
    heading = writer.add(f"{number}、{entry.citation}", "Heading 2", bookmark=f"gist{number}")
    if entry.full_text:
        writer.add_link(heading, "（裁判書全文）", f"text{number}", underline=True)
    if entry.headline:
        writer.add(entry.headline, "Headline")
    for is_numbered, text in entry.holdings:
        writer.add(text, "Numbered Gist" if is_numbered else "Gist")
    if entry.statutes:
        writer.add(f"參考法條：{entry.statutes}", "Statutes")
    particulars = "\n".join(f"{name}：{value}" for name, value in entry.particulars)
    writer.add(particulars, "Particulars").paragraph_format.keep_together = True


class WordWriter:
    """An A4 document with page numbers. python-docx has no calls for links, bookmarks or fields."""

    def __init__(self, title: str) -> None:
        from docx import Document
        from docx.shared import Mm

        self.document = document = Document()
        document.core_properties.title = NOT_XML.sub("", title)
        document.core_properties.author = document.core_properties.comments = ""
        page = document.sections[0]
        page.page_width, page.page_height = Mm(210), Mm(297)
        page.left_margin = page.right_margin = Mm(MARGIN_MM)
        # Looking a style up by name for each paragraph would take most of the time.
        self.style_ids = {name: _define(document, name, style) for name, style in STYLES.items()}
        footer = page.footer.paragraphs[0]
        footer.style = _centred_footer(document)
        footer._p.append(_field(footer, "PAGE"))
        # Only a word processor knows where pages break, so it fills in the contents on opening.
        settings = document.settings.element
        settings.xpath("w:compat")[0].addprevious(_element("updateFields", val="true"))
        self.end = document.add_paragraph()
        self.bookmarks: dict[str, int] = {}

    def add(self, text: str, style: str, *, new_page: bool = False, bookmark: str = "") -> Any:
        paragraph = self.end.insert_paragraph_before(NOT_XML.sub("", text).replace("\r\n", "\n"))
        paragraph._p.style = self.style_ids[style]
        if new_page:
            paragraph.paragraph_format.page_break_before = True
        if bookmark:
            name = self._anchor(bookmark)
            key = str(self.bookmarks[bookmark])
            paragraph._p.insert(1, _element("bookmarkStart", id=key, name=name))
            paragraph._p.append(_element("bookmarkEnd", id=key))
        return paragraph

    def add_link(self, paragraph: Any, text: str, bookmark: str, *, underline: bool) -> None:
        run = paragraph.add_run(NOT_XML.sub("", text))
        run.underline = underline
        link = _element("hyperlink", anchor=self._anchor(bookmark))
        link.append(run._r)
        paragraph._p.append(link)

    def add_contents_line(self, text: str, bookmark: str) -> None:
        line = self.add("", "toc 2")
        self.add_link(line, text, bookmark, underline=False)
        line.add_run("\t")
        line._p.append(_field(line, f"PAGEREF {self._anchor(bookmark)} \\h"))

    def save(self, path: Path) -> None:
        self.end._p.getparent().remove(self.end._p)
        self.document.save(str(path))

    def _anchor(self, bookmark: str) -> str:
        return f"place{self.bookmarks.setdefault(bookmark, len(self.bookmarks))}"


def _element(tag: str, **attributes: str) -> Any:
    from docx.oxml import OxmlElement
    from docx.oxml.ns import qn

    return OxmlElement(f"w:{tag}", {qn(f"w:{name}"): value for name, value in attributes.items()})


def _field(paragraph: Any, instruction: str) -> Any:
    field = _element("fldSimple", instr=instruction)
    field.append(paragraph.add_run(" ")._r)
    return field


def _centred_footer(document: Any) -> Any:
    _define(document, "Page Number Line", Style(10, 14, "CENTER"))
    return document.styles["Page Number Line"]


def _define(document: Any, name: str, style: Style) -> str:
    """Gives the style's id."""
    from docx.enum.style import WD_STYLE_TYPE
    from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_LINE_SPACING, WD_TAB_ALIGNMENT, WD_TAB_LEADER
    from docx.oxml.ns import qn
    from docx.shared import Mm, Pt

    styles = document.styles
    defined = styles[name] if name in styles else styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
    # The template's own styles have colours, borders and theme fonts.
    for preset in defined.element.xpath("w:rPr | w:pPr/w:pBdr | w:pPr/w:numPr"):
        preset.getparent().remove(preset)
    defined.font.name = style.face if name == "Judgment Table" else "Times New Roman"
    defined.font.size, defined.font.bold = Pt(style.size), style.bold
    properties = defined.element.get_or_add_rPr()
    properties.get_or_add_rFonts().set(qn("w:eastAsia"), style.face)
    # Otherwise Word sets a mask's ○ in the Latin face, at half the size.
    properties.get_or_add_rFonts().set(qn("w:hint"), "eastAsia")
    properties.append(_element("lang", eastAsia="zh-TW"))
    layout = defined.paragraph_format
    layout.alignment = getattr(WD_ALIGN_PARAGRAPH, style.align)
    layout.line_spacing, layout.line_spacing_rule = Pt(style.leading), WD_LINE_SPACING.EXACTLY
    layout.space_before, layout.space_after = Pt(style.space_before), Pt(0)
    layout.left_indent = Pt(style.size * style.indent)
    layout.first_line_indent = Pt(-style.size * style.hanging)
    layout.keep_with_next = style.keeps_with_next
    if name == "toc 2":
        layout.tab_stops.add_tab_stop(Mm(TEXT_WIDTH_MM), WD_TAB_ALIGNMENT.RIGHT, WD_TAB_LEADER.DOTS)
    return str(defined.style_id)
