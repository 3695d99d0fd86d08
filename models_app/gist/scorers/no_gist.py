"""Holds back proposals on a judgment in which next to nothing reads like a gist.

Courts publish gists, but not which judgments have none. So the trees learn to find the best
passage of any judgment, however poor. The judgments that have a gist do show how much wording
like a gist's there is at the least, and one that falls short of that is taken for routine.
"""

from collections.abc import Sequence

import numpy as np

from models_app.gist.features.documents import LabelledDocument, ParsedDocument

# The lexicon's reading of a sentence counts from here up.
_LIKE_GIST = 0.3
# One judgment with a gist in a hundred falls short, which takes a hundred to tell.
_ONE_IN = 100
_STEEPNESS = 3.0


def least_evidence(data: Sequence[LabelledDocument], rows: Sequence[np.ndarray]) -> float:
    """`rows` are features by a featurizer that did not see these judgments."""
    found = [
        _evidence(judgment.document, features)
        for judgment, features in zip(data, rows, strict=True)
        if judgment.labels.any()
    ]
    return float(np.quantile(found, 1 / _ONE_IN)) if len(found) >= _ONE_IN else 0.0


def no_gist_penalty(document: ParsedDocument, rows: np.ndarray, least: float) -> float:
    """What to take off the log-odds of every sentence: nothing, for nearly all judgments."""
    return _STEEPNESS * max(least - _evidence(document, rows), 0)


def _evidence(document: ParsedDocument, rows: np.ndarray) -> float:
    return float(np.log1p(document.lengths @ np.maximum(rows[:, 0] - _LIKE_GIST, 0)))
