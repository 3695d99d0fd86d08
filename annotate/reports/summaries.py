"""Agreement among everyone, over all items or over each group of them."""

import numpy as np

from annotate.agreement.coefficients import Summary, summarise_each
from annotate.agreement.jackknife import Samples
from annotate.reports.answers import LabelColumns
from annotate.reports.columns import Column


def summary(labels: LabelColumns) -> Summary:
    return summaries(labels, np.zeros(len(labels.items.ids), int), 1)[0]


def summaries(labels: LabelColumns, groups: Column, count: int) -> list[Summary]:
    """`groups` has each item's group, from 0 up. The number `count` stands for none."""
    shared = labels.shared
    group = groups[shared.item]
    # A group has two people if each of its items has two, and all have the same two.
    couple = np.zeros(count + 1, int)
    couple[group] = shared.couple
    others = np.bincount(group, (shared.couple < 0) | (shared.couple != couple[group]), count + 1)
    return summarise_each(samples(labels, groups, count), (others == 0).tolist())[:count]


def samples(labels: LabelColumns, groups: Column, count: int) -> Samples:
    """One for each group, and a last one for the items in none."""
    shared = labels.shared
    group = groups[shared.item]
    if labels.reporting.compares_parts:
        return Samples(shared.tallies, None, group, count + 1, clustered=True)
    patterns = shared.tallies.shape[1]
    repeats = np.bincount(group * patterns + shared.pattern)
    cells = np.flatnonzero(repeats)
    units = shared.tallies[:, cells % patterns]
    return Samples(
        units, repeats[cells].astype(float), cells // patterns, count + 1, clustered=False
    )
