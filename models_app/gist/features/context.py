"""Features that set a sentence among its neighbours, since a gist is a run of sentences."""

import numpy as np
from scipy.ndimage import gaussian_filter1d
from scipy.stats import rankdata

from models_app.gist.features.centrality import centrality
from models_app.gist.features.cues import sentences_since
from models_app.gist.features.documents import ParsedDocument
from models_app.gist.features.voices import Voice


def context_features(
    document: ParsedDocument, readings: np.ndarray, rarity: np.ndarray, stock: np.ndarray
) -> np.ndarray:
    """`readings` and `rarity` come from `Lexicon.read`, and `stock` from `StockPhrases.read`."""
    gist = readings[:, 0]
    columns = [readings, document.cues, _echoes(document), *score_context(document, gist)]
    columns += [_shifted(readings[:, 1:4], step) for step in (-1, 1)]
    columns += [_shifted(document.lengths, step) for step in (-1, 1)]
    columns += [_smoothed(document, readings.T[1:], 2).T]
    for column in readings.T[1:4]:
        columns += [_running_peak(column, document.opens), _peak_ahead(column, document.opens)]
    columns += [np.eye(len(Voice))[document.voices], *_passages(document, readings)]
    central = centrality(document, rarity, gist)
    columns += [with_local_means(document, np.hstack([stock, central]))]
    # Against the other sentences that read like gist, which are its rivals.
    rivals = document.lengths * np.maximum(gist - 0.2, 1e-3)
    means = _passage_means(document, np.hstack([stock, central[:, :6], central[:, -2:]]))
    columns += [means - rivals @ means / rivals.sum()]
    return np.column_stack(columns).astype(np.float32)


def with_local_means(document: ParsedDocument, values: np.ndarray) -> np.ndarray:
    """Each column as it is, and averaged with the sentences nearby."""
    weights = np.sqrt(document.lengths)[:, None]
    near = gaussian_filter1d(values * weights, 1.5, axis=0) / gaussian_filter1d(
        weights, 1.5, axis=0
    )
    return np.hstack([values, near])


def score_context(document: ParsedDocument, scores: np.ndarray) -> list[np.ndarray]:
    """One score a sentence, seen through windows, through its paragraph and against the best."""
    weights = document.lengths
    paragraph = np.cumsum(document.opens) - 1
    starts = np.flatnonzero(document.opens)
    sizes = np.add.reduceat(weights, starts)
    means = np.add.reduceat(scores * weights, starts) / sizes
    near, wide = _smoothed(document, scores, 1.5), _smoothed(document, scores, 4)
    columns = [_shifted(scores, step) for step in (-3, -2, -1, 1, 2, 3)]
    columns += [near, wide, near - near.max(), wide - wide.max(), scores - scores.max()]
    columns += [rankdata(-near), rankdata(-near) / len(near), _mass_above(near, weights)]
    columns += [(np.arange(len(near)) - near.argmax()), np.full(len(near), near.max())]
    columns += [np.maximum.accumulate(near) - near, np.maximum.accumulate(near[::-1])[::-1] - near]
    by_paragraph = [means, means - means.max(), sizes, _shifted(means, -1), _shifted(means, 1)]
    by_paragraph += [scores[starts], np.maximum.reduceat(scores, starts)]
    columns += [column[paragraph] for column in by_paragraph]
    # The mean of the paragraph up to this sentence, and from it on.
    total, mass = np.cumsum(scores * weights), np.cumsum(weights)
    lead = total - (total - scores * weights)[starts][paragraph]
    lead_mass = mass - (mass - weights)[starts][paragraph]
    rest = (means * sizes)[paragraph] - lead + scores * weights
    columns += [lead / lead_mass, rest / (sizes[paragraph] - lead_mass + weights)]
    return [
        *columns,
        sentences_since(document.opens),
        sentences_since(np.r_[True, document.opens[:0:-1]])[::-1],
    ]


def _passages(document: ParsedDocument, readings: np.ndarray) -> list[np.ndarray]:
    """A sentence's passage: its size, and its part of all that reads like gist."""
    starts, passage = np.flatnonzero(document.turns), np.cumsum(document.turns) - 1
    mass = np.add.reduceat(document.lengths * np.maximum(readings[:, 0] - 0.25, 0), starts)
    columns = [mass, mass / (mass.sum() + 1), mass / (mass.max() + 1), readings[starts, 1:3]]
    columns += [np.cumsum(mass) - mass, mass.sum() - np.cumsum(mass)]
    columns += [np.add.reduceat(document.lengths, starts)]
    means = _passage_means(document, readings[:, [0, -3, -2]])
    return [
        *(column[passage] for column in columns),
        means,
        means[:, 0] - means[:, 0].max(),
        sentences_since(document.turns),
        sentences_since(np.r_[True, document.turns[:0:-1]])[::-1],
    ]


def _passage_means(document: ParsedDocument, values: np.ndarray) -> np.ndarray:
    starts, lengths = np.flatnonzero(document.turns), document.lengths[:, None]
    means = np.add.reduceat(values * lengths, starts) / np.add.reduceat(lengths, starts)
    return means[np.cumsum(document.turns) - 1]


def _shifted(values: np.ndarray, step: int) -> np.ndarray:
    """For each sentence, the value `step` sentences on; NaN past the ends."""
    source = np.arange(len(values)) + step
    shifted = values[source.clip(0, len(values) - 1)].astype(float)
    shifted[(source < 0) | (source >= len(values))] = np.nan
    return shifted


def _smoothed(document: ParsedDocument, scores: np.ndarray, spread: float) -> np.ndarray:
    weights = np.sqrt(document.lengths)
    return gaussian_filter1d(scores * weights, spread) / gaussian_filter1d(weights, spread)


def _mass_above(scores: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """How many characters a gist would have if it took every better sentence."""
    order = np.argsort(-scores)
    mass = np.empty(len(scores))
    mass[order] = np.cumsum(lengths[order]) - lengths[order]
    return mass


def _running_peak(scores: np.ndarray, opens: np.ndarray) -> np.ndarray:
    """The best score so far in the paragraph. Lifting each paragraph above the last resets it."""
    lift = np.cumsum(opens) * (np.ptp(scores) + 1)
    return np.maximum.accumulate(scores + lift) - lift


def _peak_ahead(scores: np.ndarray, opens: np.ndarray) -> np.ndarray:
    return _running_peak(scores[::-1], np.r_[True, opens[:0:-1]])[::-1]


def _echoes(document: ParsedDocument) -> np.ndarray:
    """How much of a sentence's wording recurs in its judgment, and in the sentences beside it."""
    ngrams = document.ngrams
    sizes = np.diff(ngrams.indptr)
    _, which, counts = np.unique(ngrams.indices, return_inverse=True, return_counts=True)
    alone = np.add.reduceat(counts[which] == 1, ngrams.indptr[:-1], dtype=float) / sizes
    shared = (ngrams[1:] * ngrams[:-1]).sum(axis=1) / np.sqrt(sizes[1:] * sizes[:-1])
    return np.column_stack([alone, np.r_[np.nan, shared], np.r_[shared, np.nan]])
