"""Priorities, choices and best passages as pages and the API may show them."""

from collections.abc import Collection
from dataclasses import dataclass

from django.db.models import Case, F, QuerySet, When
from django.utils.translation import gettext

from annotate.models import Item, Project
from annotate.tasks.gist.models import Judgment
from annotate.tasks.gist.triage.hidden import hidden_judgments, is_hidden
from annotate.tasks.gist.triage.models import Triage
from models_app.gist.reasons import explain_no_proposal
from models_app.gist.reflow import gist_text
from models_app.problems import spell_out
from models_app.spans import Span, merge

MOST_CHOICES = 3


@dataclass(frozen=True)
class ShownTriage:
    priority: float
    # A code. Empty where there is a proposal.
    no_proposal: str
    proposal: list[Span]
    alternatives: list[list[Span]]

    @property
    def choices(self) -> list[list[Span]]:
        return [gist for gist in (self.proposal, *self.alternatives) if gist]

    @property
    def no_proposal_text(self) -> str:
        return self.no_proposal and spell_out(explain_no_proposal(self.no_proposal), gettext)


@dataclass(frozen=True)
class BestPassage:
    text: str
    is_proposed: bool
    no_proposal_text: str


def triage_of(judgment: Judgment) -> ShownTriage | None:
    if is_hidden(judgment.item):
        return None
    original = original_of(judgment)
    if not (stored := Triage.objects.filter(pk=original.pk).first()):
        return None
    # With nothing to choose from, a check item would stand out.
    return _shown(judgment, stored, [original.proposed_spans])


def original_of(judgment: Judgment) -> Judgment:
    """Of a check item, the judgment that it copies. Of any other, itself."""
    if judgment.item.status != Item.Status.CHECK:
        return judgment
    same_text = Judgment.objects.filter(item__document=judgment.item.document_id)
    return same_text.exclude(item__status=Item.Status.CHECK).first() or judgment


def with_priority(judgments: QuerySet[Judgment], project: Project) -> QuerySet[Judgment]:
    """Adds `is_hidden`, and a `priority` that is null where it is hidden or not yet known."""
    hidden = hidden_judgments(project)
    return judgments.annotate(
        is_hidden=Case(When(hidden, then=True), default=False),
        priority=Case(When(hidden, then=None), default=F("triage__priority")),
    )


def without_hidden(judgments: QuerySet[Judgment], project: Project) -> QuerySet[Judgment]:
    return judgments.filter(Case(When(hidden_judgments(project), then=False), default=True))


def by_priority(judgments: QuerySet[Judgment], project: Project) -> QuerySet[Judgment]:
    return with_priority(judgments, project).order_by(F("priority").desc(nulls_last=True), "pk")


def best_passages(project: Project, keys: Collection[int]) -> dict[int, BestPassage]:
    """For one page of the project's list. Hidden judgments are left out."""
    scored = Judgment.objects.filter(pk__in=keys, triage__isnull=False)
    shown = without_hidden(scored, project)
    passages = {}
    for judgment in shown.select_related("item__document", "triage").defer("sentences"):
        triage = _shown(judgment, judgment.triage, [])
        text = gist_text(judgment.text, triage.choices[0]) if triage.choices else ""
        passages[judgment.pk] = BestPassage(text, bool(triage.proposal), triage.no_proposal_text)
    return passages


def _shown(judgment: Judgment, stored: Triage, further: list[list[Span]]) -> ShownTriage:
    proposal = judgment.proposed_spans
    offered = (merge(judgment.text, gist) for gist in (*further, *stored.alternatives))
    others = [gist for gist in offered if gist and gist != proposal]
    reason = "" if proposal else stored.no_proposal
    return ShownTriage(stored.priority, reason, proposal, others[: MOST_CHOICES - bool(proposal)])
