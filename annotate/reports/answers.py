"""A project's standing answers as arrays, read in a fixed number of queries."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np
from django.core.exceptions import EmptyResultSet
from django.db import connection
from django.db.models import Case, QuerySet, When
from django.db.models.functions import Coalesce
from numpy.typing import NDArray

from annotate.blindness import note_agreement_shown, unhidden
from annotate.models import (
    Comparison,
    EvaluationSet,
    Item,
    Label,
    Membership,
    Project,
    Review,
    User,
)

Column = NDArray[Any]
YES, NO, BAD_SPLIT = 0, 1, 2
# Stands for null in a column of counts.
UNKNOWN = -1
ALL, ORDINARY = "all", "ordinary"
GROUPINGS = {
    "causal": {"connective": "pair__family"},
    "gist": {"court": "judgment__court", "case_type": "judgment__case_type"},
}
CHUNK = 500


@dataclass(frozen=True)
class Items:
    ids: Column
    blind: Column
    # Whether chance decided if it was shown with a proposal: no set has it, and no other tool did.
    by_chance: Column
    replaced: Column
    # By grouping: the groups' names, and each item's index into them.
    groups: dict[str, tuple[list[str], Column]]


@dataclass(frozen=True)
class Answers:
    """An entry for each answer, by item and then person. Both are indices, not keys."""

    item: Column
    person: Column
    label: Column
    seconds: Column
    day: Column
    order: Column
    units: Column
    unlike_model: Column
    unlike_outcome: Column

    @property
    def timed(self) -> Column:
        """An answer from a script or a file may come with no time, which is stored as zero."""
        return self.seconds > 0

    def where(self, mask: Column) -> "Answers":
        return Answers(*(column[mask] for column in vars(self).values()))


@dataclass(frozen=True)
class Comparisons:
    """An entry for each two people who answered one item."""

    item: Column
    first: Column
    second: Column
    # Units that both, only the first, only the second, and neither said yes to.
    cells: Column
    # Span F1 and ROUGE-1, -2 and -L. No columns for pairs.
    overlap: Column

    def where(self, mask: Column) -> "Comparisons":
        return Comparisons(*(column[mask] for column in vars(self).values()))


@dataclass(frozen=True)
class Labels:
    is_gist: bool
    people: list[User]
    items: Items
    # Without "badly split", which is missing in every statistic.
    answers: Answers
    bad_splits: Answers
    comparisons: Comparisons


def live_sets(project: Project) -> QuerySet[EvaluationSet]:
    return project.evaluations.filter(cancelled_at=None)


def scopes(project: Project) -> list[str]:
    return [ALL, ORDINARY, *map(str, live_sets(project).values_list("number", flat=True))]


def in_scope(items: QuerySet[Item], scope: str) -> QuerySet[Item]:
    """`scope` is ALL, ORDINARY or an evaluation set's number."""
    items = items.exclude(status=Item.Status.CHECK)
    if scope == ALL:
        return items
    if scope == ORDINARY:
        return items.filter(evaluation=None)
    return items.filter(evaluation__number=int(scope))


def read_labels(member: Membership, scope: str) -> Labels:
    """The member's own answers on shared items become final."""
    project = member.project
    items = _read_items(in_scope(unhidden(member), scope), GROUPINGS[project.kind])
    rows = _matrix(
        Review.objects.answered().filter(project=project),
        "item",
        "user",
        Case(
            When(label=Label.CAUSAL, then=YES),
            When(label=Label.BAD_SPLIT, then=BAD_SPLIT),
            default=NO,
        ),
        "seconds",
        "day",
        "decision",
        "units",
        Coalesce("unlike_model", UNKNOWN),
        Coalesce("unlike_outcome", UNKNOWN),
    )
    rows = rows[np.isin(rows[:, 0].astype(int), items.ids)]
    rows = rows[np.argsort(rows[:, 0] * (rows[:, 1].max(initial=0) + 1) + rows[:, 1])]
    columns: list[Column] = list(np.ascontiguousarray(rows.T, dtype=int))
    item, user, label, _, *counts = columns
    user_ids = np.flatnonzero(np.bincount(user))
    given = Answers(
        np.searchsorted(items.ids, item),
        np.searchsorted(user_ids, user),
        label,
        rows[:, 3],
        *counts,
    )
    answers = given.where((given.label != BAD_SPLIT) & ~items.replaced[given.item])
    if project.is_gist:
        stored = Comparison.objects.filter(item__project=project)
        comparisons = _read_comparisons(stored, items.ids, user_ids)
    else:
        comparisons = _pair_off(answers)
    people = list(User.objects.filter(pk__in=user_ids.tolist()).order_by("pk"))
    bad_splits = given.where(given.label == BAD_SPLIT)
    note_agreement_shown(member, in_scope(project.items.all(), scope))
    return Labels(project.is_gist, people, items, answers, bad_splits, comparisons)


