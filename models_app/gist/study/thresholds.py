"""How well scores rank units, and where to cut them."""

import numpy as np

_CUTS = np.linspace(0.02, 0.98, 49)
_NEIGHBOURS = 3


def average_precision(scores: np.ndarray, labels: np.ndarray, weights: np.ndarray) -> float:
    order = np.argsort(-scores, kind="stable")
    hits = (weights * labels)[order]
    return float(hits @ (hits.cumsum() / weights[order].cumsum()) / max(hits.sum(), 1e-9))


def f1(proposed: np.ndarray, labels: np.ndarray, weights: np.ndarray) -> float:
    either = weights @ proposed + weights @ labels
    return float(2 * (weights @ (proposed & labels)) / max(either, 1e-9))


def best_threshold(scores: np.ndarray, labels: np.ndarray, weights: np.ndarray) -> float:
    """The top of the smoothed F1 curve. On a few dozen judgments its sharpest peak is luck."""
    curve = np.pad([f1(scores >= cut, labels, weights) for cut in _CUTS], _NEIGHBOURS, "edge")
    smooth = np.convolve(curve, np.bartlett(2 * _NEIGHBOURS + 3)[1:-1], "valid")
    tops = np.flatnonzero(smooth >= smooth.max() - 1e-9)
    return round(float(_CUTS[tops[len(tops) // 2]]), 2)
