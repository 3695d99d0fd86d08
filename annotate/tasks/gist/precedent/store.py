"""Stores a judgment's name and citations, and links citations to the judgments that they name."""

from collections.abc import Iterable, Iterator

from django.db import transaction

from annotate.formats.limits import MAX_ID_CHARACTERS
from annotate.models import Project
from annotate.tasks.gist.models import Judgment
from annotate.tasks.gist.precedent.models import CaseCitation, CaseName, CitationLink
from models_app.gist.law.cases import Case
from models_app.gist.precedent.case_names import case_name
from models_app.gist.precedent.citations import Citation
from models_app.gist.precedent.quotations import quoted_sentences
from models_app.gist.text.margins import blank_margins
from models_app.jobs.queue import start_once
from models_app.models import Job
from models_app.progress import Progress

LINKED_A_BATCH = 20
_ROWS_A_QUERY = 500
# The ordinary courts number these apart, so one case of each can have the same name.
_NUMBERED_APART = (Judgment.CaseType.CIVIL, Judgment.CaseType.CRIMINAL)


def store_citations(judgment: Judgment, citations: Iterable[Citation]) -> None:
    """With the project locked. `link_citations` then finds the judgments on either side."""
    own = {"judgment": judgment, "project_id": judgment.item.project_id}
    CaseName.objects.create(**own, name=_name_of(judgment))
    CaseCitation.objects.bulk_create(
        CaseCitation(
            **own,
            span=one.span,
            case=one.case[:MAX_ID_CHARACTERS],
            case_type=one.case_type,
            passage=one.passage,
        )
        for one in citations
    )


def rename_case(judgment: Judgment) -> None:
    """With the project locked, once its court, number, case type or date has been corrected."""
    CitationLink.objects.filter(cited=judgment).delete()
    CitationLink.objects.filter(citation__judgment=judgment).delete()
    CaseName.objects.filter(pk=judgment.pk).update(name=_name_of(judgment), is_linked=False)
    start_once(judgment.item.project.lineage, Job.Task.READ_PRECEDENT)


def link_citations(project: Project, progress: Progress) -> None:
    """Of two judgments that are stored at once, the one that is linked later finds the other."""
    waiting = CaseName.objects.filter(project=project, is_linked=False)
    total, done = waiting.count(), 0
    while names := dict(waiting.values_list("pk", "name")[:LINKED_A_BATCH]):
        links: list[CitationLink] = []
        for citation, cited in _possible_links(project, names):
            progress(min(done / max(total, 1), 1))
            links += filter(None, [_link(citation, cited)])
        _store_links(project, names, links)
        done += len(names)


def _possible_links(
    project: Project, names: dict[int, str]
) -> Iterator[tuple[CaseCitation, Judgment]]:
    """From these judgments and to them, by name alone."""
    citations = CaseCitation.objects.select_related("judgment__item__document")
    citations = citations.defer("judgment__scores", "judgment__sentences")
    held = CaseName.objects.filter(project=project)
    outgoing = CaseCitation.objects.filter(judgment__in=names)
    for key, name in held.filter(name__in=outgoing.values("case")).values_list("pk", "name"):
        if key not in names:
            yield from _pairs(citations.filter(judgment__in=names, case=name).iterator(20), key)
    for key, name in names.items():
        yield from _pairs(citations.filter(project=project, case=name).iterator(20), key)


def _pairs(citations: Iterable[CaseCitation], key: int) -> Iterator[tuple[CaseCitation, Judgment]]:
    cited = None
    for citation in citations:
        cited = cited or Judgment.objects.filter(pk=key).select_related("item__document").first()
        if cited and citation.judgment_id != key:
            yield citation, cited


def _link(citation: CaseCitation, cited: Judgment) -> CitationLink | None:
    """A citation that names no case type means its own judgment's, unless it quotes the other."""
    citing = citation.judgment
    if citing.date and cited.date and cited.date > citing.date:
        return None
    if _are_numbered_apart(citation.case_type, cited.case_type):
        return None
    quoted = None
    if citation.passage:
        passage = blank_margins(citing.text)[slice(*citation.passage)]
        quoted = quoted_sentences(cited.text, passage) or None
    if not quoted and _are_numbered_apart(citation.case_type or citing.case_type, cited.case_type):
        return None
    return CitationLink(citation_id=citation.pk, cited_id=cited.pk, quoted=quoted)


def _are_numbered_apart(first: str, second: str) -> bool:
    return first != second and first in _NUMBERED_APART and second in _NUMBERED_APART


@transaction.atomic
def _store_links(project: Project, names: dict[int, str], links: list[CitationLink]) -> None:
    """Leaves out whatever was erased or renamed while they were worked out."""
    project.lock()
    for start in range(0, len(links), _ROWS_A_QUERY):
        some = links[start : start + _ROWS_A_QUERY]
        citations = CaseCitation.objects.filter(pk__in=[link.citation_id for link in some])
        cited = CaseName.objects.filter(pk__in=[link.cited_id for link in some])
        written = dict(citations.values_list("pk", "case"))
        held = dict(cited.values_list("pk", "name"))
        CitationLink.objects.bulk_create(
            (link for link in some if written.get(link.citation_id, "") == held.get(link.cited_id)),
            ignore_conflicts=True,
        )
    for key, name in names.items():
        CaseName.objects.filter(pk=key, name=name).update(is_linked=True)


def _name_of(judgment: Judgment) -> str:
    case = Case(
        judgment.court, judgment.level, judgment.case_type, judgment.number, judgment.date, "", ""
    )
    return case_name(case)[:MAX_ID_CHARACTERS]
