"""A project's standing answers as arrays, read in a fixed number of queries."""

import hashlib
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from django.db.models import Case, F, Max, Q, QuerySet, Sum, When
from django.db.models.functions import Coalesce

from annotate.blindness import items_not_awaiting, note_agreement_shown
from annotate.models import (
    Comparison,
    Decision,
    EvaluationSet,
    Item,
    Membership,
    Project,
    Review,
    User,
)
from annotate.reports.columns import Coded, Column, read_columns, scaled
from annotate.reports.shared_items import SharedItems, shared_items_in_parts, shared_whole_items
from annotate.tasks.base.reporting import Reporting

YES, NO, BAD_SPLIT = 0, 1, 2
# Stands for null in a column of counts.
UNKNOWN = -1
ALL, ORDINARY = "all", "ordinary"
MILLION = 1e6
# A project with an item for every so many of the site's reviews holds a large part of them.
LARGE_SHARE = 10
_ASSISTED, _BLIND, _NOT_BY_CHANCE, _REPLACED = range(4)


@dataclass(frozen=True)
class ItemColumns:
    ids: Column
    blind: Column
    # Whether chance decided if it was shown with a proposal: it is not of a set, from another
    # tool, or picked.
    by_chance: Column
    replaced: Column
    # By grouping: the groups' names, and each item's index into them.
    groups: dict[str, Coded]


@dataclass(frozen=True)
class AnswerColumns:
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

    def where(self, mask: Column) -> "AnswerColumns":
        if mask.dtype == bool and mask.all():
            return self
        return AnswerColumns(*(column[mask] for column in vars(self).values()))


@dataclass(frozen=True)
class ComparisonColumns:
    """An entry for each two people who answered one item."""

    item: Column
    first: Column
    second: Column
    # Units that both, only the first, only the second, and neither said yes to.
    cells: Column
    # Span F1 and ROUGE-1, -2 and -L. No columns for pairs.
    overlap: Column

    def where(self, mask: Column) -> "ComparisonColumns":
        if mask.all():
            return self
        return ComparisonColumns(*(column[mask] for column in vars(self).values()))


@dataclass(frozen=True)
class LabelColumns:
    reporting: Reporting
    people: list[User]
    items: ItemColumns
    # Without "badly split", which is missing in every statistic.
    answers: AnswerColumns
    bad_splits: AnswerColumns
    comparisons: ComparisonColumns

    @property
    def couple_codes(self) -> Column:
        """For each comparison, a number that stands for its two people."""
        return self.comparisons.first * len(self.people) + self.comparisons.second

    @cached_property
    def shared(self) -> SharedItems:
        if self.reporting.compares_parts:
            compared = self.comparisons
            return shared_items_in_parts(compared.item, self.couple_codes, compared.cells)
        return shared_whole_items(self.answers.item, self.answers.person, self.answers.label)


def uncancelled_sets(project: Project) -> QuerySet[EvaluationSet]:
    return project.evaluations.filter(cancelled_at=None)


def scopes(project: Project) -> list[str]:
    return [ALL, ORDINARY, *map(str, uncancelled_sets(project).values_list("number", flat=True))]


def in_scope(items: QuerySet[Item], scope: str) -> QuerySet[Item]:
    """`scope` is ALL, ORDINARY or an evaluation set's number."""
    items = items.exclude(status=Item.Status.CHECK)
    if scope == ALL:
        return items
    if scope == ORDINARY:
        return items.filter(evaluation=None)
    return items.filter(evaluation__number=int(scope))


def read_labels(member: Membership, scope: str) -> LabelColumns:
    """The member's own answers on shared items become final."""
    labels = labels_of(member.project, read_items(member, scope))
    note_agreement_shown(member, in_scope(member.project.items.all(), scope))
    return labels


def labels_of(project: Project, items: ItemColumns) -> LabelColumns:
    given, user_ids = _read_answers(project, items)
    answers = given.where((given.label != BAD_SPLIT) & ~items.replaced[given.item])
    reporting = project.task.reporting
    if reporting.compares_parts:
        comparisons = _read_comparisons(project, items.ids, user_ids)
    else:
        comparisons = _pair_off(answers)
    people = list(User.objects.filter(pk__in=user_ids.tolist()).order_by("pk"))
    bad_splits = given.where(given.label == BAD_SPLIT)
    return LabelColumns(reporting, people, items, answers, bad_splits, comparisons)


def labels_fingerprint(project: Project, items: ItemColumns) -> str:
    """Changes whenever `labels_of` would, and costs a fraction of it.

    An answer changes only with a new decision, whose key is higher than any before. What else can
    change is how it compares with the outcome.
    """
    sums = _answered(project, items).aggregate(
        last=Max("decision"),
        decisions=Sum("decision"),
        outcomes=Sum((F("unlike_outcome") + 1) * F("decision")),
    )
    # A restored backup hands out the same keys again, but not the same random one.
    newest = Decision.objects.filter(pk=sums["last"]).values_list("key", flat=True).first()
    digest = hashlib.sha256(repr((project.pk, sums, newest)).encode())
    for column in (items.ids, items.blind, items.by_chance, items.replaced):
        digest.update(column.tobytes())
    for names, codes in items.groups.values():
        digest.update(repr(names).encode() + codes.tobytes())
    return digest.hexdigest()


