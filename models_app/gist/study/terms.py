"""Units as counts of words, and their TF-IDF weights."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy import sparse

from models_app.gist.study.words import Words

Arrays = dict[str, np.ndarray]


def vocabulary(units: Sequence[Words], min_count: int, most: int | None = None) -> dict[str, int]:
    """Words and their counts, the commonest first."""
    counts = Counter(word for words in units for word in words)
    # A floor meant for millions of words would leave nothing of a few judgments.
    floor = min(min_count, 1 + counts.total() // 20_000, max(counts.values(), default=0))
    kept = sorted((-count, word) for word, count in counts.items() if count >= floor)
    return {word: -count for count, word in kept[:most]} or {"。": 1}


def count_words(units: Sequence[Words], known: np.ndarray) -> sparse.csr_array:
    column = {word: index for index, word in enumerate(known.tolist())}
    rows = [[column[word] for word in words if word in column] for words in units]
    columns = np.fromiter((index for row in rows for index in row), np.int32)
    starts = np.cumsum([0, *map(len, rows)], dtype=np.int32)
    counts = sparse.csr_array(
        (np.ones(len(columns), np.float32), columns, starts), shape=(len(units), len(known))
    )
    counts.sum_duplicates()
    return counts


def fit_tfidf(units: Sequence[Words], min_count: int, most: int) -> Arrays:
    words = np.array(list(vocabulary(units, min_count, most)))
    holders = np.bincount(count_words(units, words).indices, minlength=len(words))
    return {"words": words, "idf": (np.log((1 + len(units)) / (1 + holders)) + 1).astype("f")}


def tfidf(units: Sequence[Words], fitted: Arrays) -> sparse.csr_array:
    weights = count_words(units, fitted["words"])
    weights.data = (1 + np.log(weights.data)) * fitted["idf"][weights.indices]
    weights.data /= np.repeat(np.sqrt(weights.power(2).sum(axis=1)), np.diff(weights.indptr))
    return weights
