"""Agreement by each of the task's groupings, and over time."""

from dataclasses import dataclass
from datetime import date, timedelta
from urllib.parse import urlencode

import numpy as np
from django.utils.translation import gettext_lazy as _

from annotate.actions.decisions.submit_decision import EPOCH
from annotate.agreement.coefficients import Summary
from annotate.reports.answers import UNKNOWN, LabelColumns
from annotate.reports.columns import Column
from annotate.reports.summaries import summaries
from annotate.tasks.base.reporting import Grouping

MOST_GROUPS = 40
MOST_PERIODS = 10
FEWEST_IN_A_PERIOD = 20


@dataclass(frozen=True)
class Group:
    name: str
    query: str
    summary: Summary


@dataclass(frozen=True)
class AgreementPeriod:
    number: int
    first_day: date
    last_day: date
    summary: Summary


def breakdowns(labels: LabelColumns) -> dict[str, list[Group]]:
    return {str(one.title): _groups(labels, one) for one in labels.reporting.groupings}


def is_shared(labels: LabelColumns) -> Column:
    return np.bincount(labels.comparisons.item, minlength=len(labels.items.ids)) > 0


def period_of_items(labels: LabelColumns) -> Column:
    """Shared items in the order that they were finished, cut into periods of equal size."""
    finished = _latest(labels, labels.answers.order)
    indices = labels.shared.item
    count = min(MOST_PERIODS, max(1, len(indices) // FEWEST_IN_A_PERIOD))
    period = np.full(len(finished), UNKNOWN)
    in_order = indices[np.argsort(finished[indices], kind="stable")]
    period[in_order] = np.arange(len(indices)) * count // max(1, len(indices)) + 1
    return period


def agreement_over_time(labels: LabelColumns) -> list[AgreementPeriod]:
    period, day = period_of_items(labels), _latest(labels, labels.answers.day)
    found = []
    for number, figures in enumerate(summaries(labels, period - 1, period.max(initial=0)), 1):
        days = day[period == number]
        first, last = (EPOCH + timedelta(int(end)) for end in (days.min(), days.max()))
        found.append(AgreementPeriod(number, first, last, figures))
    return found


def _groups(labels: LabelColumns, grouping: Grouping) -> list[Group]:
    names, codes = labels.items.groups[grouping.name]
    sizes = np.bincount(codes[labels.shared.item], minlength=len(names))
    largest = [code for code in np.argsort(-sizes, kind="stable")[:MOST_GROUPS] if sizes[code]]
    figures = summaries(labels, codes, len(names))
    return [
        Group(
            str(grouping.group_titles.get(names[code], names[code]) or _("Unknown")),
            urlencode({grouping.name: names[code]}),
            figures[code],
        )
        for code in largest
    ]


def _latest(labels: LabelColumns, values: Column) -> Column:
    latest = np.zeros(len(labels.items.ids), int)
    np.maximum.at(latest, labels.answers.item, values)
    return latest
