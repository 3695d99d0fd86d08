"""The agreement figures, and the labels behind them, as rows for a spreadsheet."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from annotate.agreement.estimates import Estimate
from annotate.blindness import items_not_awaiting
from annotate.models import Item, Membership, Review
from annotate.reports.answers import in_scope
from annotate.reports.report import Report, named_statistics

Row = list[object]
OVERLAP_NAMES = ("Span F1", "ROUGE-1", "ROUGE-2", "ROUGE-L")


def figure_rows(report: Report) -> Iterator[Row]:
    yield ["section", "subject", "statistic", "value", "low", "high", "items", "note"]
    summaries = [("overall", "", report.summary)]
    for title, groups in report.breakdowns.items():
        summaries += [(title, group.name, group.summary) for group in groups]
    summaries += [
        ("over time", f"{one.number}: {one.first_day} to {one.last_day}", one.summary)
        for one in report.course
    ]
    for section, subject, figures in summaries:
        for name, estimate in named_statistics(figures).items():
            yield [section, subject, name, *_cells(estimate)]
    yield ["overall", "", _("Badly split"), report.bad_splits]
    yield from _couple_rows(report)
    yield from _person_rows(report)
    for contrast in report.pull:
        yield ["blind", "", contrast.title, *_cells(contrast.blind)]
        yield ["assisted", "", contrast.title, *_cells(contrast.assisted)]
        gap = _cells(contrast.gap)[:-1]
        yield ["assisted less blind", "", contrast.title, *gap, contrast.verdict]


def label_rows(admin: Membership, scope: str) -> Iterator[Row]:
    """The table that the `agreement` command reads."""
    items = in_scope(items_not_awaiting(admin), scope).exclude(status=Item.Status.REPLACED)
    answers = Review.objects.answered().filter(item__in=items).order_by("item", "user")
    return admin.project.task.reporting.label_rows(answers)


def _couple_rows(report: Report) -> Iterator[Row]:
    for couple in report.couples:
        head: Row = ["two people", f"{couple.first} / {couple.second}"]
        yield [*head, _("Observed agreement"), *_cells(couple.observed)]
        yield [*head, _("Cohen's kappa"), *_cells(couple.kappa)]
        for name, value in [
            *couple.cells.items(),
            *zip(OVERLAP_NAMES, couple.overlap, strict=False),
        ]:
            yield [*head, name, round(value, 4), None, None, couple.items]


def _person_rows(report: Report) -> Iterator[Row]:
    for person in report.people:
        figures = {
            _("Median seconds an item"): person.seconds,
            _("Agreement with the settled labels"): person.like_outcome,
            _("Agreement with the model"): person.like_model,
            _("Badly split"): person.bad_splits,
        }
        for name, value in figures.items():
            yield ["person", str(person.user), name, _rounded(value), None, None, person.answers]
    for one in report.checks:
        name, note = _("Wrong proposals accepted"), _("Flagged") if one.flagged else ""
        yield ["check items", one.name, name, one.missed, None, None, one.seen, note]


def _cells(estimate: Estimate) -> Row:
    figures = map(_rounded, (estimate.value, estimate.low, estimate.high))
    return [*figures, estimate.items, estimate.reason and _(estimate.reason)]


def _rounded(value: float | None) -> float | None:
    return None if value is None else round(value, 4)
