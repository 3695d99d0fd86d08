"""Knows an erased judgment again, from its citation and from digests of its whole texts."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Self

from annotate.formats.limits import MAX_ID_CHARACTERS
from annotate.models import Project
from annotate.tasks.gist.models import Erasure, Judgment
from models_app.gist.law.cases import Case

FORMS = ("判決", "裁定")


@dataclass(frozen=True)
class CaseKey:
    """Which decision a text is. Whatever is unknown is empty, and contradicts nothing."""

    court: str
    number: str
    case_type: str
    date: str
    form: str

    @classmethod
    def of_case(cls, case: Case) -> Self:
        court, number = case.court[:MAX_ID_CHARACTERS], case.number[:MAX_ID_CHARACTERS]
        return cls(court, number, case.case_type, str(case.date or ""), case.form)

    @classmethod
    def of_judgment(cls, judgment: Judgment) -> Self:
        form = next(filter(judgment.citation.endswith, FORMS), "")
        date = str(judgment.date or "")
        return cls(judgment.court, judgment.number, judgment.case_type, date, form)

    def is_same_case(self, other: "CaseKey") -> bool:
        """Each court numbers its own cases, and its civil ones apart from its criminal ones."""
        if not self.number or self.number != other.number:
            return False
        if self.number.startswith("釋字"):
            return True
        if self.court and other.court:
            is_same_court = self.court == other.court
        else:
            is_same_court = bool(self.date) and self.date == other.date
        return is_same_court and agree(self.case_type, other.case_type)

    def is_same_decision(self, other: "CaseKey") -> bool:
        """One case may have a judgment and several rulings, on different days."""
        if self.date and other.date:
            return self.date == other.date and self.is_same_case(other)
        return agree(self.form, other.form) and self.is_same_case(other)


class ErasedCases:
    """The erasures of a project that no admin has lifted."""

    def __init__(self, project: Project) -> None:
        self.by_digest: dict[str, Erasure] = {}
        self.by_number: dict[str, list[tuple[CaseKey, Erasure]]] = defaultdict(list)
        for erasure in project.erasures.filter(lifted_at=None).defer("cache_keys"):
            self.by_digest |= dict.fromkeys(erasure.wording_digests, erasure)
            for key in (CaseKey(*case) for case in erasure.cases):
                self.by_number[key.number].append((key, erasure))

    def __bool__(self) -> bool:
        return bool(self.by_digest or self.by_number)

    def find(self, wording_digest: str, case: Case) -> Erasure | None:
        key = CaseKey.of_case(case)
        namesakes = self.by_number.get(key.number, ())
        same = (erasure for other, erasure in namesakes if key.is_same_decision(other))
        return self.by_digest.get(wording_digest) or next(same, None)


def agree(first: str, second: str) -> bool:
    return first == second or not first or not second
