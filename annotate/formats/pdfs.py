"""The text of a PDF, without its page numbers, line numbers and running heads."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

from annotate.formats import limits
from annotate.formats.sources import Source
from models_app.problems import Problem, gettext_noop

NUMERAL = r"[\d○〇OΟ零一二三四五六七八九十廿卅百千]{1,8}"
PAGE_NUMBER = re.compile(
    rf"[-–—─~(\[]*(page|p\.|頁次?:?|第)?{NUMERAL}(頁|ページ)?(([,/(]|of)?共?{NUMERAL}頁?)?[-–—─~)\]]*",
    re.IGNORECASE,
)
LINE_NUMBER = re.compile(r"\s*(\d\d?)(?: |\s*\Z)")
FEWEST_LINE_NUMBERS = 4
# Some fonts name an ideograph by the radical that looks the same.
LOOK_ALIKES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0x2F00, 0x2FD6)}
LOOK_ALIKES |= str.maketrans("⺠⻄⻑⻘⻝⻣⻤⻆⺟\ufffe\x02", "民西長青食骨鬼角母--")  # type: ignore[arg-type]
UNREADABLE = re.compile("[\0-\x08\ufffd\ud800-\udfff]")
# In points: how far two things may differ in place and still count as in line.
SLACK = 4


@dataclass(frozen=True)
class Line:
    text: str
    left: float
    height: float


def is_pdf(source: Source) -> bool:
    return source.head.lstrip().startswith(b"%PDF")


def pdf_text(source: Source) -> str:
    pages = [_without_line_numbers(page) for page in _pages(source)]
    text = "".join(f"{line.text}\r\n" for page in _without_margins(pages) for line in page)
    if 2 * sum(map(bool, pages)) < len(pages) or 20 * len(UNREADABLE.findall(text)) >= len(text):
        raise Problem(
            gettext_noop(
                "%(file)s has no text that can be copied, so it is probably scanned. "
                "Run it through character recognition (OCR), or get the text from the court."
            ),
            file=source.name,
        )
    return UNREADABLE.sub("\ufffd", text)


def _pages(source: Source) -> Iterator[list[Line]]:
    from pypdfium2 import PdfDocument, PdfiumError

    saved = source.stream.read(limits.MAX_PDF_BYTES + 1)
    try:
        with closing(PdfDocument(saved)) as document:
            if len(saved) > limits.MAX_PDF_BYTES or len(document) > limits.MAX_PDF_PAGES:
                raise Problem(
                    gettext_noop(
                        "%(file)s has more than %(pages)s pages or %(limit)s MB. Split it."
                    ),
                    file=source.name,
                    pages=f"{limits.MAX_PDF_PAGES:,}",
                    limit=limits.MAX_PDF_BYTES // limits.MEGABYTE,
                )
            for page in document:
                with closing(page):
                    yield list(_lines(page.get_textpage()))
    except PdfiumError as error:
        raise Problem(
            gettext_noop("%(file)s cannot be opened: the PDF is damaged, or needs a password."),
            file=source.name,
        ) from error


def _lines(page: Any) -> Iterator[Line]:
    from pypdfium2.raw import FPDFText_GetCharIndexFromTextIndex

    units = 0
    for text in page.get_text_range().split("\r\n"):
        if text.strip():
            first = units + len(text) - len(text.lstrip())
            index = max(FPDFText_GetCharIndexFromTextIndex(page, first), 0)
            left, bottom, _, _ = page.get_charbox(index, loose=True)
            yield Line(text.translate(LOOK_ALIKES), left, bottom)
        units += len(text.encode("utf-16-le", "surrogatepass")) // 2 + 2


def _without_line_numbers(page: list[Line]) -> list[Line]:
    """The courts print 01, 02, 03 and so on down the left margin."""
    margin = min((line.left for line in page), default=0) + SLACK
    found = {at: LINE_NUMBER.match(line.text) for at, line in enumerate(page) if line.left < margin}
    numbers = {at: number for at, number in found.items() if number}
    steps = [int(b[1]) - int(a[1]) for a, b in pairwise(numbers.values())]
    padded = any(number[1] == "01" for number in numbers.values())
    if not padded and steps.count(1) + 1 < max(FEWEST_LINE_NUMBERS, 0.8 * len(found)):
        return page
    bare = [
        replace(line, text=line.text[numbers[at].end() :]) if at in numbers else line
        for at, line in enumerate(page)
    ]
    return [line for line in bare if line.text.strip()]


def _without_margins(pages: list[list[Line]]) -> Iterator[list[Line]]:
    """A running head is at an edge, at one height, on most pages or on every other one."""
    counts = Counter(key for page in pages for key in {_key(line) for line in _at_edges(page, 3)})
    often = max(2, 0.4 * len(pages))
    for page in pages:
        heads = {line for line in _at_edges(page, 3) if counts[_key(line)] >= often}
        body = [line for line in page if line not in heads]
        numbered = any(PAGE_NUMBER.fullmatch(_squeezed(line.text)) for line in heads)
        edges = [] if numbered else _at_edges(body, 1)
        numbers = {line for line in edges if PAGE_NUMBER.fullmatch(_squeezed(line.text))}
        yield [line for line in body if line not in numbers]


def _at_edges(page: list[Line], count: int) -> list[Line]:
    downwards = sorted(page, key=lambda line: -line.height)
    return [*downwards[:count], *downwards[-count:]]


def _key(line: Line) -> tuple[str, int]:
    return re.sub(r"\d+", "0", _squeezed(line.text)), round(line.height / SLACK)


def _squeezed(text: str) -> str:
    return "".join(unicodedata.normalize("NFKC", text).split())
