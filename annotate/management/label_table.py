"""Label records gathered into the parallel arrays that the statistics take."""

from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import replace

from annotate.formats import limits
from annotate.formats.label_words import PAIR_LABELS, fold_name, label_word
from annotate.management.label_files import GivenLabel
from models_app.problems import Problem, gettext_noop

# What people and programs write where no answer was given. "None" is a real label too often.
MISSING = (
    *("NA", "N/A", "#N/A", "<NA>", "NaN", "NULL"),
    *("skip", "skipped", "badly split", "bad_split"),
)


class LabelTable:
    def __init__(self, missing: Iterable[str] = MISSING) -> None:
        self.missing = {"", *map(fold_name, missing)}
        self.left_out: Counter[str] = Counter()
        self._given: dict[tuple[str, str, str], GivenLabel] = {}
        self._contradicted: set[tuple[str, str, str]] = set()
        self._distinct: set[str] = set()

    def add(self, record: GivenLabel) -> Problem | None:
        """Returns what is wrong with one record, and raises what is wrong with the table."""
        if record.label in self.missing:
            self.left_out[record.label] += 1
            return None
        self._distinct.add(record.label)
        self._require_room(record.place)
        # Sentences may be numbered afresh in each judgment.
        key = record.cluster, record.item, record.annotator
        first = next(iter(self._given.values()), record)
        if bool(record.cluster) != bool(first.cluster):
            return Problem(
                gettext_noop('%(place)s: give "cluster" in every row or in none (see %(other)s).'),
                place=record.place,
                other=first.place,
            )
        earlier = self._given.setdefault(key, record)
        if earlier.label == record.label or _pair_label(earlier) == (_pair_label(record) or None):
            return None
        self._contradicted.add(key)
        return Problem(
            gettext_noop(
                "%(place)s: %(person)s gave item %(item)s another label at %(other)s. "
                "Neither is counted: delete the wrong one."
            ),
            place=record.place,
            person=record.annotator,
            item=record.item,
            other=earlier.place,
        )

    def records(self) -> list[GivenLabel]:
        """In sorted order, so that the order of the rows cannot move even the last digit."""
        records = [self._given[key] for key in sorted(self._given.keys() - self._contradicted)]
        if not all(map(_pair_label, records)):
            return records
        # As in an import, one person's ○ is another's yes.
        unified = [replace(one, label=_pair_label(one)) for one in records]
        is_mixed = len({one.label for one in unified}) < len({one.label for one in records})
        return unified if is_mixed else records

    def _require_room(self, place: str) -> None:
        if len(self._distinct) > limits.MAX_DISTINCT_LABELS:
            raise Problem(
                gettext_noop(
                    "%(place)s: there are more than %(limit)s different labels. "
                    'The "label" column must hold categories, not free text or measurements.'
                ),
                place=place,
                limit=limits.MAX_DISTINCT_LABELS,
            )
        room = min(limits.MAX_LABELS, limits.MAX_LABELS_TIMES_DISTINCT // len(self._distinct))
        if len(self._given) >= room:
            raise Problem(
                gettext_noop("%(place)s: the table holds more than %(limit)s labels. Split it."),
                place=place,
                limit=f"{room:,}",
            )


def _pair_label(record: GivenLabel) -> str:
    """Empty for anything but a text's label that an import would take as a pair's."""
    return PAIR_LABELS.get(label_word(record.label), "") if record.is_of_a_text else ""


def code_labels(
    records: list[GivenLabel],
) -> tuple[list[int], list[int], list[int], list[int] | None]:
    """Items, people, labels and clusters, as `summarise` takes them."""
    return (
        _codes((record.cluster, record.item) for record in records),
        _codes(record.annotator for record in records),
        _codes(record.label for record in records),
        _codes(record.cluster for record in records) if records and records[0].cluster else None,
    )


def _codes(values: Iterable[Hashable]) -> list[int]:
    seen: dict[Hashable, int] = {}
    return [seen.setdefault(value, len(seen)) for value in values]
