"""How close proposed gists come to the true ones: F1 over clauses, with intervals, and ROUGE.

Clauses are cut here and not by `parse`, so that a fault in parsing cannot flatter a model.
"""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from types import SimpleNamespace
from typing import Any

import numpy as np
from rapidfuzz.distance import LCSseq

from models_app.spans import Span, merge

Spans = Sequence[Sequence[int]]
Tokenizer = Callable[[str], list[str]]

ROUGES = ("rouge1", "rouge2", "rougeL")
RESAMPLES = 2000
_CLAUSE = re.compile(r"[^，。；：！？︰]+[，。；：！？︰]*")
_LEAST_DICE = 0.6


@dataclass(frozen=True)
class Difference:
    """One system's F1 less another's, with its 95% interval."""

    value: float
    low: float
    high: float


def measure_spans(
    texts: Sequence[str],
    predicted_spans: Sequence[Spans],
    true_spans: Sequence[Spans],
    references: Sequence[str] | None = None,
) -> dict[str, float]:
    """Precision, recall, f1, f1_low, f1_high, rouge1, rouge2 and rougeL.

    `references` are the wordings that ROUGE compares with; where there is none, it takes the text
    of the true spans. To score against official gists, pass `official_spans` as the truth.
    """
    wanted = [
        reference or excerpt(text, spans)
        for text, spans, reference in zip(
            texts, true_spans, references or [""] * len(texts), strict=True
        )
    ]
    proposed = [excerpt(text, spans) for text, spans in zip(texts, predicted_spans, strict=True)]
    return pooled_scores(count_clauses(texts, predicted_spans, true_spans)) | rouge(
        proposed, wanted
    )


def f1_difference(
    texts: Sequence[str],
    first_spans: Sequence[Spans],
    second_spans: Sequence[Spans],
    true_spans: Sequence[Spans],
) -> Difference:
    """How far the first system's F1 is above the second's, on the same judgments."""
    return paired_difference(
        count_clauses(texts, first_spans, true_spans),
        count_clauses(texts, second_spans, true_spans),
    )


def official_spans(text: str, gist: str) -> list[Span]:
    """For each clause of the gist, the judgment's closest by character Dice, if it is close."""
    clauses = _clauses(text)
    candidates = [frozenset(characters(text[start:end])) for start, end in clauses]
    ties = []
    for start, end in _clauses(gist):
        wanted = frozenset(characters(gist[start:end]))
        dice = [2 * len(wanted & found) / (len(wanted) + len(found)) for found in candidates]
        if (best := max(dice, default=0)) >= _LEAST_DICE:
            ties.append([index for index, value in enumerate(dice) if value == best])
    # Stock phrases recur: of equals, take the one that reads on from the clause before.
    marks = [next((tie[0] for tie in ties if len(tie) == 1), 0)]
    for tie in ties:
        marks.append(min(tie, key=lambda index: abs(index - marks[-1] - 1)))
    return [clauses[index] for index in sorted(set(marks[1:]))]


def count_clauses(
    texts: Sequence[str], predicted_spans: Sequence[Spans], true_spans: Sequence[Spans]
) -> np.ndarray:
    """A row for each judgment: the clauses rightly proposed, proposed, and wanted."""
    rows = []
    for text, predicted, true in zip(texts, predicted_spans, true_spans, strict=True):
        clauses = _clauses(text)
        proposed = _covered(text, clauses, predicted)
        # A clause such as "㈠：" has no letter to cover, and can still be named as true.
        wanted = _covered(text, clauses, true) | ({(s[0], s[1]) for s in true} & set(clauses))
        rows.append((len(proposed & wanted), len(proposed), len(wanted)))
    return np.array(rows, dtype=np.int64).reshape(-1, 3)


def pooled_scores(counts: np.ndarray) -> dict[str, float]:
    """The scores of what `count_clauses` gives. A stack of them, one a seed, is averaged."""
    right, proposed, wanted = np.moveaxis(counts.sum(axis=-2), -1, 0)
    low, high = _interval(_resampled_f1(counts))
    return {
        "precision": float(np.mean(right / np.maximum(proposed, 1))),
        "recall": float(np.mean(right / np.maximum(wanted, 1))),
        "f1": _mean_f1(counts),
        "f1_low": low,
        "f1_high": high,
    }


def paired_difference(first: np.ndarray, second: np.ndarray) -> Difference:
    """Compare two counts of clauses, or stacks. Both are resampled by the same draws."""
    if first.shape[-2] != second.shape[-2]:
        raise ValueError("The counts are not of the same judgments.")
    low, high = _interval(_resampled_f1(first) - _resampled_f1(second))
    return Difference(_mean_f1(first) - _mean_f1(second), low, high)


def characters(text: str) -> list[str]:
    """Letters and digits. rouge-score's own tokenizer would drop all that are not ASCII."""
    return list(filter(str.isalnum, unicodedata.normalize("NFKC", text)))


def excerpt(text: str, spans: Spans) -> str:
    return "".join(text[start:end] for start, end in merge(text, spans))


def rouge(
    proposed: Sequence[str], references: Sequence[str], tokenize: Tokenizer = characters
) -> dict[str, float]:
    """The mean F-measure over the judgments. One whose reference is empty does not count."""
    rows = []
    for proposal, reference in zip(proposed, references, strict=True):
        if wanted := tokenize(reference):
            found = tokenize(proposal)
            grams = _gram_scorer().score(wanted, found)
            # The same figure as rouge-score's ROUGE-L, which fills its table in plain Python.
            common = 2 * LCSseq.similarity(wanted, found) / (len(wanted) + len(found))
            rows.append((grams["rouge1"].fmeasure, grams["rouge2"].fmeasure, common))
    return dict(zip(ROUGES, np.mean(rows or [(0.0, 0.0, 0.0)], axis=0).tolist(), strict=True))


@cache
def _gram_scorer() -> Any:
    # It imports NLTK, which scoring with a model has no need to wait for.
    from rouge_score.rouge_scorer import RougeScorer

    return RougeScorer(["rouge1", "rouge2"], tokenizer=SimpleNamespace(tokenize=list))


def _clauses(text: str) -> list[Span]:
    return [found.span() for found in _CLAUSE.finditer(text) if characters(found[0])]


def _covered(text: str, clauses: Sequence[Span], spans: Spans) -> set[Span]:
    """The clauses that have over half of their letters inside the spans."""
    inside = np.zeros(len(text), dtype=bool)
    for start, end in spans:
        inside[start:end] = True
    covered = set()
    for start, end in clauses:
        if inside[start:end].any():
            inked = [inside[at] for at in range(start, end) if text[at].isalnum()]
            if 2 * sum(inked) > len(inked):
                covered.add((start, end))
    return covered


def _f1(totals: np.ndarray) -> np.ndarray:
    return 2 * totals[..., 0] / np.maximum(totals[..., 1] + totals[..., 2], 1)


def _mean_f1(counts: np.ndarray) -> float:
    return float(np.mean(_f1(counts.sum(axis=-2))))


def _resampled_f1(counts: np.ndarray) -> np.ndarray:
    """Whole judgments are drawn, since the clauses of one stand or fall together."""
    judgments = counts.shape[-2]
    if not judgments:
        return np.zeros(1)
    evenly = np.full(judgments, 1 / judgments)
    draws = np.random.default_rng(0).multinomial(judgments, evenly, RESAMPLES)
    return _f1(draws @ counts.reshape(-1, judgments, 3)).mean(axis=0)


def _interval(values: np.ndarray) -> tuple[float, float]:
    low, high = np.quantile(values, [0.025, 0.975]).tolist()
    return low, high
