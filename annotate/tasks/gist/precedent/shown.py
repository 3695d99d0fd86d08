"""The cases that a judgment cites and the judgments that cite it, as they may be shown."""

import datetime
from collections import defaultdict
from dataclasses import dataclass

from django.db.models import F

from annotate.models import Item
from annotate.tasks.gist.models import Judgment
from annotate.tasks.gist.precedent.models import CaseCitation, CitationLink
from annotate.tasks.gist.triage.hidden import is_hidden
from annotate.tasks.gist.triage.shown import original_of, without_hidden
from models_app.gist.precedent.citations import Citation, quoting_sentences
from models_app.spans import Span

MOST_CITING = 50


@dataclass(frozen=True)
class ShownCitation(Citation):
    # The key of the cited judgment, if the project has it.
    item: int | None


@dataclass(frozen=True)
class QuotingSentence:
    span: Span
    citations: list[ShownCitation]


@dataclass(frozen=True)
class CitingJudgment:
    item: int
    citation: str
    date: datetime.date | None
    # The sentences of the cited judgment that it quotes.
    quoted: list[Span]


@dataclass(frozen=True)
class Precedent:
    citations: list[ShownCitation]
    quoting: list[QuotingSentence]
    # Those that quote it come first, and then the latest.
    cited_by: list[CitingJudgment]
    cited_by_count: int


def precedent_of(judgment: Judgment) -> Precedent | None:
    if is_hidden(judgment.item):
        return None
    original = original_of(judgment)
    citations, citing = _citations(original), _citing_judgments(original)
    return Precedent(citations, _quoting(judgment, citations), citing[:MOST_CITING], len(citing))


def _citations(judgment: Judgment) -> list[ShownCitation]:
    """Where a case has several texts, the link is to one that is quoted, or else to the latest."""
    links = CitationLink.objects.filter(citation__judgment=judgment, cited__item__evaluation=None)
    links = links.exclude(cited__item__status__in=[Item.Status.SET_ASIDE, Item.Status.SUPERSEDED])
    rows = links.values_list("citation", "cited", "quoted")
    best_last = sorted(rows, key=lambda row: (bool(row[2]), row[1]))
    cited = {citation: key for citation, key, _ in best_last}
    return [
        ShownCitation(
            tuple(one.span),
            one.case,
            one.case_type,
            one.passage and tuple(one.passage),
            cited.get(one.pk),
        )
        for one in CaseCitation.objects.filter(judgment=judgment).order_by("pk")
    ]


def _quoting(judgment: Judgment, citations: list[ShownCitation]) -> list[QuotingSentence]:
    sentences = [(start, end) for start, end in judgment.sentences]
    marks = quoting_sentences(judgment.text, sentences, citations)
    return [
        QuotingSentence(sentence, [one for one in citations if _supports(one, sentence)])
        for sentence, is_quoting in zip(sentences, marks, strict=True)
        if is_quoting
    ]


def _supports(citation: Citation, sentence: Span) -> bool:
    if not citation.passage:
        return False
    edges = (*citation.span, *citation.passage)
    return min(edges) < sentence[1] and sentence[0] < max(edges)


def _citing_judgments(judgment: Judgment) -> list[CitingJudgment]:
    """Without the hidden ones, of which this would tell what they quote."""
    links = CitationLink.objects.filter(cited=judgment)
    quoted: defaultdict[int, set[Span]] = defaultdict(set)
    for key, spans in links.values_list("citation__judgment", "quoted"):
        quoted[key].update((start, end) for start, end in spans or ())
    if not quoted:
        return []
    citing = Judgment.objects.filter(pk__in=links.values("citation__judgment"))
    shown = without_hidden(citing, judgment.item.project)
    latest_first = shown.order_by(F("date").desc(nulls_last=True), "-pk")
    rows = latest_first.values_list("pk", "citation", "date")
    found = [CitingJudgment(key, name, date, sorted(quoted[key])) for key, name, date in rows]
    return sorted(found, key=lambda one: not one.quoted)
