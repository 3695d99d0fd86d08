"""Writes and places statistics."""

from django import template
from django.utils.html import format_html
from django.utils.translation import gettext as _

from annotate.agreement.coefficients import Summary
from annotate.agreement.estimates import Estimate
from annotate.reports.report import Report

register = template.Library()
# The pictures' axis runs from here to 1.
AXIS_START = -0.25
HEAT_STEPS = (0.2, 0.4, 0.6, 0.8)


@register.filter
def figure(value: float | str | None, places: int = 2) -> str:
    if value is None or isinstance(value, str):
        return "–"
    # Adding zero turns a negative zero into a plain one.
    return f"{round(value, places) + 0:.{places}f}".replace("-", "−")


@register.filter
def signed(value: float, places: int = 3) -> str:
    return ("+" if round(value, places) > 0 else "") + figure(value, places)


@register.filter
def score_change(difference: dict[str, float] | str | None) -> str:
    """Of a stored `ScoreDifference`, with its interval."""
    if not isinstance(difference, dict):
        return "–"
    ends = _("%(low)s to %(high)s") % {name: signed(difference[name]) for name in ("low", "high")}
    return format_html(
        "{} <small>({})</small>", signed(difference["new"] - difference["old"]), ends
    )


@register.filter
def percent(value: float | None) -> str:
    if value is None:
        return "–"
    # Near the ends, rounding would claim all or none.
    return f"{value:.1%}" if 0.99 < value < 1 or 0 < value < 0.01 else f"{value:.0%}"


@register.filter
def interval(estimate: Estimate, places: int = 2) -> str:
    if estimate.low is None:
        return _(estimate.reason)
    low, high = figure(estimate.low, places), figure(estimate.high, places)
    return _("%(low)s to %(high)s") % {"low": low, "high": high}


@register.filter
def estimated(estimate: Estimate, places: int = 2) -> str:
    value = figure(estimate.value, places)
    return format_html("{} <small>{}</small>", value, interval(estimate, places))


@register.filter
def estimated_share(estimate: Estimate) -> str:
    if estimate.low is None:
        return percent(estimate.value)
    ends = _("%(low)s to %(high)s") % {"low": percent(estimate.low), "high": percent(estimate.high)}
    return format_html("{} <small>{}</small>", percent(estimate.value), ends)


@register.filter
def lead(figures: Summary, report: Report) -> Estimate:
    return report.lead_of(figures)


@register.filter
def on_axis(value: float) -> str:
    return f"{max(0, (value - AXIS_START) / (1 - AXIS_START)):.2%}"


@register.filter
def heat(value: float | None) -> str:
    return "none" if value is None else str(sum(value >= step for step in HEAT_STEPS))
