"""How much of a judgment is about what a sentence is about.

A judgment states several rules of law, and its gist is the one that the case turns on: the one
whose rare words recur in the arguments and the findings. Sums over n-grams stand in for a table
of every pair of sentences, so the work grows only with the length of the text.
"""

import numpy as np

from models_app.gist.features.documents import ParsedDocument
from models_app.gist.features.voices import Voice


def centrality(document: ParsedDocument, rarity: np.ndarray, gist: np.ndarray) -> np.ndarray:
    """`rarity` weighs each entry of `document.ngrams`, and `gist` is a first score a sentence."""
    ngrams, lengths = document.ngrams, document.lengths
    count = len(lengths)
    # By n-gram, and within one n-gram in the order of the text.
    order = np.argsort(ngrams.indices, kind="stable")
    rows = np.repeat(np.arange(count), np.diff(ngrams.indptr))[order]
    new_gram = np.diff(ngrams.indices[order], prepend=-1) != 0
    passage = np.cumsum(document.turns)[rows]
    gram = np.cumsum(new_gram) - 1
    gram_in_passage = np.cumsum(new_gram | (np.diff(passage, prepend=-1) != 0)) - 1
    values = rarity[order].astype(float)
    values /= np.sqrt(np.bincount(rows, values**2, count) + 1e-9)[rows]

    def similarity(others: np.ndarray) -> np.ndarray:
        return np.bincount(rows, values * others, count)

    def summed(groups: np.ndarray, entries: np.ndarray) -> np.ndarray:
        return np.bincount(groups, entries)[groups]

    columns = []
    for weights in (
        lengths,
        lengths * np.maximum(gist - 0.2, 0),
        lengths * np.maximum(0.2 - gist, 0),
        lengths * (document.voices == Voice.PARTY),
        lengths * (np.arange(count) >= 0.75 * count),
    ):
        entries = values * weights[rows] / (weights.sum() + 1)
        whole = summed(gram, entries)
        columns += [
            similarity(whole - entries),
            similarity(whole - summed(gram_in_passage, entries)),
        ]
    earlier = np.cumsum(values) - values
    earlier -= earlier[new_gram][gram]
    columns += [similarity(earlier), similarity(summed(gram, values) - earlier - values)]
    # The share of its wording that has come up before, that comes up again, and that does so soon.
    gaps = np.where(new_gram, np.inf, np.diff(rows, prepend=0))
    for gap in (gaps, np.r_[gaps[1:], np.inf]):
        columns += [similarity(values * (gap < reach)) for reach in (2, 5, np.inf)]
    spread = summed(gram, np.diff(gram_in_passage, prepend=-1).astype(float))
    columns += [similarity(values * np.log(spread)), similarity(values * (spread > 2))]
    return np.column_stack(columns)
