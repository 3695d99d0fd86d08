"""The judgment on a saved page of the Judicial Yuan's search site, without the page around it."""

import email
import email.policy
import re
from collections.abc import Iterator
from typing import Any

from annotate.formats import limits
from annotate.formats.documents.layout import numbered
from annotate.formats.sources import Source
from annotate.tasks.gist.formats.web_lists import item_markers
from models_app.gist.text.header import read_header
from models_app.gist.text.margins import drop_margins
from models_app.gist.text.sections import find_parts
from models_app.problems import Problem, gettext_noop

SINGLE_FILE_PAGE = re.compile(rb"(From: <Saved by|MIME-Version:)")
# The site of 2024, the site of 2016, and any other page.
PLACES = (
    "//*[@id='jud']",
    "//table[.//pre][not(.//table//pre)]",
    "//*[contains(@class, 'htmlcontent')] | //article | //main",
    "/*",
)
UNSEEN = {"title", "script", "style", "noscript", "nav", "footer", "button", "select", "rt"}
BLOCKS = re.compile("br|p|div|pre|tr|table|li|h[1-6]|section|article|blockquote|d[td]")
KEEPS_SPACES = {"htmlcontent", "text-pre"}
QUOTED_CHARACTERS = 120


def is_web_page(source: Source) -> bool:
    return bool(SINGLE_FILE_PAGE.match(source.head)) or source.is_markup


def page_text(source: Source) -> str:
    from lxml import etree, html

    try:
        page = html.document_fromstring(re.sub(r"\A\s*<\?xml[^>]*>", "", _markup(source)))
    except etree.ParserError as error:
        raise _no_judgment(source.name, "") from error
    root = next(found[0] for place in PLACES if (found := page.xpath(place)))
    lines = "".join(_pieces(root, verbatim=False)).replace("\xa0", " ").split("\n")
    text = "".join(f"{line.rstrip()}\n" for line in lines if line.strip())
    bare = drop_margins(text)
    roles = {one.role for one in find_parts(bare)}
    if roles.isdisjoint({"heading", "closing"}) and not read_header(bare).gist:
        raise _no_judgment(source.name, " ".join(text.split())[-QUOTED_CHARACTERS:])
    return text


def _markup(source: Source) -> str:
    if not SINGLE_FILE_PAGE.match(source.head):
        return source.whole(limits.MAX_PAGE_CHARACTERS)
    saved = email.message_from_bytes(
        source.stream.read(limits.MAX_HELD_CHARACTERS), policy=email.policy.default
    )
    # The search site shows a judgment in a frame, which is saved as a page of its own.
    pages = [
        bytes(one.get_payload(decode=True)).decode(errors="replace")
        for one in saved.walk()
        if one.get_content_type() == "text/html"
    ]
    return max(pages, key=lambda page: 'id="jud"' in page, default="")


def _pieces(element: Any, verbatim: bool) -> Iterator[str]:
    classes = set(element.get("class", "").split())
    if not isinstance(element.tag, str) or element.tag in UNSEEN or "tab_linenu" in classes:
        return
    if element.tag == "tr" and len(element) > 1 and verbatim:
        yield f"\n│{'│'.join(' '.join(cell.text_content().split()) for cell in element)}│\n"
        return
    verbatim = verbatim or element.tag == "pre" or bool(classes & KEEPS_SPACES)
    # A name and its value, such as 裁判字號： and the number, share a line.
    is_block = BLOCKS.fullmatch(element.tag) and classes.isdisjoint({"col-th", "col-td"})
    yield "\n" if is_block else ""
    yield _spaced(element.text, verbatim)
    markers = item_markers(element)
    for child in element:
        pieces = _pieces(child, verbatim) if isinstance(child.tag, str) else ()
        if marker := markers.get(child):
            yield f"\n{numbered(marker, ''.join(pieces).lstrip())}\n"
        else:
            yield from pieces
        yield _spaced(child.tail, verbatim)
    yield "\n" if is_block else " " * (element.tag in ("td", "th"))


def _spaced(text: str | None, verbatim: bool) -> str:
    return text or "" if verbatim else re.sub(r"[ \t\r]*\n[ \t\r\n]*", "", text or "")


def _no_judgment(name: str, words: str) -> Problem:
    return Problem(
        gettext_noop(
            "%(file)s is a web page with no judgment on it. If the site offers the text only as "
            "a file, add that file. The page says: %(words)s"
        ),
        file=name,
        words=words.encode(errors="replace").decode(),
    )
