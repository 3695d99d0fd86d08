"""The evaluation set that a row of Riyu's export says it is in."""

from typing import NamedTuple

from annotate.formats.label_words import label_word
from annotate.formats.rows import Row
from models_app.problems import Problem, gettext_noop

FIELDS = "evaluation_set", "evaluation_size", "evaluation_labellers"
MOST = 1_000_000, 1_000_000, 500


class ExportedSet(NamedTuple):
    number: int
    # How many items it has, and how many people label each. The first exports say neither: 0.
    size: int = 0
    labellers: int = 0


def exported_set(row: Row) -> ExportedSet | None:
    found = ExportedSet(*(_count(row, name, most) for name, most in zip(FIELDS, MOST, strict=True)))
    return found if found.number else None


def _count(row: Row, name: str, most: int) -> int:
    word = label_word(row.word(name)) or "0"
    if not word.isdecimal() or int(word) > most:
        raise Problem(
            gettext_noop('%(place)s: "%(field)s" must be a whole number from 0 to %(most)s.'),
            place=row.place,
            field=name,
            most=f"{most:,}",
        )
    return int(word)
