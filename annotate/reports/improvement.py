"""Whether the proposals are getting better: what people accepted, and the learning curve."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from django.db.models import QuerySet

from annotate.agreement.estimates import Estimate
from annotate.agreement.means import proportion
from annotate.blindness import items_with_visible_answers
from annotate.models import Item, Membership
from models_app.models import ModelVersion

WIDTH, HEIGHT = 100, 56
FEWEST_ANSWERS_A_POINT = 10
MOST_POINTS = 12
# The curve's axis reaches at least this far, so that chance does not look like progress.
LEAST_RANGE = 0.1


@dataclass(frozen=True)
class Plot:
    """In the picture's coordinates, and written as SVG wants them."""

    dots: list[tuple[str, str]]
    line: str
    band: str
    zero: str
    # The values at the ends of the axes.
    right: int
    top: float
    bottom: float


@dataclass(frozen=True)
class Improvement:
    # The share of proposals accepted unchanged, in the first and in the last third of the answers.
    at_first: Estimate | None
    lately: Estimate | None
    accepted: Plot | None
    # The version in use against the starter, on labels that it had not learnt.
    gain: dict[str, Any] | None
    learning: Plot | None
    starter_in_use: bool

    @property
    def answer(self) -> str:
        """One of yes, no, tie and unclear. It is empty while there is nothing to go by.

        The share accepted has no say, since it moves with the items that happen to come up.
        """
        if not self.gain:
            return ""
        if self.gain["new"] == self.gain["old"]:
            return "tie"
        if self.gain["low"] > 0:
            return "yes"
        return "no" if self.gain["high"] < 0 else "unclear"


def improvement(admin: Membership) -> Improvement:
    project = admin.project
    assisted = project.reviews.answered().filter(
        item__in=items_with_visible_answers(admin).filter(status__in=Item.VOTED),
        decision__proposed_by__isnull=False,
        unlike_model__isnull=False,
    )
    changes = assisted.order_by("decision").values_list("unlike_model", flat=True)
    accepted = [not count for count in changes]
    at_first = lately = None
    if len(accepted) >= 2 * FEWEST_ANSWERS_A_POINT:
        third = max(len(accepted) // 3, FEWEST_ANSWERS_A_POINT)
        at_first, lately = _share(accepted[:third]), _share(accepted[-third:])
    evidence = project.lineage.active.details.get("evidence", {})
    return Improvement(
        at_first,
        lately,
        _accepted_plot(accepted),
        evidence.get("against_starter"),
        _learning_plot(project.lineage.versions.all()),
        project.lineage.active.is_starter,
    )


def _share(accepted: Sequence[bool]) -> Estimate:
    return proportion(sum(accepted), len(accepted))


def _accepted_plot(accepted: Sequence[bool]) -> Plot | None:
    count = min(len(accepted) // FEWEST_ANSWERS_A_POINT, MOST_POINTS)
    if count < 2:
        return None
    edges = [len(accepted) * at // count for at in range(count + 1)]
    shares = [(end, _share(accepted[start:end])) for start, end in pairwise(edges)]
    return _plot([(end, one.value, one.low, one.high) for end, one in shares], 0, 1)


def _learning_plot(versions: QuerySet[ModelVersion]) -> Plot | None:
    """Each version that was in use, less the starter on the very same labels."""
    used = versions.exclude(replaced=None).filter(details__has_key="labels").order_by("number")
    rows = used.values_list("details__labels", "details__evidence__against_starter")
    gains = {labels: gain for labels, gain in rows if gain}
    if not gains:
        return None
    shown = sorted(gains, reverse=True)[:: -(-len(gains) // (3 * MOST_POINTS))]
    points: list[tuple[int, Any, Any, Any]] = [(0, 0.0, 0.0, 0.0)]
    for labels in reversed(shown):
        gain = gains[labels]
        points.append((labels, gain["new"] - gain["old"], gain["low"], gain["high"]))
    bottom = min(-LEAST_RANGE / 2, *(point[2] for point in points))
    return _plot(points, bottom, max(LEAST_RANGE, *(point[3] for point in points)))


def _plot(points: Sequence[tuple[int, Any, Any, Any]], bottom: float, top: float) -> Plot:
    """Each point is a count, a value, and the two ends of the value's interval."""
    right = points[-1][0]

    def place(count: int, value: float) -> tuple[str, str]:
        return f"{WIDTH * count / right:.1f}", f"{HEIGHT * (top - value) / (top - bottom):.1f}"

    dots = [place(count, value) for count, value, _, _ in points]
    edge = [place(count, high) for count, _, _, high in points]
    edge += [place(count, low) for count, _, low, _ in reversed(points)]
    line, band = (" ".join(map(",".join, places)) for places in (dots, edge))
    return Plot(dots, line, band, place(0, 0)[1], right, top, bottom)