def _chunks(rows: QuerySet[Any], *fields: Any) -> Iterator[list[Any]]:
    """Straight from the cursor: Django's conversion of each value would double the page's time."""
    try:
        statement = rows.values_list(*fields).query.sql_with_params()
    except EmptyResultSet:
        return
    with connection.cursor() as cursor:
        cursor.execute(*statement)
        while chunk := cursor.fetchmany(CHUNK):
            yield chunk


def _matrix(rows: QuerySet[Any], *fields: Any) -> Column:
    cells = chain.from_iterable(chain.from_iterable(_chunks(rows, *fields)))
    return np.fromiter(cells, float).reshape(-1, len(fields))


def _read_items(items: QuerySet[Item], groupings: dict[str, str]) -> Items:
    names: list[dict[str, int]] = [{} for _ in groupings]
    flags = [
        Case(When(then=1, **condition), default=0)
        for condition in (
            {"blind": True},
            {"evaluation": None, "labelled_elsewhere": False},
            {"status": Item.Status.REPLACED},
        )
    ]
    parts = [np.empty((4 + len(groupings), 0), int)]
    for chunk in _chunks(items.filter(answers__gt=0), "pk", *flags, *groupings.values()):
        columns = list(zip(*chunk, strict=True))
        coded = [
            [known.setdefault(name, len(known)) for name in column]
            for known, column in zip(names, columns[4:], strict=True)
        ]
        parts.append(np.array([*columns[:4], *coded], int))
    table = np.hstack(parts)
    ids, blind, by_chance, replaced, *codes = table[:, np.argsort(table[0])]
    groups = dict(zip(groupings, zip(map(list, names), codes, strict=True), strict=True))
    return Items(np.ascontiguousarray(ids), blind > 0, by_chance > 0, replaced > 0, groups)


def _read_comparisons(stored: QuerySet[Comparison], ids: Column, user_ids: Column) -> Comparisons:
    cells = "both", "only_first", "only_second", "neither"
    overlap = "span_f1", "rouge1", "rouge2", "rouge_l"
    rows = _matrix(stored, "item", "first", "second", *cells, *overlap)
    keys = rows[:, :3].astype(int)
    # An answer that arrives between two queries may bring a person not yet listed.
    known = np.isin(keys[:, 0], ids) & np.isin(keys[:, 1:], user_ids).all(axis=1)
    rows, keys = rows[known], keys[known]
    return Comparisons(
        np.searchsorted(ids, keys[:, 0]),
        np.searchsorted(user_ids, keys[:, 1]),
        np.searchsorted(user_ids, keys[:, 2]),
        rows[:, 3:7].astype(int),
        rows[:, 7:],
    )


def _pair_off(answers: Answers) -> Comparisons:
    """Each answer with every later one on the same item."""
    item = answers.item
    gaps = range(1, np.bincount(item).max(initial=0))
    starts = [np.flatnonzero(item[:-gap] == item[gap:]) for gap in gaps]
    none = np.empty(0, int)
    first = np.concatenate([none, *starts])
    second = np.concatenate([none, *(at + gap for gap, at in zip(gaps, starts, strict=True))])
    cells = np.eye(4, dtype=np.int8)[2 * answers.label[first] + answers.label[second]]
    overlap = np.empty((len(first), 0))
    return Comparisons(item[first], answers.person[first], answers.person[second], cells, overlap)
