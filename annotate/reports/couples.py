"""Agreement between each two people."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from annotate.agreement import pairwise
from annotate.agreement.estimates import Estimate
from annotate.models import User
from annotate.reports.answers import Column, Labels

CELLS = ("both", "only_first", "only_second", "neither")


@dataclass(frozen=True)
class Couple:
    first: User
    second: User
    items: int
    cells: dict[str, int]
    observed: Estimate
    kappa: Estimate
    # Mean span F1 and ROUGE-1, -2 and -L; empty for pairs.
    overlap: list[float]

    @property
    def query(self) -> str:
        return f"first={self.first.pk}&second={self.second.pk}"


def couples(labels: Labels) -> list[Couple]:
    compared, size = labels.comparisons, len(labels.people)
    found = []
    for code, rows in rows_by_code(compared.first * size + compared.second):
        cells = compared.cells[rows]
        totals = cells.sum(axis=0)
        if labels.is_gist:
            observed, kappa = pairwise.clustered(cells)
        else:
            table = totals.reshape(2, 2)
            observed, kappa = pairwise.observed(table), pairwise.cohen(table)
        first, second = (labels.people[index] for index in divmod(code, size))
        named = dict(zip(CELLS, totals.tolist(), strict=True))
        overlap = compared.overlap[rows].mean(axis=0).tolist()
        found.append(Couple(first, second, len(rows), named, observed, kappa, overlap))
    return found


def heat_map(people: list[User], found: list[Couple]) -> list[tuple[User, list[Couple | None]]]:
    by_keys = {frozenset((one.first.pk, one.second.pk)): one for one in found}
    return [(row, [by_keys.get(frozenset((row.pk, to.pk))) for to in people]) for row in people]


def rows_by_code(codes: Column) -> Iterator[tuple[int, Column]]:
    counts = np.bincount(codes)
    # In a small type, numpy's stable sort takes linear time.
    order = np.argsort(codes.astype(np.min_scalar_type(len(counts))), kind="stable")
    ends = np.cumsum(counts)
    for code in np.flatnonzero(counts).tolist():
        yield code, order[ends[code] - counts[code] : ends[code]]
