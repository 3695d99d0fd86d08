"""Agreement among everyone, over all items or some of them."""

import numpy as np

from annotate.agreement import tallies
from annotate.agreement.coefficients import SKEWED_SHARE, Summary, summarise
from annotate.agreement.estimates import NO_SHARED_ITEMS, NOT_TWO_PEOPLE, undefined
from annotate.agreement.jackknife import Sample
from annotate.reports.answers import Column, Comparisons, Labels


def summary(labels: Labels, chosen: Column | None = None) -> Summary:
    """`chosen` is a mask over the items."""
    if labels.is_gist:
        compared = labels.comparisons
        return _of_sentences(compared if chosen is None else compared.where(chosen[compared.item]))
    answers = labels.answers
    mask = slice(None) if chosen is None else chosen[answers.item]
    return summarise(answers.item[mask], answers.person[mask], answers.label[mask])


def _of_sentences(compared: Comparisons) -> Summary:
    """Everyone on a judgment answers all its sentences, so their 2x2 tables determine its tally."""
    if not len(compared.item):
        nothing = undefined(NO_SHARED_ITEMS)
        return Summary(0, nothing, nothing, nothing, nothing, nothing, skewed=False)
    _, judgment, couples = np.unique(compared.item, return_inverse=True, return_counts=True)
    mean_table = np.array([np.bincount(judgment, cell) for cell in compared.cells.T]) / couples
    units = tallies.cell_tallies(2) @ mean_table
    half_the_people = (1 + np.sqrt(1 + 8 * couples)) / 4
    units[tallies.AGREEING_LABELS] *= half_the_people
    tallies.blocks(units)[1] *= half_the_people
    sample = Sample(units, np.ones(len(couples)), clustered=True)
    two_people = not (np.ptp(compared.first) or np.ptp(compared.second))
    shares = tallies.blocks(sample.total)[1]
    return Summary(
        items=round(sample.total[tallies.SHARED]),
        observed=sample.observed(),
        cohen=(
            sample.coefficient(tallies.cohen)
            if two_people
            else undefined(NOT_TWO_PEOPLE, sample.size)
        ),
        fleiss=sample.coefficient(tallies.fleiss),
        alpha=sample.coefficient(tallies.alpha),
        ac1=sample.coefficient(tallies.ac1),
        skewed=bool(shares.max() >= SKEWED_SHARE * shares.sum()),
    )
