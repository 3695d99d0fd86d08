"""Logistic regression, a linear SVM, naive Bayes and a decision tree, on a window of units.

Each sees the window's rows laid end to end, but that wide matrix is never built: `_apply` and
`_totals` multiply by it and by its transpose.
"""

import numpy as np
from scipy import optimize, sparse
from scipy.special import expit

from models_app.gist.study.settings import PublishedRecipe
from models_app.gist.study.table import PADDING, UnitTable, WeightedUnits
from models_app.gist.study.terms import Arrays
from models_app.progress import Progress

_MOST_ITERATIONS = 100
_TREE_COLUMNS = 400
_SMALLEST_LEAF = 0.002
_SMOOTHING = 0.1


def fit(
    classifier: str, lesson: WeightedUnits, recipe: PublishedRecipe, seed: int, progress: Progress
) -> Arrays:
    lesson = lesson.reweighted(np.where(lesson.labels, recipe.positive_weight, 1))
    progress(0.0)
    if classifier == "tree":
        return _fit_tree(lesson, recipe, seed)
    if classifier == "bayes":
        return _fit_bayes(lesson, recipe.context)
    return _fit_linear(classifier, lesson, recipe, progress)


def probabilities(classifier: str, fitted: Arrays, table: UnitTable) -> np.ndarray:
    if classifier == "tree":
        return _walk_tree(fitted, table)
    # An SVM's margins end at 1, about where a regression's log-odds reach 2.
    return expit(_margins(fitted, table) * (2 if classifier == "svm" else 1))


def _margins(fitted: Arrays, table: UnitTable) -> np.ndarray:
    margins = _apply(table, fitted["weights"]) + fitted["bias"]
    return margins + _apply(_squared(table), fitted["squares"]) if "squares" in fitted else margins


