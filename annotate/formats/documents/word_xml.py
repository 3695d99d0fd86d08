"""Searches the XML of a Word document. python-docx does so only in the elements that it knows."""

from functools import lru_cache
from typing import Any

from docx.oxml.ns import nsmap
from lxml.etree import XPath

NAMESPACES = nsmap | {"mc": "http://schemas.openxmlformats.org/markup-compatibility/2006"}
IS_ON = "[not(@w:val='0' or @w:val='false' or @w:val='off')]"


@lru_cache
def _compiled(path: str) -> XPath:
    return XPath(path, namespaces=NAMESPACES, smart_strings=False)


def find(element: Any, path: str, **variables: str | int) -> list[Any]:
    return [] if element is None else _compiled(path)(element, **variables)


def first(element: Any, path: str, **variables: str | int) -> Any:
    return next(iter(find(element, path, **variables)), None)
