"""The body of a Word document, as it reads with its tracked changes accepted."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from annotate.formats.office import damage_named, package
from annotate.formats.sources import Source

WORD_PART = re.compile(rb"word/(document|_rels|styles|theme|settings)")
SHOWN = (
    ".//*[self::w:t or self::w:tab or self::w:br or self::w:cr or self::w:noBreakHyphen]"
    "[parent::w:r][not(ancestor::w:del or ancestor::w:moveFrom or ancestor::w:rt"
    " or ancestor::w:txbxContent or ../w:rPr/w:vanish"
    "[not(@w:val='0' or @w:val='false' or @w:val='off')])]"
)
BLOCKS = "./w:p | ./w:tbl | ./w:sdt/w:sdtContent/*[self::w:p or self::w:tbl]"
MARKS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
DIGITS, LEGAL_DIGITS, STEMS = "〇一二三四五六七八九", "零壹貳參肆伍陸柒捌玖", "甲乙丙丁戊己庚辛壬癸"


def is_word_document(source: Source) -> bool:
    return source.head.startswith(b"PK\x03\x04") and bool(WORD_PART.search(source.head))


def word_text(source: Source) -> str:
    """Headers, footers, footnotes, comments and text boxes are left out."""
    from docx import Document

    saved = package(source)
    with damage_named(source.name):
        document = Document(saved)
        lists = _Lists(document)
        return "".join(f"{line}\n" for line in _lines(document.element.body, lists))


def _lines(parent: Any, lists: "_Lists") -> Iterator[str]:
    for block in parent.xpath(BLOCKS):
        if block.tag.endswith("}p"):
            pieces = (
                MARKS.get(one.tag.split("}")[1], one.text or "") for one in block.xpath(SHOWN)
            )
            yield lists.marker(block) + "".join(pieces)
            continue
        for row in block.xpath("./w:tr"):
            cells = [list(_lines(cell, lists)) for cell in row.xpath("./w:tc")]
            # A table of one column is a frame around running text.
            yield from cells[0] if len(cells) == 1 else [f"│{'│'.join(map(' '.join, cells))}│"]


class _Lists:
    """Word stores no marker for an automatically numbered paragraph, and judgments cite them."""

    def __init__(self, document: Any) -> None:
        related = document.part.rels.values()
        parts = [one.target_part for one in related if one.reltype.endswith("/numbering")]
        self.definitions = parts[0].element if parts else None
        self.styles = document.styles.element
        self.counts: dict[int, dict[int, int]] = defaultdict(dict)

    def marker(self, paragraph: Any) -> str:
        key, level = (self._numbering(paragraph, name) for name in ("numId", "ilvl"))
        if not key or self.definitions is None or self._setting(key, level, "numFmt") == "bullet":
            return ""
        counts = {at: count for at, count in self.counts[key].items() if at <= level}
        counts[level] = counts.get(level, int(self._setting(key, level, "start") or 1) - 1) + 1
        self.counts[key] = counts

        def numeral(slot: re.Match[str]) -> str:
            at = int(slot[1]) - 1
            return _numeral(counts.get(at, 1), self._setting(key, at, "numFmt"))

        return re.sub(r"%(\d)", numeral, self._setting(key, level, "lvlText"))

    def _numbering(self, paragraph: Any, name: str) -> int:
        """The paragraph's own, or else its style's."""
        style = self.styles.get_by_id(paragraph.style) if paragraph.style else None
        owners = [paragraph] if style is None else [paragraph, style]
        found = (value for one in owners for value in one.xpath(f"./w:pPr/w:numPr/w:{name}/@w:val"))
        return int(next(found, 0))

    def _setting(self, key: int, level: int, name: str) -> str:
        assert self.definitions is not None
        abstract = f'../w:num[@w:numId="{key}"]/w:abstractNumId/@w:val'
        path = (
            f'w:abstractNum[@w:abstractNumId={abstract}]/w:lvl[@w:ilvl="{level}"]/w:{name}/@w:val'
        )
        return str(next(iter(self.definitions.xpath(path)), ""))


def _numeral(number: int, style: str) -> str:
    if style == "ideographTraditional" and 0 < number <= len(STEMS):
        return STEMS[number - 1]
    if not 0 < number < 100 or not re.match("taiwanese|chinese|japanese|ideograph", style):
        return str(number)
    digits, ten = (LEGAL_DIGITS, "拾") if "Legal" in style else (DIGITS, "十")
    tens, units = divmod(number, 10)
    return digits[tens] * (tens > 1) + ten * (tens > 0) + digits[units] * (units > 0)
