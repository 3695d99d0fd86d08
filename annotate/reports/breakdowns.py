"""Agreement by connective, court and case type, and over time."""

from dataclasses import dataclass
from datetime import date, timedelta
from urllib.parse import urlencode

import numpy as np
from django.utils.translation import gettext_lazy as _

from annotate.actions.decisions.submit_decision import EPOCH
from annotate.agreement.coefficients import Summary
from annotate.models import Judgment
from annotate.reports.answers import UNKNOWN, Labels
from annotate.reports.columns import Column
from annotate.reports.summaries import summaries

TITLES = {"connective": _("By connective"), "court": _("By court"), "case_type": _("By case type")}
MOST_GROUPS = 40
MOST_STRETCHES = 10
FEWEST_IN_A_STRETCH = 20


@dataclass(frozen=True)
class Group:
    name: str
    query: str
    summary: Summary


@dataclass(frozen=True)
class Period:
    number: int
    first_day: date
    last_day: date
    summary: Summary


def breakdowns(labels: Labels) -> dict[str, list[Group]]:
    return {str(TITLES[grouping]): _groups(labels, grouping) for grouping in labels.items.groups}


def shared(labels: Labels) -> Column:
    return np.bincount(labels.comparisons.item, minlength=len(labels.items.ids)) > 0


def period_of_items(labels: Labels) -> Column:
    """Shared items in the order that they were finished, cut into stretches of equal size."""
    finished = _latest(labels, labels.answers.order)
    indices = labels.shared.item
    count = min(MOST_STRETCHES, max(1, len(indices) // FEWEST_IN_A_STRETCH))
    stretch = np.full(len(finished), UNKNOWN)
    in_order = indices[np.argsort(finished[indices], kind="stable")]
    stretch[in_order] = np.arange(len(indices)) * count // max(1, len(indices)) + 1
    return stretch


def agreement_over_time(labels: Labels) -> list[Period]:
    stretch, day = period_of_items(labels), _latest(labels, labels.answers.day)
    found = []
    for number, figures in enumerate(summaries(labels, stretch - 1, stretch.max(initial=0)), 1):
        days = day[stretch == number]
        first, last = (EPOCH + timedelta(int(end)) for end in (days.min(), days.max()))
        found.append(Period(number, first, last, figures))
    return found


def _groups(labels: Labels, grouping: str) -> list[Group]:
    names, codes = labels.items.groups[grouping]
    sizes = np.bincount(codes[labels.shared.item], minlength=len(names))
    largest = [code for code in np.argsort(-sizes, kind="stable")[:MOST_GROUPS] if sizes[code]]
    figures = summaries(labels, codes, len(names))
    titles = dict(Judgment.CaseType.choices) if grouping == "case_type" else {}
    return [
        Group(
            str(titles.get(names[code], names[code]) or _("Unknown")),
            urlencode({grouping: names[code]}),
            figures[code],
        )
        for code in largest
    ]


def _latest(labels: Labels, values: Column) -> Column:
    latest = np.zeros(len(labels.items.ids), int)
    np.maximum.at(latest, labels.answers.item, values)
    return latest
