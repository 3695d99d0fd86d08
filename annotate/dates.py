"""Days as each language's readers expect them, and times in each reader's own zone."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import date, datetime, tzinfo

from django.utils import timezone
from django.utils.translation import get_language

# Taiwan counts its years from 1912.
ROC_OFFSET = 1911
_reader_zone_is_known = ContextVar("reader_zone_is_known", default=False)


@contextmanager
def in_reader_zone(zone: tzinfo) -> Iterator[None]:
    token = _reader_zone_is_known.set(True)
    try:
        with timezone.override(zone):
            yield
    finally:
        _reader_zone_is_known.reset(token)


def site_date(when: datetime | None = None) -> date:
    """For what is stored or put in a file, and so must not depend on who asked."""
    return timezone.localdate(when, timezone.get_default_timezone())


def day(when: date | None) -> str:
    if not when:
        return ""
    when = timezone.localdate(when) if isinstance(when, datetime) else when
    match get_language():
        case "zh-hant" if when.year > ROC_OFFSET:
            return f"民國{when.year - ROC_OFFSET}年{when.month}月{when.day}日"
        case "zh-hant" | "ja":
            return f"{when.year}年{when.month}月{when.day}日"
    return when.isoformat()


def clock(when: datetime) -> str:
    """It names the site's zone until the reader's browser has told its own."""
    local = timezone.localtime(when)
    if _reader_zone_is_known.get():
        return f"{local:%H:%M}"
    offset = f"{local:%z}"
    return f"{local:%H:%M} (UTC{offset[:3]}:{offset[3:]})"


def moment(when: datetime) -> str:
    return f"{day(when)} {clock(when)}"
