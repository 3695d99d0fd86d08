"""The numbers that a browser shows beside the items of an <ol>. The page does not store them."""

import re
from typing import Any

from annotate.formats.documents.numerals import numeral
from models_app.gist.text.markers import MARKER

# By HTML's `type` or CSS's `list-style-type`: the format, and the sign that follows the number.
_STYLES = {
    name: (format_name, sign)
    for names, format_name, sign in (
        ("1 decimal", "decimal", "."),
        ("decimal-leading-zero", "decimalZero", "."),
        ("a lower-alpha lower-latin", "lowerLetter", "."),
        ("A upper-alpha upper-latin", "upperLetter", "."),
        ("i lower-roman", "lowerRoman", "."),
        ("I upper-roman", "upperRoman", "."),
        ("cjk-ideographic trad-chinese-informal", "taiwaneseCountingThousand", "、"),
        ("trad-chinese-formal", "ideographLegalTraditional", "、"),
        ("cjk-decimal", "ideographDigital", "、"),
        ("cjk-heavenly-stem", "ideographTraditional", "、"),
        ("cjk-earthly-branch", "ideographZodiac", "、"),
        ("none disc circle square", "none", ""),
    )
    for name in names.split()
}
_DECLARATION = re.compile(r"list-style(?:-type)?\s*:([^;]*)")
_WHOLE_NUMBER = re.compile(r"\s*([-+]?[0-9]{1,9})")


def item_markers(element: Any) -> dict[Any, str]:
    """By item. Anything but an ordered list has none."""
    items = element.findall("li") if element.tag == "ol" else []
    # Where each item has its number typed, a style sheet hides the automatic one.
    if all(MARKER.match(item.text_content().strip()) for item in items):
        return {}
    step = 1 if element.get("reversed") is None else -1
    number = _number(element.get("start"), 1 if step > 0 else len(items))
    markers = {}
    for item in items:
        number = _number(item.get("value"), number)
        format_name, sign = _style(item) or _style(element) or _STYLES["decimal"]
        markers[item] = numeral(number, format_name) + sign
        number += step
    return markers


def _style(element: Any) -> tuple[str, str] | None:
    declared = " ".join(_DECLARATION.findall(element.get("style", "").lower())).split()
    names = [*reversed(declared), element.get("type")]
    return next((_STYLES[name] for name in names if name in _STYLES), None)


def _number(written: str | None, default: int) -> int:
    found = _WHOLE_NUMBER.match(written or "")
    return int(found[1]) if found else default
