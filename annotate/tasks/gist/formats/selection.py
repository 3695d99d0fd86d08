"""Takes only some courts or case types from files that hold many, as a month of open data does."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from annotate.tasks.gist.formats.court_names import court_and_case_type, is_called, is_division
from annotate.tasks.gist.formats.judgments import JudgmentRecord
from models_app.gist.law.cases import read_case
from models_app.problems import Problem, gettext_noop

LEFT_OUT = gettext_noop("Left out, as of another court or case type: %(count)d.")
NOT_FOUND = gettext_noop('No judgment was taken from "%(court)s". Check how its name is written.')
_BETWEEN_NAMES = re.compile(r"[\s,，、;；]+")
# A month's archive has a folder for each court and case type, and a file for each id.
_IN_ARCHIVE = re.compile(
    r"(?:\A|[/\\])([^/\\]*(?:院|庭|會)[^/\\]*)[/\\]([A-Z]{4},\d+,[^/\\]+)\.json"
)


class Selection:
    """`counts` gets "left_out", and `found` each of `courts` that a judgment was taken from."""

    def __init__(
        self,
        courts: Iterable[str] = (),
        case_types: Iterable[str] = (),
        counts: Counter[str] | None = None,
        found: Counter[str] | None = None,
    ) -> None:
        typed = (name for one in courts for name in _BETWEEN_NAMES.split(one) if name)
        self.courts = {name: court_and_case_type(name) for name in typed}
        self.case_types = set(case_types)
        self.counts = Counter() if counts is None else counts
        self.found = Counter() if found is None else found

    def takes(self, outcome: JudgmentRecord | Problem) -> bool:
        """What is wrong with a file of another court is nobody's concern."""
        if not (self.courts or self.case_types):
            return True
        is_taken = (
            self._may_take(_place_of(outcome))
            if isinstance(outcome, Problem)
            else self._may_take(outcome.place) and self._takes_judgment(outcome)
        )
        if not is_taken:
            self.counts["left_out"] += 1
        return is_taken

    def of(
        self, outcomes: Iterable[JudgmentRecord | Problem]
    ) -> Iterator[JudgmentRecord | Problem]:
        return filter(self.takes, outcomes)

    def courts_not_found(self) -> list[Problem]:
        return [Problem(NOT_FOUND, court=name) for name in self.courts if not self.found[name]]

    def _may_take(self, place: str) -> bool:
        """By the archive's own names, which spares reading most of a month's texts."""
        if not (filed := _IN_ARCHIVE.search(place)):
            return True
        court, case_type = court_and_case_type(filed[1])[0], _type_in_id(filed[2])
        if self.case_types and case_type and case_type not in self.case_types:
            return False
        is_unsure = not self.courts or is_division(court) or not case_type
        return is_unsure or bool(self._named([court], filed[2], case_type))

    def _takes_judgment(self, record: JudgmentRecord) -> bool:
        case = read_case(record.text, record.given)
        if self.case_types and case.case_type not in self.case_types:
            return False
        filed = _IN_ARCHIVE.search(record.place)
        names = [case.court, court_and_case_type(filed[1])[0] if filed else ""]
        self.found.update(named := self._named(names, record.id, case.case_type))
        return bool(named or not self.courts)

    def _named(self, names: list[str], identifier: str, case_type: str) -> list[str]:
        """Those of `courts` that a judgment is of. The letters that open its id name it too."""
        code = identifier.partition(",")[0] if "," in identifier else ""
        return [
            typed
            for typed, (name, wanted_type) in self.courts.items()
            if wanted_type in ("", case_type)
            and (
                not name
                or name.upper() in (code, code[:3])
                or any(is_called(one, name) for one in names)
            )
        ]


def _type_in_id(identifier: str) -> str:
    return read_case("", {"id": identifier}).case_type


def _place_of(problem: Problem) -> str:
    values = problem.note["values"]
    return str(values.get("place") or values.get("file") or "")
