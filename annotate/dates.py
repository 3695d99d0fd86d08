"""Days as each language's readers expect them."""

from datetime import date, datetime

from django.utils import timezone
from django.utils.translation import get_language

from models_app.gist.dates import ROC_OFFSET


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


def moment(when: datetime) -> str:
    return f"{day(when)} {timezone.localtime(when):%H:%M}"
