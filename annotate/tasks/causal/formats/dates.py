"""The date of a document, which may be only a month or a year."""

import re
import unicodedata
from datetime import date

_YEAR_BEFORE_ERA = {"令和": 2018, "平成": 1988, "昭和": 1925}
_ERA_YEAR = re.compile(r"^(令和|平成|昭和)(元|[0-9]{1,2})")
_TIME = r"(?:[T (].*)?"
_FORMS = (
    re.compile(r"([0-9]{4})([0-9]{2})([0-9]{2})?"),
    re.compile(
        rf"([0-9]{{4}})(?:[-/.年]([0-9]{{1,2}})(?:[-/.月]([0-9]{{1,2}}))?)?[年月日]?{_TIME}"
    ),
)


def read_date(written: object) -> str:
    """As 2024, 2024-03 or 2024-03-05, and empty for what is no date."""
    if isinstance(written, float) and written.is_integer():
        written = int(written)
    text = _ERA_YEAR.sub(_western_year, unicodedata.normalize("NFKC", str(written)[:50]).strip())
    if not (found := _FORMS[0].fullmatch(text) or _FORMS[1].fullmatch(text)):
        return ""
    parts = [int(part) for part in found.groups() if part]
    try:
        whole = date(*[*parts, 1, 1][:3])
    except ValueError:
        return ""
    return "-".join(whole.isoformat().split("-")[: len(parts)])


def day_number(iso: str, unknown: str = "00") -> int:
    """A number that sorts as the date does: 2024-03 is 20240300, and no date is 0."""
    return int((iso.replace("-", "") + unknown * 2)[:8]) if iso else 0


def _western_year(found: re.Match[str]) -> str:
    return str(_YEAR_BEFORE_ERA[found[1]] + (1 if found[2] == "元" else int(found[2])))
