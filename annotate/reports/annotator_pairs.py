"""Agreement between each two people."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from annotate.agreement import tallies
from annotate.agreement.estimates import Estimate
from annotate.agreement.jackknife import Samples
from annotate.models import User
from annotate.reports.answers import LabelColumns
from annotate.reports.columns import Column

CELLS = ("both", "only_first", "only_second", "neither")


@dataclass(frozen=True)
class AnnotatorPair:
    first: User
    second: User
    items: int
    cells: dict[str, int]
    observed: Estimate
    kappa: Estimate
    # Mean span F1 and ROUGE-1, -2 and -L; empty for pairs.
    overlap: list[float]

    @cached_property
    def query(self) -> str:
        return f"first={self.first.pk}&second={self.second.pk}"


def annotator_pairs(labels: LabelColumns) -> list[AnnotatorPair]:
    compared = labels.comparisons
    shared = np.bincount(labels.couple_codes)
    codes = np.flatnonzero(shared)
    couple = np.cumsum(shared > 0)[labels.couple_codes] - 1

    def sums(table: Column) -> Column:
        by_column = [np.bincount(couple, column, len(codes)) for column in table.T]
        return np.reshape(by_column, (table.shape[1], len(codes))).T

    cells, overlap = sums(compared.cells), sums(compared.overlap) / shared[codes, None]
    if labels.reporting.compares_parts:
        units = tallies.cell_tallies(2) @ compared.cells.T
        samples = Samples(units, None, couple, len(codes), clustered=True)
    else:
        owner, cell = np.nonzero(cells)
        units = tallies.cell_tallies(2)[:, cell]
        samples = Samples(units, cells[owner, cell], owner, len(codes), clustered=False)
    observed, kappa = samples.observed(), samples.coefficient(tallies.cohen)
    found = []
    for at, code in enumerate(codes.tolist()):
        first, second = (labels.people[index] for index in divmod(code, len(labels.people)))
        named = dict(zip(CELLS, map(int, cells[at].tolist()), strict=True))
        figures = observed[at], kappa[at], overlap[at].tolist()
        found.append(AnnotatorPair(first, second, int(shared[code]), named, *figures))
    return found


def heat_map(
    people: list[User], found: list[AnnotatorPair]
) -> list[tuple[User, list[AnnotatorPair | None]]]:
    by_keys = {frozenset((one.first.pk, one.second.pk)): one for one in found}
    return [(row, [by_keys.get(frozenset((row.pk, to.pk))) for to in people]) for row in people]
