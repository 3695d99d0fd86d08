"""The automatic numbers of an OpenDocument text's lists and headings."""

import re
from dataclasses import dataclass

from odfdo import Element

from annotate.formats.documents.lists import Level, ListCounts

DEEPEST = 9
# A format is written as its first numbers, such as "一, 二, 三, ...". The first that fits counts.
FORMATS = {
    "a": "lowerLetter",
    "A": "upperLetter",
    "i": "lowerRoman",
    "I": "upperRoman",
    "01": "decimalZero",
    "1st": "ordinal",
    "１": "decimalFullWidth",
    "①": "decimalEnclosedCircle",
    "⑴": "decimalEnclosedParen",
    "⒈": "decimalEnclosedFullstop",
    "㈠": "ideographEnclosedCircle",
    "一, 一〇": "ideographDigital",
    "一, 一○": "taiwaneseDigital",
    "一": "taiwaneseCountingThousand",
    "壹, 贰": "chineseLegalSimplified",
    "壹": "ideographLegalTraditional",
    "壱": "japaneseLegal",
    "甲子": "ideographZodiacTraditional",
    "甲": "ideographTraditional",
    "子": "ideographZodiac",
    "ア": "aiueoFullWidth",
    "ｱ": "aiueo",
    "イ": "irohaFullWidth",
    "ｲ": "iroha",
}


@dataclass(frozen=True)
class ListPlace:
    """Where in which list a paragraph stands."""

    style: str
    counts: ListCounts
    depth: int


class OdtLists:
    def __init__(self, parts: list[Element]) -> None:
        self.levels = {
            attribute(style, "style:name"): _levels(style)
            for part in parts
            for style in part.get_elements("*/text:list-style")
        }
        outlines = (one for part in parts for one in part.get_elements("*/text:outline-style"))
        self.outline = next(map(_levels, outlines), {})
        self.headings = ListCounts()
        self.by_id: dict[str, ListCounts] = {}
        self.last_of_style: dict[str, ListCounts] = {}

    def enter(self, element: Element, outer: ListPlace | None, implied_style: str) -> ListPlace:
        """`implied_style` is the one that the style of the list's first paragraph names."""
        style = attribute(element, "text:style-name") or (outer.style if outer else implied_style)
        if outer:
            return ListPlace(style, outer.counts, min(outer.depth + 1, DEEPEST))
        counts = self.by_id.get(attribute(element, "text:continue-list"))
        if not counts and attribute(element, "text:continue-numbering") == "true":
            counts = self.last_of_style.get(style)
        self.last_of_style[style] = counts = counts or ListCounts()
        if key := attribute(element, "xml:id"):
            self.by_id[key] = counts
        return ListPlace(style, counts, 0)

    def item_marker(self, item: Element, place: ListPlace) -> str:
        style = attribute(item, "text:style-override") or place.style
        return _marker(item, place.counts, place.depth, self.levels.get(style, {}))

    def lone_marker(self, paragraph: Element) -> str:
        """Of a `numbered-paragraph`, which names its list instead of standing in it."""
        counts = self.by_id.setdefault(attribute(paragraph, "text:list-id"), ListCounts())
        style = attribute(paragraph, "text:style-name")
        return self.item_marker(
            paragraph, ListPlace(style, counts, _depth(paragraph, "text:level"))
        )

    def heading_marker(self, heading: Element) -> str:
        if attribute(heading, "text:is-list-header") == "true":
            return ""
        depth = _depth(heading, "text:outline-level")
        if attribute(heading, "text:restart-numbering") == "true":
            self.headings.counts.pop(depth, None)
        return _marker(heading, self.headings, depth, self.outline)


def attribute(element: Element, name: str) -> str:
    return element.get_attribute_string(name) or ""


def _depth(element: Element, name: str) -> int:
    return min(max(int(attribute(element, name) or 1) - 1, 0), DEEPEST)


def _marker(element: Element, counts: ListCounts, depth: int, levels: dict[int, Level]) -> str:
    start = element.get_attribute_integer("text:start-value")
    return counts.next_marker(depth, lambda at: levels.get(at, Level(format_name="none")), start)


def _levels(style: Element) -> dict[int, Level]:
    numbered = style.get_elements("text:list-level-style-number | text:outline-level-style")
    return {_depth(one, "text:level"): _level(one) for one in numbered}


def _level(element: Element) -> Level:
    written, depth = attribute(element, "style:num-format"), _depth(element, "text:level")
    shown = range(depth + 1)[-int(attribute(element, "text:display-levels") or 1) :]
    prefix, suffix = attribute(element, "style:num-prefix"), attribute(element, "style:num-suffix")
    # LibreOffice has a pattern of its own, which can put more than a dot between levels.
    own = re.sub(r"(%\d+)%", r"\1", attribute(element, "loext:num-list-format"))
    names = (name for start, name in FORMATS.items() if written.startswith(start))
    return Level(
        pattern=own or prefix + ".".join(f"%{at + 1}" for at in shown) + suffix,
        format_name=next(names, "decimal") if written else "none",
        start=int(attribute(element, "text:start-value") or 1),
        is_all_in_digits=attribute(element, "loext:is-legal") == "true",
    )
