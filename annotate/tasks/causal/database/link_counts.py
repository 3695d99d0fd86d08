"""Counts the pairs between events, as one person may see them."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import Count, F, Q, QuerySet, Sum

from annotate.models import Membership
from annotate.tasks.causal.database.hidden_pairs import reviews_of_hidden_pairs
from annotate.tasks.causal.database.models import ClauseEvent, FiledPair, Tally
from annotate.tasks.causal.database.questions import Question
from annotate.tasks.causal.database.triggers import CONFIRMED, PROPOSED, TALLIED

# Over more years than this, a course is counted by year.
MOST_YEARS_BY_MONTH = 12


@dataclass(frozen=True)
class Counted:
    confirmed: int
    total: int

    @property
    def proposed(self) -> int:
        return self.total - self.confirmed


@dataclass(frozen=True)
class RankedEvent(Counted):
    id: int
    name: str
    has_subject: bool


@dataclass(frozen=True)
class Period(Counted):
    name: str


@dataclass(frozen=True)
class Link(Counted):
    cause_id: int
    cause: str
    effect_id: int
    effect: str


class LinkCounts:
    """Without conditions on documents it reads the kept tallies, and with them it counts pairs."""

    def __init__(self, member: Membership, conditions: dict[str, Any]) -> None:
        self.member, self.conditions = member, conditions

    def answers(self, question: Question, most: int) -> list[RankedEvent]:
        return self._ranked(
            question.asked_column, question.topic.keys, question.answer_column, most
        )

    def events_of_subject(self, question: Question, most: int) -> list[RankedEvent]:
        if not question.topic.is_subject:
            return []
        own = f"{question.side}_event"
        return self._ranked(question.asked_column, question.topic.keys, own, most)

    def commonest_causes(self, most: int) -> list[RankedEvent]:
        return self._ranked("project", (self.member.project_id,), "cause_event", most)

    def pairs(self, question: Question | None, other: int | None = None) -> QuerySet[FiledPair]:
        """Those that answer the question, or only those that answer it with one event."""
        if not question:
            return self._visible().filter(project=self.member.project_id)
        pairs = self._visible().filter(**{f"{question.asked_column}__in": question.topic.keys})
        return pairs if other is None else pairs.filter(**{question.answer_column: other})

    def course(self, question: Question | None, other: int | None) -> list[Period]:
        """Every month from the first to the last, or every year if a date names no month."""
        dated = self.pairs(question, other).filter(day__gt=0)
        rows = list(_grouped(dated, F("day") / 100))
        if not rows:
            return []
        first, last = min(rows)[0], max(rows)[0]
        years = range(first // 100, last // 100 + 1)
        by_year = len(years) > MOST_YEARS_BY_MONTH or any(row[0] % 100 == 0 for row in rows)
        confirmed, total = Counter[int](), Counter[int]()
        for month, agreed, count in rows:
            confirmed[month // 100 if by_year else month] += agreed
            total[month // 100 if by_year else month] += count
        if by_year:
            return [Period(confirmed[year], total[year], str(year)) for year in years]
        months = (year * 100 + month for year in years for month in range(1, 13))
        return [
            Period(confirmed[month], total[month], f"{month // 100}-{month % 100:02d}")
            for month in months
            if first <= month <= last
        ]

    def links(self, question: Question | None) -> Iterator[Link]:
        """Between single events, the commonest first."""
        ends = "cause_event", "cause_event__name", "effect_event", "effect_event__name"
        rows = _grouped(self.pairs(question), *ends)
        for *link, confirmed, total in rows.order_by("-total", ends[1], ends[3]).iterator(2000):
            yield Link(confirmed, total, *link)

    def _visible(self) -> QuerySet[FiledPair]:
        hidden = reviews_of_hidden_pairs(self.member).values("item")
        return _counted().filter(**self.conditions).exclude(pk__in=hidden)

    def _ranked(
        self, asked: str, keys: tuple[int, ...], answer: str, most: int
    ) -> list[RankedEvent]:
        if self.conditions:
            pairs = self._visible().filter(**{f"{asked}__in": keys})
            counted = _grouped(pairs, answer)
            rows = list(counted.order_by("-total", "-confirmed", f"{answer}_id")[:most])
        else:
            rows = self._tallied(asked, keys, answer, most)
        events = ClauseEvent.objects.filter(pk__in=[row[0] for row in rows])
        described = {
            key: (name, subject is not None)
            for key, name, subject in events.values_list("pk", "name", "subject")
        }
        return [
            RankedEvent(confirmed, total, key, *described[key])
            for key, confirmed, total in rows
            if key in described
        ]

    def _tallied(
        self, asked: str, keys: tuple[int, ...], answer: str, most: int
    ) -> list[tuple[int, int, int]]:
        tallies = Tally.objects.filter(columns=TALLIED.index((asked, answer)), asked__in=keys)
        if len(keys) == 1:
            ranked = tallies.values_list("answer", "confirmed", "total")
            ranked = ranked.order_by("-total", "-confirmed", "answer")
        else:
            summed = tallies.values_list("answer").annotate(yes=Sum("confirmed"), all=Sum("total"))
            ranked = summed.order_by("-all", "-yes", "answer")
        hidden: dict[int, list[int]] = defaultdict(list)
        for pair in self._hidden:
            if pair[asked] in keys:
                hidden[pair[answer]].append(pair["standing"])
        # Each event that loses pairs may give its place to one further down.
        rows = [
            (key, confirmed - hidden[key].count(CONFIRMED), total - len(hidden[key]))
            for key, confirmed, total in ranked[: most + len(hidden)]
        ]
        rows.sort(key=lambda row: (-row[2], -row[1], row[0]))
        return [row for row in rows[:most] if row[2] > 0]

    @cached_property
    def _hidden(self) -> list[dict[str, int]]:
        columns = {column for both in TALLIED for column in both}
        hidden = FiledPair.objects.filter(
            pk__in=reviews_of_hidden_pairs(self.member).values("item")
        )
        return [
            pair
            for pair in hidden.values("standing", *columns)
            if pair["standing"] and pair["cause_event"] and pair["effect_event"]
        ]


def _counted() -> QuerySet[FiledPair]:
    return FiledPair.objects.filter(
        standing__gte=PROPOSED, cause_event__isnull=False, effect_event__isnull=False
    )


def _grouped(pairs: QuerySet[FiledPair], *columns: Any) -> Any:
    """Rows of the columns' values, then `confirmed` and `total`."""
    confirmed = Count("pk", filter=Q(standing=CONFIRMED))
    return pairs.values_list(*columns).annotate(confirmed=confirmed, total=Count("pk"))
