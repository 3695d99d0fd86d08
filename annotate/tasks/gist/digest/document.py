"""A digest as it is printed. It is a Taiwanese circular, so it is in Chinese for every reader."""

import re
from dataclasses import dataclass, field
from datetime import date

from annotate.dates import ROC_OFFSET

DEFAULT_TITLE = "具有參考價值之裁判要旨"
_DIGITS = "零一二三四五六七八九"
_NUMBERED_HOLDING = re.compile("（[一二三四五六七八九十]+）")


@dataclass(frozen=True)
class DigestEntry:
    citation: str
    headline: str
    paragraphs: list[str]
    # Written as the Court does: 刑法第2條、第38條。
    statutes: str
    # Date, title, keywords and signature: each a name and its value.
    particulars: list[tuple[str, str]]
    # Each paragraph with its role in the judgment, such as "body". Empty unless asked for.
    full_text: list[tuple[str, str]] = field(default_factory=list)

    @property
    def holdings(self) -> list[tuple[bool, str]]:
        """Each paragraph, and whether it hangs from a number such as （一）."""
        return [(bool(_NUMBERED_HOLDING.match(text)), text) for text in self.paragraphs]


@dataclass(frozen=True)
class DigestSection:
    heading: str
    # Each with its number through the whole digest, such as 十二.
    entries: list[tuple[str, DigestEntry]]


@dataclass(frozen=True)
class Digest:
    title: str
    month: date
    sections: list[DigestSection]

    @property
    def written_month(self) -> str:
        return roc_month(self.month)

    @property
    def entries(self) -> list[tuple[str, DigestEntry]]:
        return [one for section in self.sections for one in section.entries]

    @property
    def has_full_texts(self) -> bool:
        return any(entry.full_text for _, entry in self.entries)


def roc_month(month: date) -> str:
    return f"{month.year - ROC_OFFSET}年{month.month}月"


def roc_day(day: date) -> str:
    return f"民國{roc_month(day)}{day.day}日"


def chinese_number(number: int) -> str:
    """From 1 to 9,999: 十一, 一百零一, 一百一十."""
    places = zip(f"{number:04d}", ("千", "百", "十", ""), strict=True)
    written = "".join(_DIGITS[int(digit)] + unit * (digit != "0") for digit, unit in places)
    written = re.sub("零+", "零", written).strip("零")
    return written[1:] if written.startswith("一十") else written
