"""Agreement between two people, from their contingency table of counts."""

import numpy as np
from numpy.typing import ArrayLike

from annotate.agreement import tallies
from annotate.agreement.estimates import NO_SHARED_ITEMS, Estimate, undefined
from annotate.agreement.jackknife import Samples
from annotate.agreement.means import proportion


def observed(table: ArrayLike) -> Estimate:
    counts = np.asarray(table)
    if not counts.any():
        return undefined(NO_SHARED_ITEMS)
    return proportion(int(counts.trace()), int(counts.sum()))


def cohen(table: ArrayLike) -> Estimate:
    counts = np.asarray(table, dtype=float)
    if not counts.any():
        return undefined(NO_SHARED_ITEMS)
    used = counts.any(axis=0) | counts.any(axis=1)
    cells = counts[used][:, used].ravel()
    units = tallies.cell_tallies(int(used.sum()))[:, cells > 0]
    return Samples(units, cells[cells > 0], clustered=False).coefficient(tallies.cohen)[0]


def clustered(tables: ArrayLike) -> tuple[Estimate, Estimate]:
    """Observed agreement and kappa over sentences, from one 2x2 table for each judgment."""
    cells = np.asarray(tables, dtype=float).reshape(-1, 4)
    cells = cells[cells.any(axis=1)]
    samples = Samples(tallies.cell_tallies(2) @ cells.T, clustered=True)
    return samples.observed()[0], samples.coefficient(tallies.cohen)[0]
