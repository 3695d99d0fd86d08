"""Counts patterns in all the sentences of a judgment at once, which is quicker than in each."""

import re
from collections.abc import Sequence

import numpy as np


def count_matches(wordings: Sequence[str], patterns: Sequence[re.Pattern[str]]) -> np.ndarray:
    """A row a pattern and a column a sentence. Each sentence is a line, for ^ and $."""
    joined = "\n".join(wordings)
    ends = np.cumsum([len(words) + 1 for words in wordings])
    starts = [[found.start() for found in pattern.finditer(joined)] for pattern in patterns]
    rows = np.repeat(np.arange(len(patterns)), [len(found) for found in starts])
    columns = np.searchsorted(ends, [start for found in starts for start in found], side="right")
    cells = np.bincount(rows * len(ends) + columns, minlength=len(patterns) * len(ends))
    return cells.reshape(len(patterns), len(ends))
