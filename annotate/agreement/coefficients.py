"""Every agreement statistic for any number of people, with labels missing anywhere."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike, NDArray

from annotate.agreement import tallies
from annotate.agreement.estimates import NO_SHARED_ITEMS, NOT_TWO_PEOPLE, Estimate, undefined
from annotate.agreement.jackknife import Samples
from annotate.agreement.tallies import Codes, Floats

# When one label has this share or more, kappa can be low although people nearly always agree.
SKEWED_SHARE = 0.85


@dataclass(frozen=True)
class Summary:
    items: int
    observed: Estimate
    cohen: Estimate
    fleiss: Estimate
    alpha: Estimate
    ac1: Estimate
    skewed: bool


_NOTHING = undefined(NO_SHARED_ITEMS)
NOTHING_SHARED = Summary(0, _NOTHING, _NOTHING, _NOTHING, _NOTHING, _NOTHING, skewed=False)


def summarise(
    items: ArrayLike,
    people: ArrayLike,
    labels: ArrayLike,
    clusters: ArrayLike | None = None,
    *,
    single_labels: bool = False,
) -> Summary:
    """Parallel arrays with an entry for each label given, at most one a person and item.

    With `clusters`, the intervals leave out whole clusters, and each Estimate counts clusters.
    Only shared items count. With `single_labels`, the others count too in the label shares of
    Fleiss' kappa and AC1, as in Gwet's generalisation.
    """
    item = _renumbered(items)[0]
    person, label = np.asarray(people, dtype=np.int64), np.asarray(labels, dtype=np.int64)
    cluster = None if clusters is None else np.asarray(clusters, dtype=np.int64)
    shared = np.bincount(item)[item] >= 2
    if not shared.any():
        return NOTHING_SHARED
    sharing = person[shared]
    by_first = person == sharing.min()
    two_people = bool(((sharing == sharing.min()) | (sharing == sharing.max())).all())

    def sample_of(rows: NDArray[np.bool_] | slice) -> Samples:
        within = None if cluster is None else cluster[rows]
        return _sample(item[rows], by_first[rows], label[rows], within)

    [summary] = summarise_each(sample_of(shared), [two_people])
    if not single_labels:
        return summary
    whole = sample_of(slice(None))
    [fleiss], [ac1] = map(whole.coefficient, (tallies.fleiss, tallies.ac1))
    return replace(summary, fleiss=fleiss, ac1=ac1)


def _sample(
    items: Codes, by_first: NDArray[np.bool_], labels: Codes, clusters: Codes | None
) -> Samples:
    (item, item_count), (label, categories) = _renumbered(items), _renumbered(labels)
    # A second category was on offer even if nobody chose it, which keeps AC1 defined.
    shape = (max(categories, 2), item_count)
    cell = label * item_count + item
    units = tallies.tally(_counted(cell, shape), _counted(cell[by_first], shape))
    if clusters is not None:
        units = _by_cluster(units, item, clusters)
    return Samples(units, clustered=clusters is not None)


def summarise_each(samples: Samples, of_two_people: Sequence[bool]) -> list[Summary]:
    totals = samples.totals
    cohen = samples.coefficient(tallies.cohen) if any(of_two_people) else []
    observed = samples.observed()
    fleiss, alpha, ac1 = map(samples.coefficient, (tallies.fleiss, tallies.alpha, tallies.ac1))
    paired = tallies.blocks(totals)[1]
    return [
        Summary(
            items=round(totals[tallies.SHARED, at]),
            observed=observed[at],
            cohen=cohen[at] if of_two_people[at] else undefined(NOT_TWO_PEOPLE, size),
            fleiss=fleiss[at],
            alpha=alpha[at],
            ac1=ac1[at],
            skewed=bool(paired[:, at].max() / paired[:, at].sum() >= SKEWED_SHARE),
        )
        if size
        else NOTHING_SHARED
        for at, size in enumerate(samples.sizes.tolist())
    ]


def _renumbered(values: ArrayLike) -> tuple[Codes, int]:
    """Codes from zero up, and how many there are."""
    codes = np.asarray(values, dtype=np.int64)
    # Database keys lie close together, and then a look-up table is much quicker than sorting.
    if len(codes) and int(codes.max()) - int(codes.min()) < 8 * len(codes):
        codes = codes - codes.min()
        rank = np.cumsum(np.bincount(codes) > 0)
        return rank[codes] - 1, int(rank[-1])
    distinct, codes = np.unique(codes, return_inverse=True)
    return codes, len(distinct)


def _counted(cells: Codes, shape: tuple[int, int]) -> Floats:
    return np.bincount(cells, minlength=shape[0] * shape[1]).reshape(shape).astype(float)


def _by_cluster(units: Floats, item: Codes, clusters: ArrayLike) -> Floats:
    cluster_of_item = np.empty(units.shape[1], dtype=np.int64)
    cluster_of_item[item] = _renumbered(clusters)[0]
    return np.array([np.bincount(cluster_of_item, row) for row in units])
