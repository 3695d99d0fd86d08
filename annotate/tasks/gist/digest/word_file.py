"""Gists as a Word document to circulate."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

# Word refuses a document that holds one of these.
NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
# The face of Taiwan's official documents.
FACE = "標楷體"


@dataclass(frozen=True)
class DigestEntry:
    citation: str
    # Each a name and its value, already in the reader's language.
    before: list[tuple[str, str]]
    paragraphs: list[str]
    after: list[tuple[str, str]]


def write_digest(title: str, subtitle: str, gists: Iterable[DigestEntry], path: Path) -> None:
    document = _blank()
    document.core_properties.title = NOT_XML.sub("", title)
    document.core_properties.author = document.core_properties.comments = ""
    # Looking a style up by name for each paragraph would take most of the time.
    styles = {name: document.styles[name].style_id for name in ("Title", "Heading 1", "Caption")}
    end = document.add_paragraph()

    def add(text: str, style: str | None = None) -> None:
        paragraph = end.insert_paragraph_before(NOT_XML.sub("", text))
        paragraph._p.style = styles.get(style or "")

    add(title, "Title")
    add(subtitle, "Caption")
    for number, gist in enumerate(gists, 1):
        add(f"{number}. {gist.citation}", "Heading 1")
        for name, value in gist.before:
            add(f"{name}：{value}", "Caption")
        for text in gist.paragraphs:
            add(text)
        for name, value in gist.after:
            add(f"{name}：{value}", "Caption")
    document.save(str(path))


def _blank() -> Any:
    """A4, in black, with page numbers."""
    from docx import Document
    from docx.enum.text import WD_ALIGN_PARAGRAPH
    from docx.oxml import OxmlElement
    from docx.oxml.ns import qn
    from docx.shared import Mm, Pt, RGBColor

    document = Document()
    section = document.sections[0]
    section.page_width, section.page_height = Mm(210), Mm(297)
    section.left_margin = section.right_margin = Mm(25)
    for name, size in {"Normal": 13, "Title": 20, "Heading 1": 14, "Caption": 11}.items():
        style = document.styles[name]
        style.font.size, style.font.color.rgb = Pt(size), RGBColor(0, 0, 0)
        style.font.bold = name == "Heading 1"
        style.paragraph_format.space_after = Pt(4)
        properties = style.element.get_or_add_rPr()
        fonts = properties.get_or_add_rFonts()
        fonts.attrib.clear()
        style.font.name = "Times New Roman"
        fonts.set(qn("w:eastAsia"), FACE)
        properties.append(OxmlElement("w:lang", {qn("w:eastAsia"): "zh-TW"}))
    document.styles["Normal"].paragraph_format.alignment = WD_ALIGN_PARAGRAPH.JUSTIFY
    footer = section.footer.paragraphs[0]
    footer.alignment = WD_ALIGN_PARAGRAPH.CENTER
    footer._p.append(OxmlElement("w:fldSimple", {qn("w:instr"): "PAGE"}))
    return document
