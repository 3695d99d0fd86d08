"""A statistic with its 95% interval, or the reason why it has none."""

from dataclasses import dataclass
from statistics import NormalDist

from models_app.problems import gettext_noop

Z = NormalDist().inv_cdf(0.975)

NO_SHARED_ITEMS = gettext_noop("No shared items")
NO_ITEMS = gettext_noop("No items")
ONE_LABEL = gettext_noop("Everyone gave one and the same label, so chance explains all agreement")
NOT_TWO_PEOPLE = gettext_noop("Cohen's kappa compares exactly two people")
TOO_FEW = gettext_noop("Too few items for an interval")


@dataclass(frozen=True)
class Estimate:
    """`reason` is set when `value` is None, and when only the interval is."""

    value: float | None
    low: float | None
    high: float | None
    items: int
    reason: str = ""


def undefined(reason: str, items: int = 0) -> Estimate:
    return Estimate(None, None, None, items, reason)
