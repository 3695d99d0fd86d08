"""Which row of a table is its header, and which field each column holds."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from annotate.formats import limits
from annotate.formats.rows import UNSTORABLE, Cells, Columns, field_name, spelling
from models_app.problems import Problem, gettext_noop

Names = Sequence[str]
MOST_CHARACTERS = 200
# Up to 1.6, doccano called the text `data`.
OLD_DOCCANO = {"id", "data", "label"}


def column_titles(header: Names) -> list[str]:
    """A column whose header is missing or repeated goes by its number, so that it can be chosen."""
    cells = list(map(_cleaned, header))
    counts = Counter(cells)
    return [
        cell if cell and counts[cell] == 1 else f"{cell} #{number}".lstrip()
        for number, cell in enumerate(cells, 1)
    ]


def _cleaned(cell: str) -> str:
    return UNSTORABLE.sub("\ufffd", cell.strip()[:MOST_CHARACTERS])


@dataclass(frozen=True)
class WantedHeaders:
    """A header will do if it has all the fields of any one choice."""

    choices: Sequence[Names]
    chosen: Columns

    def lacking(self, header: Names) -> list[str]:
        names = set(self._fields(header))
        # The first choice is the usual one, so a message asks for that.
        gaps = [[name for name in needed if name not in names] for needed in self.choices]
        return gaps[0] if all(gaps) else []

    def columns(self, header: Cells) -> dict[str, int]:
        names = self._fields(header.values)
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

    def _fields(self, header: Names) -> list[str]:
        chosen = {spelling(column): name for name, column in self.chosen.items() if column}
        cells = set(map(spelling, header))
        if cells >= OLD_DOCCANO and "text" not in {*self.chosen, *map(field_name, header)}:
            chosen = {"data": "text"} | chosen
        fields = []
        for number, (written, title) in enumerate(
            zip(header, column_titles(header), strict=True), 1
        ):
            cell = _cleaned(written) or title
            ways = map(spelling, (title, f"#{number}", cell)) if chosen else ()
            usual = "" if field_name(cell) in self.chosen else field_name(cell)
            # The twin of a chosen column is kept under its title, to be asked about.
            usual = usual or (spelling(title) if title != cell else "")
            fields.append(next((chosen[way] for way in ways if way in chosen), usual))
        return fields
