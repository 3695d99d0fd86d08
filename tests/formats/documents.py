"""Builds PDFs, Word documents and ZIPs around fictional text."""

import io
import zipfile

from docx import Document

FONT = (
    b"<</Type/Font/Subtype/Type0/BaseFont/MSung-Light/Encoding/UniCNS-UTF16-H/DescendantFonts"
    b"[<</Type/Font/Subtype/CIDFontType0/BaseFont/MSung-Light/CIDSystemInfo<</Registry(Adobe)"
    b"/Ordering(CNS1)/Supplement 4>>/FontDescriptor<</Type/FontDescriptor/FontName/MSung-Light"
    b"/Flags 4/FontBBox[0 -200 1000 900]/Ascent 880/Descent -120>>>>]>>"
)


def pdf(*pages):
    """Each page is a list of `(left, height, text)`, in the order that they are drawn."""
    kids = b" ".join(b"%d 0 R" % (4 + 2 * at) for at in range(len(pages)))
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Count %d/Kids[%s]>>" % (len(pages), kids),
        FONT,
    ]
    for page in pages:
        drawn = b"".join(
            b"BT/F 12 Tf %d %d Td<%s>Tj ET\n" % (x, y, text.encode("utf-16-be").hex().encode())
            for x, y, text in page
        )
        objects += [
            b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Resources<</Font<</F 3 0 R>>>>"
            b"/Contents %d 0 R>>" % (len(objects) + 2),
            b"<</Length %d>>stream\n%s\nendstream" % (len(drawn), drawn),
        ]
    body = b"".join(b"%d 0 obj\n%s\nendobj\n" % numbered for numbered in enumerate(objects, 1))
    return b"%PDF-1.4\n" + body + b"trailer<</Root 1 0 R>>\n%%EOF"


def printed(text, furniture=lambda number, count: [], lines_a_page=4):
    lines = text.splitlines()
    pages = [lines[at : at + lines_a_page] for at in range(0, len(lines), lines_a_page)]
    return pdf(
        *(
            furniture(number, len(page)) + [(70, 750 - 20 * at, one) for at, one in enumerate(page)]
            for number, page in enumerate(pages, 1)
        )
    )


def word(text, change=lambda document: None):
    document = Document()
    for line in text.splitlines():
        document.add_paragraph(line)
    change(document)
    document.save(file := io.BytesIO())
    return file.getvalue()


def zipped(files):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()
