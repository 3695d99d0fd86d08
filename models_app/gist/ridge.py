"""Many ridge regressions on one sparse matrix, solved together by conjugate gradients."""

import numpy as np
from scipy import sparse

_ITERATIONS = 20


def ridge(
    rows: sparse.csr_array, targets: np.ndarray, penalty: float
) -> tuple[np.ndarray, np.ndarray]:
    """Weights, a column a target, and intercepts. One pass over the matrix serves every target."""
    residual = rows.T @ (targets - targets.mean(axis=0))
    weights, direction = np.zeros_like(residual), residual.copy()
    size = _dots(residual, residual)
    for _ in range(_ITERATIONS):
        fitted = rows @ direction
        change = rows.T @ (fitted - fitted.mean(axis=0)) + np.float32(penalty) * direction
        step = size / _dots(direction, change).clip(min=1e-20)
        weights += step * direction
        residual -= step * change
        before, size = size, _dots(residual, residual)
        direction = residual + size / before.clip(min=1e-20) * direction
    return weights, (targets - rows @ weights).mean(axis=0)


def _dots(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    return np.asarray(np.einsum("ij,ij->j", left, right))
