"""Corrects what an import read of a judgment's court, number, date and title."""

import re
from datetime import date

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from annotate.actions.record_event import record_event
from annotate.actions.refusals import Refusal
from annotate.models import Event, Membership
from annotate.tasks.gist.erased_cases import CaseKey
from annotate.tasks.gist.models import Judgment, SearchEntry
from annotate.tasks.gist.precedent.store import rename_case
from annotate.tasks.gist.search.find_judgments import read_case_number
from annotate.tasks.gist.search.index import index_gist, index_text, statutes_to_index
from models_app.gist.law.cases import Case, read_case
from models_app.gist.text.dates import squeeze
from models_app.problems import gettext_noop

DETAILS = ("court", "number", "case_type", "date", "title")
_INTERPRETATION = re.compile(r"釋字第?(\d+)號?")


def require_corrector(member: Membership) -> None:
    if not member.may_import:
        raise PermissionDenied(_("Only admins and practitioners can correct a judgment's details."))


def find_correctable(member: Membership, item_id: int) -> Judgment:
    """A check item is corrected through its original, so that a refusal does not give it away."""
    require_corrector(member)
    item = get_object_or_404(member.project.items, pk=item_id, judgment__isnull=False)
    return Judgment.objects.filter(item__document=item.document_id).earliest("pk")


def details_of(judgment: Judgment) -> dict[str, str | date | None]:
    return {name: getattr(judgment, name) for name in DETAILS}


@transaction.atomic
def correct_judgment(member: Membership, judgment: Judgment, **details: str | date | None) -> None:
    """Each of `DETAILS` that is given replaces the stored one. The text never changes."""
    require_corrector(member)
    member.project.lock()
    judgment.refresh_from_db()
    before, old_citation = details_of(judgment), judgment.citation
    form = CaseKey.of_judgment(judgment).form or read_case(judgment.text).form
    for name in details.keys() & DETAILS:
        setattr(judgment, name, details[name])
    if judgment.number != before["number"]:
        judgment.number = _full_number(judgment.number)
    if judgment.court != before["court"]:
        case = read_case("", {"court": judgment.court})
        judgment.court, judgment.level = case.court, case.level
    if details_of(judgment) == before:
        return
    if judgment.number:
        named = judgment.court, judgment.level, judgment.case_type, judgment.number
        judgment.citation = Case(*named, judgment.date, judgment.title, form).citation
    corrected = details_of(judgment) | {"level": judgment.level, "citation": judgment.citation}
    # A check item made from it must not stand out.
    Judgment.objects.filter(item__document=judgment.item.document_id).update(**corrected)
    SearchEntry.objects.filter(judgment=judgment).delete()
    index_text(judgment, statutes_to_index(judgment.text))
    index_gist(judgment)
    rename_case(judgment)
    template = gettext_noop("Corrected the details of %(old_citation)s, now %(citation)s.")
    record_event(
        Event.Category.IMPORT,
        member,
        template,
        old_citation=old_citation,
        citation=judgment.citation,
    )


def _full_number(written: str) -> str:
    if interpretation := _INTERPRETATION.fullmatch(squeeze(written)):
        return f"釋字第{int(interpretation[1])}號"
    if not (number := read_case_number(written)):
        raise Refusal(_("Write the case number as 106年度台上字第116號, or as 106台上116."))
    return number