def read_items(member: Membership, scope: str) -> ItemColumns:
    """Those with an answer that the member may see."""
    items = in_scope(items_not_awaiting(member), scope)
    groupings = {one.name: one.lookup for one in member.project.task.reporting.groupings}
    condition = Case(
        When(status=Item.Status.REPLACED, then=_REPLACED),
        When(Q(evaluation__isnull=False) | Q(labelled_elsewhere=True), then=_NOT_BY_CHANCE),
        When(picked=True, then=_NOT_BY_CHANCE),
        When(blind=True, then=_BLIND),
        default=_ASSISTED,
    )
    (keys,), coded = read_columns(
        items.filter(answers__gt=0), [F("pk") * 4 + condition], list(groupings.values())
    )
    order = np.argsort(keys, kind="stable")
    ids, conditions = np.divmod(keys[order], 4)
    groups = {
        grouping: (names, codes[order])
        for grouping, (names, codes) in zip(groupings, coded, strict=True)
    }
    return ItemColumns(
        ids, conditions == _BLIND, conditions <= _BLIND, conditions == _REPLACED, groups
    )


def _answered(project: Project, items: ItemColumns) -> QuerySet[Review]:
    rows = Review.objects.answered()
    if len(items.ids) * LARGE_SHARE > Review.objects.count():
        # Adding 0 has the table read from end to end: the index would jump about in it.
        return rows.alias(within=F("project") + 0).filter(within=project.pk)
    return rows.filter(project=project)


def _read_answers(project: Project, items: ItemColumns) -> tuple[AnswerColumns, Column]:
    """Those on the items, and the keys of the people who gave them."""
    reporting = project.task.reporting
    faulty_label = project.task.faulty_label
    faulty = [When(label=faulty_label, then=BAD_SPLIT)] if faulty_label else []
    label = Case(When(label=reporting.yes_label, then=YES), *faulty, default=NO)
    unlike = [Coalesce(name, UNKNOWN) for name in ("unlike_model", "unlike_outcome")]
    fields = [
        "item",
        "user",
        label,
        scaled("seconds", MILLION),
        "day",
        "decision",
        "units",
        *unlike,
    ]
    item, user, labels, microseconds, *counts = read_columns(_answered(project, items), fields)[0]
    index = _index_in(items.ids, item)
    kept = np.flatnonzero(index != UNKNOWN)
    user_ids = np.flatnonzero(np.bincount(user[kept]))
    person = _index_in(user_ids, user)
    order = kept[np.argsort(index[kept] * len(user_ids) + person[kept], kind="stable")]
    return AnswerColumns(index, person, labels, microseconds / MILLION, *counts).where(
        order
    ), user_ids


def _read_comparisons(project: Project, ids: Column, user_ids: Column) -> ComparisonColumns:
    cells = "both", "only_first", "only_second", "neither"
    overlap = [scaled(name, MILLION**2) for name in ("span_f1", "rouge1", "rouge2", "rouge_l")]
    stored = Comparison.objects.filter(item__project=project)
    item, first, second, *rest = read_columns(
        stored, ["item", "first", "second", *cells, *overlap]
    )[0]
    keys = _index_in(ids, item), _index_in(user_ids, first), _index_in(user_ids, second)
    found = ComparisonColumns(*keys, np.array(rest[:4]).T, np.array(rest[4:]).T / MILLION**2)
    # An answer that arrives between two queries may bring a person not yet listed.
    return found.where(np.minimum.reduce(keys) != UNKNOWN)


def _index_in(ids: Column, keys: Column) -> Column:
    """Where each key stands among the sorted `ids`, or UNKNOWN."""
    if not len(ids):
        return np.full(len(keys), UNKNOWN)
    # A place at each end takes the keys that lie beyond.
    places = np.full(ids[-1] - ids[0] + 3, UNKNOWN)
    places[ids - ids[0] + 1] = np.arange(len(ids))
    return places.take(keys - ids[0] + 1, mode="clip")


def _pair_off(answers: AnswerColumns) -> ComparisonColumns:
    """Each answer with every later one on the same item."""
    item = answers.item
    gaps = range(1, np.bincount(item).max(initial=0))
    starts = [np.flatnonzero(item[:-gap] == item[gap:]) for gap in gaps]
    none = np.empty(0, int)
    first = np.concatenate([none, *starts])
    second = np.concatenate([none, *(at + gap for gap, at in zip(gaps, starts, strict=True))])
    cells = np.eye(4, dtype=np.int8)[2 * answers.label[first] + answers.label[second]]
    overlap = np.empty((len(first), 0))
    return ComparisonColumns(
        item[first], answers.person[first], answers.person[second], cells, overlap
    )
