"""Finds the items behind one cell of the agreement page."""

from collections.abc import Mapping

import numpy as np

from annotate.reports.anchoring import condition
from annotate.reports.annotator_pairs import CELLS
from annotate.reports.answers import LabelColumns
from annotate.reports.breakdowns import is_shared, period_of_items
from annotate.reports.columns import Column


def items_behind(labels: LabelColumns, query: Mapping[str, str]) -> list[int]:
    return labels.items.ids[_chosen(labels, query)].tolist()


def _chosen(labels: LabelColumns, query: Mapping[str, str]) -> Column:
    index_of = {str(user.pk): index for index, user in enumerate(labels.people)}

    def is_of(column: Column, name: str) -> Column:
        return column == index_of.get(query.get(name, ""), -1)

    if "first" in query:
        compared = labels.comparisons
        rows = is_of(compared.first, "first") & is_of(compared.second, "second")
        if query.get("cell") in CELLS:
            rows &= compared.cells[:, CELLS.index(query["cell"])] > 0
        return np.unique(compared.item[rows])
    if "bad_split" in query:
        bad = labels.bad_splits
        return np.unique(bad.item[is_of(bad.person, "person")] if "person" in query else bad.item)
    if "person" in query:
        own = labels.answers.where(is_of(labels.answers.person, "person"))
        unlike = {"model": own.unlike_model, "outcome": own.unlike_outcome}
        return own.item[unlike[query["unlike"]] > 0] if query.get("unlike") in unlike else own.item
    if "condition" in query:
        return condition(labels.items, blind=query["condition"] == "blind")
    if "stretch" in query:
        return period_of_items(labels).astype(str) == query["stretch"]
    chosen = is_shared(labels)
    for grouping, (names, codes) in labels.items.groups.items():
        if grouping in query:
            chosen &= codes == (names.index(query[grouping]) if query[grouping] in names else -1)
    return chosen