def _apply(table: UnitTable, weights: np.ndarray) -> np.ndarray:
    """Each window's dot product with `weights`, which has a column for each place in it."""
    shares, rows = table.features @ weights.astype(np.float32), np.arange(len(table))
    total = np.zeros(len(table))
    for place in range(weights.shape[1]):
        source = table.shifted(rows, place - weights.shape[1] // 2)
        total += np.where(source == PADDING, 0, shares[source, place])
    return total


def _totals(table: UnitTable, values: np.ndarray, context: int) -> np.ndarray:
    """The sum of all windows, each multiplied by its value: features by places."""
    spread, rows = np.zeros((len(table), 2 * context + 1), np.float32), np.arange(len(table))
    for place in range(2 * context + 1):
        centre = table.shifted(rows, context - place)
        spread[:, place] = np.where(centre == PADDING, 0, values[centre])
    return np.asarray(table.features.T @ spread, dtype=float)


def _squared(table: UnitTable) -> UnitTable:
    return UnitTable(table.features**2, table.sizes)


def _fit_linear(
    classifier: str, lesson: WeightedUnits, recipe: PublishedRecipe, progress: Progress
) -> Arrays:
    table, signs = lesson.table, np.where(lesson.labels, 1.0, -1.0)
    shape = (table.features.shape[1], 2 * recipe.context + 1)
    # In step with a window's squared length, so that one setting suits every representation.
    penalty = recipe.penalty * (table.features**2).sum() / len(table) * np.sqrt(shape[1])
    steps = iter(range(_MOST_ITERATIONS))

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        weights = flat[1:]
        margins = signs * (_apply(table, weights.reshape(shape)) + flat[0])
        if classifier == "svm":
            short = np.maximum(1 - margins, 0)
            losses, slopes = short**2 / 4, -short / 2
        else:
            losses, slopes = np.logaddexp(0, -margins), -expit(-margins)
        slopes = slopes * signs * lesson.weights
        gradient = _totals(table, slopes, recipe.context).ravel() + penalty * weights
        value = losses @ lesson.weights + penalty * (weights @ weights) / 2
        return value, np.concatenate([[slopes.sum()], gradient])

    found = optimize.minimize(
        loss,
        np.zeros(1 + shape[0] * shape[1]),
        jac=True,
        method="L-BFGS-B",
        callback=lambda _: progress(next(steps, _MOST_ITERATIONS) / _MOST_ITERATIONS),
        options={"maxiter": _MOST_ITERATIONS, "maxcor": 5, "ftol": 1e-6},
    ).x
    return {"weights": found[1:].reshape(shape).astype(np.float32), "bias": found[:1]}


def _fit_bayes(lesson: WeightedUnits, context: int) -> Arrays:
    """Multinomial over TF-IDF weights, and Gaussian over vectors."""
    table = lesson.table
    sides = [lesson.weights * ~lesson.labels, lesson.weights * lesson.labels]
    masses = np.array([side.sum() + _SMOOTHING for side in sides])
    sums = np.array([_totals(table, side, context) for side in sides])
    bias = np.diff(np.log(masses))
    if sparse.issparse(table.features):
        # Simple features can be negative, and then count only where they lean the other way.
        counts = np.maximum(sums, 0) + _SMOOTHING * masses[:, None, None] / masses.mean()
        logs = np.log(counts / counts.sum(axis=(1, 2), keepdims=True))
        fitted = {"weights": logs[1] - logs[0], "bias": bias}
    else:
        means = sums / masses[:, None, None]
        squares = np.array([_totals(_squared(table), side, context) for side in sides])
        variances = squares / masses[:, None, None] - means**2 + _SMOOTHING
        constants = -(means**2 / variances + np.log(variances)).sum(axis=(1, 2)) / 2
        fitted = {
            "weights": np.diff(means / variances, axis=0)[0],
            "squares": np.diff(-0.5 / variances, axis=0)[0],
            "bias": bias + np.diff(constants),
        }
    # Its log-odds run to thousands, where every probability rounds to 0 or 1 and order is lost.
    temperature = max(1, _margins(fitted, table).std() / 2)
    return {name: (values / temperature).astype(np.float32) for name, values in fitted.items()}


def _fit_tree(lesson: WeightedUnits, recipe: PublishedRecipe, seed: int) -> Arrays:
    """A tree needs its columns in memory, so it gets those that go most with the label."""
    from sklearn.tree import DecisionTreeClassifier

    table, weights, rows = lesson.table, lesson.weights, lesson.rows
    centred = weights * (lesson.labels - np.average(lesson.labels, weights=weights))
    size = np.sqrt(_totals(_squared(table), weights, recipe.context) + 1e-9)
    bond = np.abs(_totals(table, centred, recipe.context)) / size
    feature, place = np.unravel_index(np.argsort(-bond, axis=None)[:_TREE_COLUMNS], bond.shape)
    offset = place - recipe.context
    model = DecisionTreeClassifier(
        max_depth=recipe.depth, min_weight_fraction_leaf=_SMALLEST_LEAF, random_state=seed
    )
    model.fit(_gather(table, feature, offset)[rows], lesson.labels[rows], weights[rows])
    tree = model.tree_
    return {
        "feature": feature,
        "offset": offset,
        "column": np.maximum(tree.feature, 0),
        "cut": tree.threshold,
        "left": tree.children_left,
        "right": tree.children_right,
        "chance": tree.value[:, 0] @ model.classes_.astype(float),
    }


def _gather(table: UnitTable, features: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    columns = table.features[:, features]
    columns = columns.toarray() if sparse.issparse(columns) else columns
    for offset in np.unique(offsets):
        source, some = table.shifted(np.arange(len(table)), offset), offsets == offset
        columns[:, some] = columns[:, some][source] * (source != PADDING)[:, None]
    return columns


def _walk_tree(tree: Arrays, table: UnitTable) -> np.ndarray:
    columns = _gather(table, tree["feature"], tree["offset"])
    node = np.zeros(len(table), int)
    # No path is longer than the tree has nodes.
    for _ in tree["left"]:
        rows = np.flatnonzero(tree["left"][node] >= 0)
        if not len(rows):
            break
        at = node[rows]
        goes_left = columns[rows, tree["column"][at]] <= tree["cut"][at]
        node[rows] = np.where(goes_left, tree["left"][at], tree["right"][at])
    return tree["chance"][node]
