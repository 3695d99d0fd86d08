"""Everything that the agreement page, its download and its printed report show."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from django.core.cache import cache
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from annotate.agreement.coefficients import Summary
from annotate.agreement.estimates import NOT_TWO_PEOPLE, Estimate
from annotate.blindness import note_agreement_shown, unfinished_evaluation_sets
from annotate.models import Item, Membership
from annotate.reports import anchoring, annotator_pairs, breakdowns, people
from annotate.reports.anchoring import Contrast
from annotate.reports.annotator_pairs import AnnotatorPair
from annotate.reports.answers import (
    LabelColumns,
    in_scope,
    labels_fingerprint,
    labels_of,
    read_items,
)
from annotate.reports.breakdowns import AgreementPeriod, Group
from annotate.reports.people import Person
from annotate.reports.summaries import summary

CONFUSION_TABLES = 6
KEPT_SECONDS = 3600


@dataclass(frozen=True)
class _Figures:
    summary: Summary
    couples: list[AnnotatorPair]
    people: list[Person]
    breakdowns: dict[str, list[Group]]
    course: list[AgreementPeriod]
    pull: list[Contrast]
    bad_splits: int
    overlap: list[float]


def _work_out(labels: LabelColumns) -> _Figures:
    overlap = labels.comparisons.overlap
    return _Figures(
        summary(labels),
        annotator_pairs.annotator_pairs(labels),
        people.people(labels),
        breakdowns.breakdowns(labels),
        breakdowns.agreement_over_time(labels),
        anchoring.anchoring(labels),
        len(np.unique(labels.bad_splits.item)),
        overlap.mean(axis=0).tolist() if len(overlap) else [],
    )


class Report:
    def __init__(self, admin: Membership, scope: str) -> None:
        admin.require_admin()
        self.admin, self.scope = admin, scope
        self.items = read_items(admin, scope)
        # An admin goes back and forth between the page, its cells and its downloads.
        key = f"agreement-{get_language()}-{labels_fingerprint(admin.project, self.items)}"
        figures = cache.get_or_set(key, lambda: _work_out(self.labels), KEPT_SECONDS)
        assert isinstance(figures, _Figures)
        self.summary, self.couples, self.people = figures.summary, figures.couples, figures.people
        self.breakdowns, self.course, self.pull = figures.breakdowns, figures.course, figures.pull
        self.bad_splits, self.overlap = figures.bad_splits, figures.overlap
        self.heat_map = annotator_pairs.heat_map([one.user for one in self.people], self.couples)
        self.checks = people.checks(admin.project)
        note_agreement_shown(admin, in_scope(admin.project.items.all(), scope), with_model=True)

    @cached_property
    def labels(self) -> LabelColumns:
        return labels_of(self.admin.project, self.items)

    @property
    def of_two(self) -> bool:
        return self.summary.cohen.reason != NOT_TWO_PEOPLE

    @property
    def lead_name(self) -> str:
        return _("Cohen's kappa") if self.of_two else _("Krippendorff's alpha")

    def lead_of(self, figures: Summary) -> Estimate:
        return figures.cohen if self.of_two else figures.alpha

    @property
    def lead(self) -> Estimate:
        return self.lead_of(self.summary)

    @property
    def statistics(self) -> dict[str, Estimate]:
        return named_statistics(self.summary)

    @property
    def least_agreeing(self) -> list[AnnotatorPair]:
        ranked = sorted(
            self.couples, key=lambda one: (one.kappa.value is None, one.kappa.value or 0)
        )
        return ranked[:CONFUSION_TABLES]

    @property
    def conditions(self) -> dict[str, int]:
        """How many of the items were labelled in each way."""
        items = self.items
        blind, assisted = (
            int(anchoring.condition(items, blind=one).sum()) for one in (True, False)
        )
        return {"blind": blind, "assisted": assisted, "other": len(items.ids) - blind - assisted}

    @cached_property
    def hides_a_set(self) -> bool:
        return bool(unfinished_evaluation_sets(self.admin))

    @cached_property
    def hidden_items(self) -> int:
        """Ordinary items that others have answered, and that the reader could still label."""
        begun = self.admin.project.items.filter(
            evaluation=None, status=Item.Status.OPEN, answers__gt=0
        )
        own = self.admin.reviews.answered().values("item")
        return in_scope(begun, self.scope).exclude(pk__in=own).count()


def named_statistics(figures: Summary) -> dict[str, Estimate]:
    return {
        _("Observed agreement"): figures.observed,
        _("Cohen's kappa"): figures.cohen,
        _("Fleiss' kappa"): figures.fleiss,
        _("Krippendorff's alpha"): figures.alpha,
        _("Gwet's AC1"): figures.ac1,
    }
