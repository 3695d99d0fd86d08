"""Form fields for dates as Taiwan writes them, such as 113/1/31. Western years do as well."""

import calendar
import re
from datetime import date
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from annotate.dates import ROC_OFFSET
from models_app.gist.text.dates import read_date, squeeze

_YEAR_OR_MONTH = re.compile(r"(?:民國)?(\d{2,4})(?:[-/.年](?:(\d\d?)(?:[-/.]|月份?)?)?)?")


def read_period(written: str) -> tuple[date, date] | None:
    """The first and last day of a day, a month or a year."""
    if not (found := _YEAR_OR_MONTH.fullmatch(squeeze(written))):
        return (day, day) if (day := read_date(written)) else None
    first = read_date(f"{found[1]}/{found[2] or 1}/1")
    if not first:
        return None
    month = first.month if found[2] else 12
    return first, date(first.year, month, calendar.monthrange(first.year, month)[1])


class DayField(forms.Field):
    example = "113/1/31"
    default_error_messages = {"invalid": _("Write a date such as 113/1/31 or 2024-01-31.")}

    def __init__(self, **options: Any) -> None:
        super().__init__(widget=forms.TextInput({"placeholder": self.example}), **options)

    def prepare_value(self, value: Any) -> Any:
        if not isinstance(value, date):
            return value
        return f"{value.year - ROC_OFFSET}/{value.month}/{value.day}"

    def to_python(self, value: Any) -> date | None:
        if not (written := str(value or "").strip()):
            return None
        period = read_period(written)
        if not (day := period and self.choose_day(*period)):
            raise forms.ValidationError(self.error_messages["invalid"])
        return day

    def choose_day(self, first: date, last: date) -> date | None:
        return first if first == last else None


class SinceField(DayField):
    def choose_day(self, first: date, last: date) -> date | None:
        return first


class UntilField(DayField):
    def choose_day(self, first: date, last: date) -> date | None:
        return last


class MonthField(DayField):
    example = "113/1"
    default_error_messages = {"invalid": _("Write a month such as 113/1 or 2024-01.")}

    def prepare_value(self, value: Any) -> Any:
        return f"{value.year - ROC_OFFSET}/{value.month}" if isinstance(value, date) else value

    def choose_day(self, first: date, last: date) -> date | None:
        return first.replace(day=1) if first.month == last.month else None
