"""Builds Word, ODT and RTF files from the markup of their bodies. All their text is fictional."""

import io
import zipfile

from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from annotate.formats.documents.reading import document_text
from annotate.formats.sources import CHINESE, Source
from annotate.formats.streams import unpacked
from models_app.progress import silent
from tests.formats.documents import word
from tests.formats.samples import saved

RELATION = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/"
WORD_SPACES = (
    f'{nsdecls("w")} xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
)
ODT_SPACES = " ".join(
    f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for prefix, name in [("draw", "drawing")]
    + [(name, name) for name in ("office", "text", "table", "style", "manifest")]
)


def text_of(folder, content):
    with unpacked(saved(folder, content), "in", silent) as raw:
        return document_text(Source(raw, CHINESE, {}))


def run(text):
    return f"<w:r><w:t>{text}</w:t></w:r>"


def docx(body, numbering="", styles="", **notes):
    def edit(document):
        for parent, xml in (
            (document.element.body, body),
            (document.part.numbering_part.element, numbering),
            (document.styles.element, styles),
        ):
            parent.extend(parse_xml(f"<w:all {WORD_SPACES}>{xml}</w:all>"))
        for name, xml in notes.items():
            content = f"<w:{name} {WORD_SPACES}>{xml}</w:{name}>".encode()
            part = Part(PackURI(f"/word/{name}.xml"), "text/xml", content, document.part.package)
            document.part.relate_to(part, RELATION + name)

    return word("", edit)


def odt(body, styles="", manifest=""):
    parts = {
        "mimetype": "application/vnd.oasis.opendocument.text",
        "content.xml": f"<office:document-content {ODT_SPACES}><office:body><office:text>{body}"
        "</office:text></office:body></office:document-content>",
        "styles.xml": f"<office:document-styles {ODT_SPACES}><office:styles>{styles}"
        "</office:styles></office:document-styles>",
        "META-INF/manifest.xml": f"<manifest:manifest {ODT_SPACES}>{manifest}</manifest:manifest>",
    }
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def escaped(text, code_page="cp950"):
    return "".join(f"\\'{byte:02x}" for byte in text.encode(code_page))


def rtf(body, code_page=950, fonts=r"{\f0\fcharset136 A;}{\f1\fcharset128 B;}{\f2\fcharset0 C;}"):
    return rf"{{\rtf1\ansi\ansicpg{code_page}\deff0{{\fonttbl{fonts}}}{body}}}".encode("latin_1")


def as_docx(passages):
    """Each passage is a paragraph and its footnote, which may be empty."""
    body = notes = ""
    for at, (text, note) in enumerate(passages):
        body += f'<w:p>{run(text)}<w:r><w:footnoteReference w:id="{at}"/></w:r></w:p>'
        notes += note and f'<w:footnote w:id="{at}"><w:p>{run(note)}</w:p></w:footnote>'
    return docx(body, footnotes=notes)


def as_odt(passages):
    noted = "<text:note><text:note-body><text:p>{}</text:p></text:note-body></text:note>"
    return odt(
        "".join(
            f"<text:p>{text.replace(' ', '<text:s/>')}{note and noted.format(note)}</text:p>"
            for text, note in passages
        )
    )


def as_rtf(passages):
    body = "".join(rf"{text}{{\footnote {note}}}\par " for text, note in passages)
    return rtf("".join(sign if sign.isascii() else rf"\u{ord(sign)}?" for sign in body))
