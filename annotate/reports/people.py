"""Each person's pace, and agreement with the settled labels, the model and the check items."""

from dataclasses import dataclass

import numpy as np
from django.db.models import Count, F, Q

from annotate.models import Item, Project, Review, User
from annotate.reports.answers import UNKNOWN, Column, Labels
from annotate.reports.couples import rows_by_code

# One or two misses are a slip.
FEWEST_MISSES_TO_FLAG = 3


@dataclass(frozen=True)
class Person:
    user: User
    answers: int
    bad_splits: int
    # The median of the times that are known.
    seconds: float | None
    like_outcome: float | None
    like_model: float | None


@dataclass(frozen=True)
class Checked:
    name: str
    seen: int
    # Wrong proposals that the person went along with, and that they corrected.
    missed: int
    caught: int

    @property
    def flagged(self) -> bool:
        return self.missed >= FEWEST_MISSES_TO_FLAG and self.missed > self.caught


def people(labels: Labels) -> list[Person]:
    answers = labels.answers
    rows_of = dict(rows_by_code(answers.person))
    bad_splits = np.bincount(labels.bad_splits.person, minlength=len(labels.people))
    found = []
    for index, user in enumerate(labels.people):
        own = answers.where(rows_of.get(index, np.empty(0, int)))
        timed = own.seconds[own.timed]
        found.append(
            Person(
                user,
                len(own.item),
                int(bad_splits[index]),
                float(np.median(timed)) if len(timed) else None,
                _share_alike(own.units, own.unlike_outcome),
                _share_alike(own.units, own.unlike_model),
            )
        )
    return found


def checks(project: Project) -> list[Checked]:
    check_items = project.items.filter(evaluation=None, status=Item.Status.CHECK)
    answers = Review.objects.answered().filter(item__in=check_items)
    rows = answers.values_list("user__username").annotate(
        seen=Count("pk"),
        missed=Count("pk", filter=Q(unlike_outcome__gt=F("unlike_model"))),
        caught=Count("pk", filter=Q(unlike_outcome__lt=F("unlike_model"))),
    )
    return [Checked(*row) for row in rows.order_by("user__username")]


def _share_alike(units: Column, unlike: Column) -> float | None:
    known = unlike != UNKNOWN
    total = units[known].sum()
    return float(1 - unlike[known].sum() / total) if total else None
