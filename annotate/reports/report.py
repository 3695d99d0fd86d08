"""Everything that the agreement page, its download and its printed report show."""

from functools import cached_property

import numpy as np
from django.utils.translation import gettext as _

from annotate.agreement.coefficients import Summary
from annotate.agreement.estimates import NOT_TWO_PEOPLE, Estimate
from annotate.blindness import note_proposals_shown, sets_in_hand
from annotate.models import Item, Membership
from annotate.reports import breakdowns, couples, people, pull
from annotate.reports.answers import in_scope, read_labels
from annotate.reports.summaries import summary

CONFUSION_TABLES = 6


class Report:
    def __init__(self, admin: Membership, scope: str) -> None:
        admin.require_admin()
        self.admin, self.scope = admin, scope
        self.labels = labels = read_labels(admin, scope)
        note_proposals_shown(admin, in_scope(admin.project.items.all(), scope))
        self.summary = summary(labels)
        self.couples = couples.couples(labels)
        self.heat_map = couples.heat_map(labels.people, self.couples)
        self.breakdowns = breakdowns.breakdowns(labels)
        self.course = breakdowns.course(labels)
        self.people = people.people(labels)
        self.checks = people.checks(admin.project)
        self.pull = pull.pull(labels)
        self.bad_splits = len(np.unique(labels.bad_splits.item))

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
    def overlap(self) -> list[float]:
        compared = self.labels.comparisons.overlap
        return compared.mean(axis=0).tolist() if len(compared) else []

    @property
    def least_agreeing(self) -> list[couples.Couple]:
        ranked = sorted(
            self.couples, key=lambda one: (one.kappa.value is None, one.kappa.value or 0)
        )
        return ranked[:CONFUSION_TABLES]

    @property
    def conditions(self) -> dict[str, int]:
        """How many of the items were labelled in each way."""
        items = self.labels.items
        blind, assisted = (
            int(pull.condition(self.labels, blind=one).sum()) for one in (True, False)
        )
        return {"blind": blind, "assisted": assisted, "other": len(items.ids) - blind - assisted}

    @cached_property
    def hides_a_set(self) -> bool:
        return bool(sets_in_hand(self.admin))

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
