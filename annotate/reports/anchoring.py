"""How far a proposal on screen pulls people: ordinary items served blind, beside the others."""

from dataclasses import dataclass

import numpy as np
from django.utils.translation import gettext as _

from annotate.agreement.estimates import NO_ITEMS, Estimate, undefined
from annotate.agreement.jackknife import Samples
from annotate.agreement.means import difference, median
from annotate.reports.answers import UNKNOWN, AnswerColumns, ItemColumns, LabelColumns
from annotate.reports.columns import Column
from annotate.reports.summaries import samples

FEWEST_TO_TELL = 30
BLIND, ASSISTED, NEITHER = range(3)


@dataclass(frozen=True)
class Contrast:
    title: str
    blind: Estimate
    assisted: Estimate
    places: int = 2

    @property
    def gap(self) -> Estimate:
        return difference(self.assisted, self.blind)

    @property
    def too_few(self) -> bool:
        return min(self.blind.items, self.assisted.items) < FEWEST_TO_TELL or self.gap.low is None

    @property
    def verdict(self) -> str:
        low, high = self.gap.low, self.gap.high
        if self.too_few or low is None or high is None:
            return _("Too few items to tell")
        if low > 0:
            return _("Higher with the proposal")
        return _("Lower with the proposal") if high < 0 else _("No clear difference")


def condition(items: ItemColumns, *, blind: bool) -> Column:
    return items.by_chance & (items.blind == blind)


def anchoring(labels: LabelColumns) -> list[Contrast]:
    """Answers to one item are not independent, so each measure counts items."""
    items = labels.items
    groups = np.where(items.by_chance, np.where(items.blind, BLIND, ASSISTED), NEITHER)
    between_people = samples(labels, groups, NEITHER).observed()
    return [
        Contrast(_("Agreement with the model"), *_like_model(labels.answers, groups)),
        Contrast(_("Agreement between people"), between_people[BLIND], between_people[ASSISTED]),
        Contrast(_("Median seconds an item"), *_seconds(labels.answers, groups), places=1),
    ]


def _like_model(answers: AnswerColumns, groups: Column) -> tuple[Estimate, Estimate]:
    known = answers.unlike_model != UNKNOWN
    units, unlike = (
        np.bincount(answers.item, column * known, len(groups))
        for column in (answers.units, answers.unlike_model)
    )
    counted = units > 0
    # The first two rows of a tally are all that observed agreement reads.
    tally = np.array([units[counted], (units - unlike)[counted]])
    found = Samples(tally, None, groups[counted], NEITHER + 1, clustered=True).observed()
    blind, assisted = (one if one.items else undefined(NO_ITEMS) for one in found[:NEITHER])
    return blind, assisted


def _seconds(answers: AnswerColumns, groups: Column) -> tuple[Estimate, Estimate]:
    timed = np.bincount(answers.item, answers.timed, len(groups))
    means = np.bincount(answers.item, answers.seconds, len(groups)) / np.maximum(timed, 1)
    blind, assisted = (median(means[(groups == one) & (timed > 0)]) for one in (BLIND, ASSISTED))
    return blind, assisted
