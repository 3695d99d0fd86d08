"""How urgent each pair is for a person to review. The lowest cost comes first."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

# Japanese puts the predicate last, so clauses that end alike tend to teach the same thing.
_ENDING = 3
# What each earlier pair with the same ending adds to a pair's distance from an even chance.
_REPETITION = 0.01


def uncertain_first(
    probabilities: Sequence[float], clauses: Sequence[tuple[str, str]]
) -> np.ndarray:
    costs = np.abs(np.subtract(probabilities, 0.5))
    seen: Counter[tuple[int, str]] = Counter()
    for at in np.argsort(costs, kind="stable"):
        endings = [(side, clause[-_ENDING:]) for side, clause in enumerate(clauses[at])]
        costs[at] += _REPETITION * sum(seen[ending] for ending in endings)
        seen.update(endings)
    return np.asarray(costs)


def confident_first(probabilities: Sequence[float]) -> np.ndarray:
    """The likeliest causes, which fill a database quickest."""
    return np.asarray(np.subtract(1, probabilities))
