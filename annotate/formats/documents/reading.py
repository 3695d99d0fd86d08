"""Tells a PDF, a Word document, an ODT and an RTF file by their content, and reads each."""

import re

from annotate.formats.documents.layout import DocumentText
from annotate.formats.pdfs import is_pdf, pdf_text
from annotate.formats.sources import Source

ZIP = b"PK\x03\x04"
WORD_PART = re.compile(rb"word/(document|_rels|styles|theme|settings)")
ODT_TYPE = b"application/vnd.oasis.opendocument.text"
RTF_START = re.compile(rb"(\xef\xbb\xbf)?\s*\{\\rtf")


def is_document(source: Source) -> bool:
    return is_pdf(source) or _is_odt(source) or _is_word(source) or _is_rtf(source)


def document_text(source: Source) -> DocumentText:
    # Imported here to keep their libraries out of the web server's start-up.
    if _is_odt(source):
        from annotate.formats.documents.odt import odt_text

        return odt_text(source)
    if _is_word(source):
        from annotate.formats.documents.word import word_text

        return word_text(source)
    if _is_rtf(source):
        from annotate.formats.documents.rtf import rtf_text

        return rtf_text(source)
    return DocumentText(pdf_text(source))


def _is_odt(source: Source) -> bool:
    return source.head.startswith(ZIP) and ODT_TYPE in source.head


def _is_word(source: Source) -> bool:
    return source.head.startswith(ZIP) and bool(WORD_PART.search(source.head))


def _is_rtf(source: Source) -> bool:
    return bool(RTF_START.match(source.head))
