"""Other gists that a reviewer might want, from the scores of the sentences.

Four official gists in five are one run of sentences. Each run gets a probability of being the
gist, and each next choice is the one that most improves the expected F1 of the best choice.
"""

import numpy as np
from scipy.special import softmax

from models_app.gist.features.documents import ParsedDocument

MOST_CHOICES = 3
_LONGEST_RUN = 40
_LIKELIEST = 100
# A choice that adds less expected F1 than this is not worth reading.
_LEAST_GAIN = 0.002
# The log-odds of the nothing before the first sentence and after the last.
_OUTSIDE = -5.0
# A run's log-probability is linear in these. The weights are the maximum likelihood on the
# official gists of `supreme_train`, with cross-validated scores.
_TOTAL, _MEAN, _COUNT, _LOG_COUNT = 0.06, 0.54, -0.04, 0.67
_RISE, _OPENS_PASSAGE, _AFTER_SEMICOLON = 0.40, 0.66, -2.39
_FALL, _CLOSES_PASSAGE, _AT_SEMICOLON = 0.37, 0.86, -3.44


def choose_alternatives(
    document: ParsedDocument, log_odds: np.ndarray, proposed: np.ndarray, allowed: np.ndarray
) -> list[np.ndarray]:
    """Up to `MOST_CHOICES` different sets of the `allowed` sentences, the most useful first."""
    runs, chances = _likeliest_runs(document, log_odds)
    offers = np.vstack([proposed, runs & allowed])
    sized = offers * document.lengths
    f1 = 2 * sized @ runs.T / (sized.sum(axis=1)[:, None] + runs @ document.lengths)
    best, chosen = f1[0], []
    for _ in range(MOST_CHOICES):
        gains = np.maximum(f1 - best, 0) @ chances
        if gains.max() < _LEAST_GAIN:
            break
        chosen.append(offers[gains.argmax()])
        best = np.maximum(best, f1[gains.argmax()])
    return chosen


def _likeliest_runs(document: ParsedDocument, odds: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A row a run, marking its sentences; and the probability of each."""
    places = np.arange(len(odds))
    first, extra = np.nonzero(places[:, None] + np.arange(_LONGEST_RUN) < len(odds))
    last, count = first + extra, extra + 1
    semicolon = np.array([False, *(words.endswith(";") for words in document.wordings)])
    turns = np.append(document.turns, True)
    steps = np.diff(odds, prepend=_OUTSIDE, append=_OUTSIDE)
    opening = _RISE * steps + _OPENS_PASSAGE * turns + _AFTER_SEMICOLON * semicolon
    closing = -_FALL * steps + _CLOSES_PASSAGE * turns + _AT_SEMICOLON * semicolon
    sums = np.append(0, np.cumsum(odds))
    merit = (sums[last + 1] - sums[first]) * (_TOTAL + _MEAN / count)
    merit += _COUNT * count + _LOG_COUNT * np.log(count) + opening[first] + closing[last + 1]
    top = np.argsort(-merit, kind="stable")[:_LIKELIEST]
    return (first[top, None] <= places) & (places <= last[top, None]), softmax(merit[top])
