"""How far a proposal on screen pulls people: ordinary items served blind, beside the others."""

from dataclasses import dataclass

import numpy as np
from django.utils.translation import gettext as _

from annotate.agreement import pairwise
from annotate.agreement.estimates import NO_ITEMS, Estimate, undefined
from annotate.agreement.means import difference, median
from annotate.reports.answers import UNKNOWN, Column, Labels
from annotate.reports.summaries import summary

FEWEST_TO_TELL = 30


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


def condition(labels: Labels, *, blind: bool) -> Column:
    return labels.items.by_chance & (labels.items.blind == blind)


def pull(labels: Labels) -> list[Contrast]:
    both = condition(labels, blind=True), condition(labels, blind=False)
    blind, assisted = (_measures(labels, chosen) for chosen in both)
    return [
        Contrast(_("Agreement with the model"), blind[0], assisted[0]),
        Contrast(_("Agreement between people"), blind[1], assisted[1]),
        Contrast(_("Median seconds an item"), blind[2], assisted[2], places=1),
    ]


def _measures(labels: Labels, chosen: Column) -> tuple[Estimate, Estimate, Estimate]:
    """Answers to one item are not independent, so each measure counts items."""
    answers = labels.answers
    rows = chosen[answers.item]
    timed = rows & answers.timed
    given = np.bincount(answers.item[timed])
    seconds = np.bincount(answers.item[timed], answers.seconds[timed])[given > 0] / given[given > 0]
    rows &= answers.unlike_model != UNKNOWN
    like_model = undefined(NO_ITEMS)
    if rows.any():
        units = np.bincount(answers.item[rows], answers.units[rows])
        unlike = np.bincount(answers.item[rows], answers.unlike_model[rows])
        unused = np.zeros_like(units)
        like_model = pairwise.clustered(np.stack([units - unlike, unlike, unused, unused], 1))[0]
    return like_model, summary(labels, chosen).observed, median(seconds)
