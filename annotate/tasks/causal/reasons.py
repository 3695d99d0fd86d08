"""Why a pair is not causal. A reason changes no outcome, and people need not agree on it."""

from collections import Counter
from collections.abc import Iterable

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _

from annotate.models import Decision, Item, Review
from annotate.tasks.causal.labels import PairLabel


class Reason(TextChoices):
    PURPOSE = "purpose", _("Purpose")
    GROUNDS = "grounds", _("Grounds")
    UNRELATED = "unrelated", _("Unrelated")


def reason_of(decision: Decision | None) -> str:
    return str(decision.details.get("reason", "")) if decision else ""


def commonest_reason(item: Item, answers: Iterable[Review]) -> str:
    """Of a pair that is confirmed as not causal. A tie gives none."""
    if item.label != PairLabel.NOT_CAUSAL:
        return ""
    given = Counter(filter(None, (reason_of(one.decision) for one in answers))).most_common(2)
    is_clear = len(given) == 1 or (given and given[0][1] > given[1][1])
    return reason_of(item.settlement) or (given[0][0] if is_clear else "")
