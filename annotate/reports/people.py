"""Each person's pace, and agreement with the settled labels, the model and the check items."""

from dataclasses import dataclass

import numpy as np
from django.db.models import Count, F, Q

from annotate.models import Item, Project, Review, User
from annotate.reports.answers import UNKNOWN, AnswerColumns, LabelColumns
from annotate.reports.columns import Column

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


def people(labels: LabelColumns) -> list[Person]:
    answers, count = labels.answers, len(labels.people)
    columns = (
        labels.people,
        np.bincount(answers.person, minlength=count).tolist(),
        np.bincount(labels.bad_splits.person, minlength=count).tolist(),
        _median_seconds(answers, count),
        _shares_alike(answers, answers.unlike_outcome, count),
        _shares_alike(answers, answers.unlike_model, count),
    )
    return [Person(*row) for row in zip(*columns, strict=True)]


def checks(project: Project) -> list[Checked]:
    check_items = project.items.filter(evaluation=None, status=Item.Status.CHECK)
    answers = Review.objects.answered().filter(item__in=check_items)
    rows = answers.values_list("user__username").annotate(
        seen=Count("pk"),
        missed=Count("pk", filter=Q(unlike_outcome__gt=F("unlike_model"))),
        caught=Count("pk", filter=Q(unlike_outcome__lt=F("unlike_model"))),
    )
    return [Checked(*row) for row in rows.order_by("user__username")]


def _median_seconds(answers: AnswerColumns, count: int) -> list[float | None]:
    timed = answers.timed
    # In a small type, numpy's stable sort takes linear time.
    person = answers.person[timed].astype(np.min_scalar_type(count))
    seconds = answers.seconds[timed][np.argsort(person, kind="stable")]
    own = np.split(seconds, np.cumsum(np.bincount(person, minlength=count)))[:count]
    return [float(np.median(one)) if len(one) else None for one in own]


def _shares_alike(answers: AnswerColumns, unlike: Column, count: int) -> list[float | None]:
    known = unlike != UNKNOWN
    totals, misses = (
        np.bincount(answers.person, column * known, count).tolist()
        for column in (answers.units, unlike)
    )
    return [1 - miss / total if total else None for miss, total in zip(misses, totals, strict=True)]
