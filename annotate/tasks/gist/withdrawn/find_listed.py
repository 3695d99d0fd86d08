"""Which of a project's judgments a list of withdrawn ones names."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from annotate.models import Item, Project
from annotate.tasks.gist.erased_cases import CaseKey, agree
from annotate.tasks.gist.formats.withdrawn_lists import ListedCase, id_parts
from annotate.tasks.gist.models import Judgment
from models_app.problems import Problem

_YEAR_AND_NUMBER = re.compile(r"(\d+)年度.*第(\d+)號")


@dataclass
class Findings:
    rows: int = 0
    problems: list[Problem] = field(default_factory=list)
    # By key, the place in the list that names it, or that may.
    sure: dict[int, str] = field(default_factory=dict)
    unsure: dict[int, str] = field(default_factory=dict)


class _Stored(NamedTuple):
    key: int
    decision: str
    serial: str
    case: CaseKey


def find_listed(project: Project, listed: Iterable[ListedCase | Problem]) -> Findings:
    found, stored = Findings(), _by_year_and_number(project)
    for one in listed:
        if isinstance(one, Problem):
            found.problems.append(one)
            continue
        found.rows += 1
        for candidate in stored.get(
            _rough_key(one.decision, "" if one.decision else one.case.number), ()
        ):
            if (is_sure := _is_same(one, candidate)) is not None:
                (found.sure if is_sure else found.unsure).setdefault(candidate.key, one.place)
    found.unsure = {key: place for key, place in found.unsure.items() if key not in found.sure}
    return found


def _by_year_and_number(project: Project) -> dict[tuple[str, ...], list[_Stored]]:
    judgments = Judgment.objects.filter(item__project=project).exclude(
        item__status=Item.Status.CHECK
    )
    rows = judgments.values_list(
        "pk", "item__document__external_id", "court", "number", "case_type", "date"
    )
    stored = defaultdict(list)
    for key, identifier, court, number, case_type, date in rows.iterator():
        decision, serial = id_parts(identifier)
        one = _Stored(key, decision, serial, CaseKey(court, number, case_type, str(date or ""), ""))
        for rough in {_rough_key(decision, number), _rough_key("", number)}:
            stored[rough].append(one)
    return stored


def _rough_key(decision: str, number: str) -> tuple[str, ...]:
    """Cheap enough for every row of a list that goes back many years."""
    if decision:
        return tuple(part.lstrip("0") for part in decision.split(",")[1:4:2])
    found = _YEAR_AND_NUMBER.fullmatch(number)
    return found.groups() if found else (number,)


def _is_same(listed: ListedCase, stored: _Stored) -> bool | None:
    """None if it is another judgment, and False if only a person can tell."""
    if listed.decision and stored.decision:
        if listed.decision != stored.decision:
            return None
        # A court may withdraw one file, and publish a corrected one under the next serial.
        return agree(listed.serial, stored.serial)
    named, here = CaseKey.of_case(listed.case), stored.case
    is_possible = agree(named.date, here.date) and agree(named.case_type, here.case_type)
    if named.number != here.number or not is_possible:
        return None
    courts = [one.court.removeprefix("臺灣").removeprefix("福建") for one in (named, here)]
    is_same_day = bool(named.date and here.date)
    if is_same_day and courts[0] and courts[0] == courts[1]:
        return True
    # The list may name a division of the court, or the court by a later name.
    return False if is_same_day or agree(*courts) else None
