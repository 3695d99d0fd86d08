"""Sums over items, from which every coefficient follows.

A tally is an array with one column for each unit: an item, a kind of item, or a whole judgment.
Columns add up, so leaving a unit out is one subtraction.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

Codes = NDArray[np.int64]
Floats = NDArray[np.float64]

# The first rows of a tally. Four blocks follow, each with a row for every category.
SHARED, AGREEING, AGREEING_LABELS, HEADER_ROWS = range(4)


def tally(counts: Floats, first: Floats) -> Floats:
    """From each item's labels by category, and those of the first of two people among them."""
    given = counts.sum(axis=0)
    shared = given >= 2
    agreeing = (counts * (counts - 1)).sum(axis=0) / np.maximum(given * (given - 1), 1)
    paired, first = counts * shared, first * shared
    return np.vstack(
        [shared, agreeing, agreeing * given, counts / given, paired, first, paired - first]
    )


@cache
def cell_tallies(categories: int) -> Floats:
    """A column for each cell of two people's contingency table, row by row."""
    identity = np.eye(categories)
    first, second = np.repeat(identity, categories, axis=1), np.tile(identity, categories)
    return tally(first + second, first)


def category_count(tallies: Floats) -> int:
    return (len(tallies) - HEADER_ROWS) // 4


def blocks(tallies: Floats) -> Floats:
    """By category: shares of every item's labels; labels on shared items; each person's."""
    return tallies[HEADER_ROWS:].reshape(4, category_count(tallies), *tallies.shape[1:])


def observed(tallies: Floats) -> Floats:
    return tallies[AGREEING] / tallies[SHARED]


def cohen(tallies: Floats) -> Floats:
    _, _, first, second = blocks(tallies)
    return _beyond_chance(tallies, (first * second).sum(axis=0) / tallies[SHARED] ** 2)


def fleiss(tallies: Floats) -> Floats:
    return _beyond_chance(tallies, _match_by_chance(tallies))


def ac1(tallies: Floats) -> Floats:
    return _beyond_chance(tallies, (1 - _match_by_chance(tallies)) / (category_count(tallies) - 1))


def alpha(tallies: Floats) -> Floats:
    paired = blocks(tallies)[1]
    labels = paired.sum(axis=0)
    expected = (labels**2 - (paired**2).sum(axis=0)) / (labels - 1)
    return 1 - (labels - tallies[AGREEING_LABELS]) / expected


def _match_by_chance(tallies: Floats) -> Floats:
    shares = blocks(tallies)[0]
    return (shares**2).sum(axis=0) / shares.sum(axis=0) ** 2


def _beyond_chance(tallies: Floats, chance: Floats) -> Floats:
    return (observed(tallies) - chance) / (1 - chance)
