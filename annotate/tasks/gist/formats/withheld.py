"""The notice that stands in place of a judgment which may not be published."""

import re

from annotate.tasks.gist.formats.case_numbers import CASE, CaseNumber, cases_in, written
from models_app.gist.text.dates import NUMERAL, squeeze
from models_app.gist.text.titles import COURT
from models_app.problems import Notice, gettext_noop

_WITHHELD = "(?:不得|不予|不)公開"
_NOTICE = re.compile(
    rf"(?:{NUMERAL}[、.]|【?裁判字號】?:?)?(?:{COURT}(?:[刑民]事(?:判決|裁定))?)?{CASE}"
    rf"[^。]{{0,40}}{_WITHHELD}[^。]{{0,30}}。?\)?"
)
_ONLY_A_NOTICE = re.compile(
    rf"(?=.*(?:案件|本件|本案|裁判書))(?=.*(?:依法|機密|保密))[^。按]{{0,80}}{_WITHHELD}[^。]{{0,30}}。?\)?"
)
_MOST_LINES = 4
_LONGEST = 200


def notice_at_end(bare: list[str], start: int, end: int) -> tuple[int, list[CaseNumber]] | None:
    """The first line and the cases of a notice with which these squeezed lines end."""
    for first in range(end - 1, max(start, end - 2 * _MOST_LINES) - 1, -1):
        notice = "".join(bare[first:end])
        if bare[first] and "公開" in notice and _NOTICE.fullmatch(notice):
            return first, cases_in(notice)
    return None


def is_only_a_notice(text: str) -> bool:
    return len(text) < _LONGEST and bool(_ONLY_A_NOTICE.fullmatch(squeeze(text)))


def withheld_notice(place: str, cases: list[CaseNumber]) -> Notice:
    return Notice(
        gettext_noop("%(place)s: the court has withheld the text (不得公開), so it is left out."),
        place=" ".join([place, *map(written, cases)]),
    )
