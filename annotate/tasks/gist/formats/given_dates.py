"""A record's date, which a spreadsheet may have respelt in its own country's way."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta

from models_app.gist.law.cases import read_case
from models_app.gist.text.dates import read_date, squeeze
from models_app.problems import Problem, gettext_noop

# The years 1 to 31 ended in 1942, so this is more likely a day, a month or a short Western year.
YEAR_IN_DOUBT = re.compile(r"([0-2]?\d|3[01])[-/.](\d\d?)[-/.](\d{4}|\d\d?)(?!\d)")
NUMERIC = ("%d %m %Y", "%m %d %Y", "%d %m %y", "%m %d %y", "%y %m %d")
NAMED_MONTH = tuple(
    order.format(month) for order in ("%d {} %Y", "{} %d %Y", "%d {} %y") for month in ("%b", "%B")
)
SERIAL = re.compile(r"(\d{5})(\.\d+)?")
SERIAL_ZERO = date(1899, 12, 30)


def plain_date(written: str, text: str, place: str) -> str:
    """As written if it starts with its year. Where it is unclear, the judgment's text decides."""
    readings = _readings(written)
    if readings is None:
        return written
    if len(readings) == 1:
        return readings.pop().isoformat()
    stated = read_case(text).date
    if stated and (stated in readings or not readings):
        return stated.isoformat()
    if not re.search(r"\d", written):
        return ""
    raise Problem(
        gettext_noop(
            '%(place)s: "%(date)s" is not clearly one day. '
            "Write the year first, as in 2021-03-04 or 110/03/04."
        ),
        place=place,
        date=written,
    )


def _readings(written: str) -> set[date] | None:
    """The days that it could mean. None where `read_date` reads it rightly as it stands."""
    if parts := YEAR_IN_DOUBT.match(written):
        return _parsed(" ".join(parts.groups()), NUMERIC)
    if serial := SERIAL.fullmatch(squeeze(written)):
        return {SERIAL_ZERO + timedelta(days=int(serial[1]))}
    if read_date(written):
        return None
    return _parsed(re.sub(r"[-/.,\s]+", " ", written), NAMED_MONTH)


def _parsed(written: str, spellings: tuple[str, ...]) -> set[date]:
    days = set()
    for spelling in spellings:
        with suppress(ValueError):
            days.add(datetime.strptime(written, spelling).replace(tzinfo=UTC).date())
    return days
