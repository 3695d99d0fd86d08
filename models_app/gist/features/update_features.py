"""The features by which a quick update corrects a gist model.

Every category of judgment has columns of its own. Labels on one kind of court and case therefore
leave alone what the base knows of the others.
"""

import re
from collections.abc import Sequence
from zlib import crc32

import numpy as np
from scipy import sparse
from scipy.special import expit

from models_app.gist.features.documents import ParsedDocument
from models_app.spans import Span
from models_app.updates.features import ItemFeatures

# Stored corrections mean nothing under other features: raise this with any change to them.
VERSION = 1
WIDTH = 1 << 21
# How far the weights of each group may be expected to move, in log-odds.
_WORDING_SPREAD = 1.5
_SCORE_SPREAD = 0.15
_PLACE_SPREAD = 0.12
_CUE_SPREAD = 0.04
_WHOLE_SPREAD = 1.2
# Of a judgment's phrases, those whose hash is a multiple of this stand for the rest.
_PHRASE_STEP = 4
# Where each group's columns begin. The n-grams come first.
_DENSE_AT, _PHRASES_AT = 1 << 19, 1 << 20
_CLAUSE_END = re.compile("[，,。；;：:！？︰]")


def sentence_features(document: ParsedDocument, log_odds: np.ndarray) -> ItemFeatures:
    """A row for each sentence's wording, one for its place, and one for the whole judgment."""
    count, ngrams = len(log_odds), document.ngrams
    lengths = np.diff(ngrams.indptr)
    dense = sparse.csr_array(_place_and_scores(document, log_odds))
    phrases = np.unique(document.phrases.indices)
    phrases = phrases[phrases % _PHRASE_STEP == 0] // _PHRASE_STEP
    values = np.r_[
        np.repeat(_WORDING_SPREAD / np.sqrt(lengths), lengths),
        dense.data,
        np.full(len(phrases), _WHOLE_SPREAD / np.sqrt(max(len(phrases), 1))),
    ]
    columns = np.r_[ngrams.indices, _DENSE_AT + dense.indices, _PHRASES_AT + phrases]
    columns = (columns + crc32(document.category.encode()) % WIDTH) % WIDTH
    starts = np.r_[ngrams.indptr, ngrams.nnz + dense.indptr[1:], len(values)]
    rows = sparse.csr_array(
        (values.astype(np.float32), columns.astype(np.int32), starts.astype(np.int32)),
        shape=(2 * count + 1, WIDTH),
    )
    parts = [_neighbourhoods(document.opens), sparse.eye_array(count), np.ones((count, 1))]
    mixing = sparse.hstack([sparse.coo_array(one) for one in parts], "csr", np.float32)
    sizes = clause_counts(document.text, document.sentences)
    spans = np.array(document.sentences)
    return ItemFeatures(log_odds, spans, sizes, rows, mixing, 1, document.category)


def clause_counts(text: str, sentences: Sequence[Span]) -> np.ndarray:
    """Scores count clauses, so that a long sentence counts for more."""
    return np.array([len(_CLAUSE_END.findall(text, *span)) or 1 for span in sentences])


def _neighbourhoods(opens: np.ndarray) -> sparse.coo_array:
    """Gists come in runs, so a sentence shares in the wording of those beside it."""
    at, joined = np.arange(len(opens)), np.where(opens[1:], 0.15, 0.5)
    places = np.r_[at, at[1:], at[:-1]], np.r_[at, at[:-1], at[1:]]
    return sparse.coo_array((np.r_[np.ones(len(at)), joined, joined], places))


def _place_and_scores(document: ParsedDocument, log_odds: np.ndarray) -> np.ndarray:
    """The base's score against those around it, the sentence's place, and its cues."""
    odds, opens = log_odds.clip(-7, 4), document.opens
    at, chances = np.arange(len(odds)), expit(odds)
    paragraph = np.unique(np.cumsum(opens), return_inverse=True)[1]
    firsts = np.searchsorted(paragraph, paragraph)
    sizes = np.bincount(paragraph)[paragraph]
    scores = [
        np.full(len(odds), 2.0),
        (odds + 1) / 2,
        (odds - odds.max()) / 2,
        (odds - odds.mean()) / 2,
        (np.bincount(paragraph, odds)[paragraph] / sizes - odds) / 2,
        2 * chances,
        2 * np.r_[0, chances[:-1]],
        2 * np.r_[chances[1:], 0],
        np.log1p(np.cumsum(chances) - chances),
        np.log1p(chances.sum() - np.cumsum(chances)),
        np.full(len(odds), np.log(len(odds) / 25)),
        np.log(document.lengths / 60),
    ]
    share_before = (np.cumsum(document.lengths) - document.lengths) / document.lengths.sum()
    steps = [
        (share_before * 8).astype(int),
        at,
        at[::-1],
        at - firsts,
        firsts + sizes - 1 - at,
        paragraph,
        paragraph[-1] - paragraph,
        document.voices.astype(int),
    ]
    places = np.hstack([np.eye(8)[step.clip(0, 7)] for step in steps])
    cues = np.log1p(np.abs(np.nan_to_num(document.cues)))
    groups = _SCORE_SPREAD * np.column_stack(scores), _PLACE_SPREAD * places
    return np.hstack([*groups, _CUE_SPREAD * (cues - cues.mean(axis=0))])
