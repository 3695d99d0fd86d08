"""A table of results, as CSV for programs and as LaTeX for a paper."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from annotate.agreement.estimates import Estimate
from annotate.formats.spreadsheet import csv_lines

# A longer table cannot float on one page.
MOST_ROWS_A_PAGE = 35
_ESCAPES = {
    **{sign: f"\\{sign}" for sign in "#$%&_{}"},
    # After the end of a row, these would be read as its options.
    **{sign: f"{{{sign}}}" for sign in "[]*`"},
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r"\texttt{\char34}",
}


def latex_text(text: str, *, keeps_unicode: bool = False) -> str:
    """Plain pdflatex stops at most characters beyond ASCII, so they become their code points."""
    shown = "".join(one if one.isprintable() else " " for one in text)
    if not keeps_unicode:
        shown = "".join(one if one.isascii() else f"[U+{ord(one):04X}]" for one in shown)
    return "".join(_ESCAPES.get(one, one) for one in shown).replace("--", "-{}-")


@dataclass(frozen=True)
class PaperTable:
    name: str
    caption: str
    header: Sequence[str]
    # A column holds estimates in every row, or in none.
    rows: Sequence[Sequence[object]]
    # The columns whose estimates are not shown as percentages.
    coefficients: Sequence[str] = ()
    # What LaTeX shows in place of a cell's text.
    spellings: Mapping[str, str] = field(default_factory=dict)
    # Columns of running text in any script. Such a table needs a LaTeX that can set them.
    prose: Sequence[str] = ()

    def csv(self) -> str:
        """Shares run from 0 to 1, and each end of an interval has a column."""
        header = [
            name + end
            for name, cell in zip(self.header, self.rows[0], strict=True)
            for end in (("", " low", " high") if isinstance(cell, Estimate) else ("",))
        ]
        rows = ([part for cell in row for part in _csv_cells(cell)] for row in self.rows)
        return "".join(csv_lines([header, *rows]))

    def latex(self) -> str:
        columns = "".join(
            r"p{0.27\linewidth}" if name in self.prose else "l" if isinstance(cell, str) else "r"
            for name, cell in zip(self.header, self.rows[0], strict=True)
        )
        caption = rf"\caption{{{latex_text(self.caption)}}}\label{{tab:{self.name}}}"
        head = [r"\hline", " & ".join(map(latex_text, self.header)) + r" \\", r"\hline"]
        body = [
            " & ".join(map(self._latex_cell, self.header, row)) + r" \\" for row in self.rows
        ] + [r"\hline"]
        if len(self.rows) > MOST_ROWS_A_PAGE:
            opening = [rf"{{\footnotesize\begin{{longtable}}{{{columns}}}", caption + r" \\", *head]
            lines = [*opening, r"\endfirsthead", *head, r"\endhead", *body, r"\end{longtable}}"]
        else:
            opening = [r"\begin{table}[!htbp]\centering\footnotesize", caption]
            opening += [rf"\begin{{tabular}}{{{columns}}}", *head]
            lines = [*opening, *body, r"\end{tabular}", r"\end{table}"]
        return "\n".join(lines) + "\n"

    def _latex_cell(self, column: str, cell: object) -> str:
        if isinstance(cell, str):
            return latex_text(self.spellings.get(cell, cell), keeps_unicode=bool(self.prose))
        if isinstance(cell, Estimate):
            scale, places = (1, 3) if column in self.coefficients else (100, 1)
            value, low, high = (
                "--" if one is None else f"${round(one * scale, places) + 0:.{places}f}$"
                for one in (cell.value, cell.low, cell.high)
            )
            return value if cell.low is None else f"{value} [{low}, {high}]"
        if isinstance(cell, float):
            return "$<0.001$" if 0 <= cell < 0.001 else f"${cell:.3f}$"
        return "--" if cell is None else f"{cell:,}"


def latex_document(method: str, tables: Sequence[PaperTable]) -> str:
    """It needs only what every LaTeX has. `method` and the tables are named as files."""
    inputs = [
        rf"\input{{tables/{one.name}}}"
        if not one.prose
        else rf"% With a LaTeX that sets Japanese, add: \input{{tables/{one.name}}}"
        for one in tables
    ]
    opening = [r"\documentclass{article}", r"\usepackage[a4paper,margin=18mm]{geometry}"]
    opening += [r"\usepackage{longtable}", r"\begin{document}", r"\sloppy", r"\section*{Method}"]
    return "\n".join([*opening, rf"\input{{{method}}}", "", *inputs, r"\end{document}", ""])


def _csv_cells(cell: object) -> Iterator[object]:
    if isinstance(cell, Estimate):
        yield from (one and round(one, 4) for one in (cell.value, cell.low, cell.high))
    else:
        yield float(f"{cell:.4g}") if isinstance(cell, float) else cell
