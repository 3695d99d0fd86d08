"""Numbers and dates as Taiwanese courts spell them."""

import datetime
import re
import unicodedata

# The Republic of China counts 1912 as its year 1.
ROC_OFFSET = 1911
# U+F7AF is the zero of the courts' own font.
NUMERAL = r"[\d\uf7af○〇OΟ零元一二三四五六七八九十廿卅百千]{1,8}"

_DIGITS = str.maketrans("\uf7af○〇OΟ零元一二三四五六七八九", "0000001123456789")
_UNITS = {"十": 10, "百": 100, "千": 1000}
_SPELLINGS = [
    re.compile(f"({NUMERAL})年({NUMERAL})月({NUMERAL})日"),
    re.compile(r"(?<!\d)(\d{1,4})[-/.](\d{1,2})[-/.](\d{1,2})"),
    re.compile(r"^(\d{2,4})(\d\d)(\d\d)(?!\d)"),
]


def squeeze(text: str) -> str:
    """Without white space, and with full-width and compatibility characters made ordinary."""
    return "".join(unicodedata.normalize("NFKC", text).split())


def read_number(numeral: str) -> int:
    """Read anything that NUMERAL matches: 108, 一○八, 一百零八 or 廿一."""
    digits = numeral.replace("廿", "二十").replace("卅", "三十").translate(_DIGITS)
    total = pending = 0
    for character in digits:
        if character in _UNITS:
            total += (pending or 1) * _UNITS[character]
            pending = 0
        else:
            pending = pending * 10 + int(character)
    return total + pending


def read_date(written: str) -> datetime.date | None:
    """The first date in `written`. None if it has none, or names a day that never was."""
    written = squeeze(written)
    for spelling in _SPELLINGS:
        if found := spelling.search(written):
            year, month, day = map(read_number, found.groups())
            if 0 < year < 300:
                year += ROC_OFFSET
            try:
                return datetime.date(year, month, day) if year > ROC_OFFSET else None
            except ValueError:
                return None
    return None
