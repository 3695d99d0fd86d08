"""Which row of a table is its header, and which field each column holds."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from annotate.formats import limits
from annotate.formats.rows import UNSTORABLE, Cells, Columns, field_name, spelling
from models_app.problems import Problem, gettext_noop

Names = Sequence[str]
MOST_CHARACTERS = 200


def header_of(header: Names, at: int) -> str:
    """A column with no header is called by its number, so that it can be chosen."""
    return UNSTORABLE.sub("\ufffd", header[at].strip()[:MOST_CHARACTERS]) or f"#{at + 1}"


@dataclass(frozen=True)
class WantedHeaders:
    """A header will do if it has all the fields of any one choice."""

    choices: Sequence[Names]
    chosen: Columns

    def lacking(self, header: Names) -> list[str]:
        names = set(
            self._fields(cell for cell in header if len(cell) <= limits.MAX_FIELD_CHARACTERS)
        )
        # The first choice is the usual one, so a message asks for that.
        gaps = [[name for name in needed if name not in names] for needed in self.choices]
        return gaps[0] if all(gaps) else []

    def columns(self, header: Cells) -> dict[str, int]:
        names = self._fields(header_of(header.values, at) for at in range(len(header.values)))
        # A column under its proper name outranks one under another.
        proper = {spelling(cell) for cell in header.values} - self.chosen.keys()
        columns: dict[str, int] = {}
        for at, (name, cell) in enumerate(zip(names, header.values, strict=True)):
            if not name:
                continue
            is_outranked = name in proper and spelling(cell) != name
            if not is_outranked and columns.setdefault(name, at) == at:
                continue
            # It goes unread, under a name of its own.
            columns[f"{spelling(cell)}#{at}"] = at
            if not is_outranked and name in self.choices[0]:
                raise Problem(
                    gettext_noop(
                        '%(place)s: two columns could be "%(field)s". Rename one of them.'
                    ),
                    place=header.place,
                    field=name,
                )
        return columns

    def not_found(self, name: str, likeliest: Names) -> Problem:
        return Problem(
            gettext_noop(
                "%(file)s has no column headed %(lacking)s. "
                "One of its first %(rows)s rows must name these columns: %(needed)s."
            ),
            file=name,
            lacking=", ".join(
                f'"{self.chosen.get(one) or one}"' for one in self.lacking(likeliest)
            ),
            rows=limits.MAX_TITLE_ROWS,
            needed=", ".join(self.chosen.get(one) or one for one in self.choices[0]),
        )

    def _fields(self, header: Iterable[str]) -> list[str]:
        chosen = {spelling(column): name for name, column in self.chosen.items() if column}
        usual = [(spelling(cell), field_name(cell)) for cell in header]
        return [chosen.get(cell, "" if name in self.chosen else name) for cell, name in usual]
