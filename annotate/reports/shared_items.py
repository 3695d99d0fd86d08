"""The items that two or more people labelled, tallied once for every figure."""

from dataclasses import dataclass

import numpy as np

from annotate.agreement import tallies
from annotate.agreement.tallies import Floats
from annotate.reports.columns import Column

SEVERAL = -1


@dataclass(frozen=True)
class SharedItems:
    """An entry for each, in the order of the items."""

    item: Column
    # A number that stands for its two people, or SEVERAL.
    couple: Column
    # Its column of `tallies`. Pairs with the same answers share one, and each judgment has its own.
    pattern: Column
    tallies: Floats


def shared_whole_items(item: Column, person: Column, label: Column) -> SharedItems:
    """From answers sorted by item and person, whose labels are 0 or 1."""
    given = np.bincount(item)
    shared = np.flatnonzero(given >= 2)
    first = (np.cumsum(given) - given)[shared]
    size, ones = given[shared], np.bincount(item, label)[shared].astype(int)
    couple = person[first] * (person.max(initial=0) + 1) + person[first + 1]
    most = size.max(initial=0) + 1
    code = (size * most + ones) * 2 + label[first]
    occurs = np.bincount(code) > 0
    pattern_size, pattern_ones, pattern_first = np.unravel_index(
        np.flatnonzero(occurs), (most, most, 2)
    )
    counts = np.array([pattern_size - pattern_ones, pattern_ones], float)
    units = tallies.tally(counts, np.eye(2)[:, pattern_first])
    pattern = np.cumsum(occurs)[code] - 1
    return SharedItems(shared, np.where(size == 2, couple, SEVERAL), pattern, units)


def shared_items_in_parts(item: Column, couple: Column, cells: Column) -> SharedItems:
    """From each two people's 2x2 table: all answer every sentence, so these determine the tally."""
    given = np.bincount(item)
    shared = np.flatnonzero(given)
    couples = given[shared]
    mean_table = np.array([np.bincount(item, cell)[shared] for cell in cells.T]) / couples
    units = tallies.cell_tallies(2) @ mean_table
    half_the_people = (1 + np.sqrt(1 + 8 * couples)) / 4
    units[tallies.AGREEING_LABELS] *= half_the_people
    tallies.blocks(units)[1] *= half_the_people
    only_couple = np.where(couples == 1, np.bincount(item, couple)[shared].astype(int), SEVERAL)
    return SharedItems(shared, only_couple, np.arange(len(shared)), units)
