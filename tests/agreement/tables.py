"""Turns the usual layouts of ratings into the rows that `summarise` takes."""

import numpy as np

from annotate.agreement.coefficients import summarise

STATISTICS = ("observed", "cohen", "fleiss", "alpha", "ac1")
# Forty shared items, and a thousand that one person labelled, nine in ten alike.
FORTY_SHARED = [[22, 4], [3, 11]]
THOUSAND_SINGLE = [[0, None]] * 900 + [[1, None]] * 100


def from_contingency(table):
    return [[a, b] for (a, b), count in np.ndenumerate(table) for _ in range(count)]


def from_counts(table):
    return [[label for label, count in enumerate(row) for _ in range(count)] for row in table]


def long_rows(ratings):
    """From a list an item, of each person's label or None."""
    return [
        (item, person, label)
        for item, labels in enumerate(ratings)
        for person, label in enumerate(labels)
        if label is not None
    ]


def summary_of(ratings, **options):
    return summarise(*np.array(long_rows(ratings), dtype=int).reshape(-1, 3).T, **options)
