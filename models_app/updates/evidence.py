"""Scores of models on the same labels, and whether a new model has earned its place."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple, Self

import numpy as np

RESAMPLES = 2000
# Fewer labels are no evidence.
FEWEST_LABELS = 5
# So many blind labels decide alone. Fewer do if they show a clear difference.
PLENTY_BLIND = 50
FEWEST_NOT_PROPOSED = 20
# Scores are compared as they are shown.
DECIMALS = 3
# Each version was chosen for a good score on these very labels. Without this margin, one lucky
# score would keep out every later version, although those have learnt more.
MARGIN = 0.005


class Marks(NamedTuple):
    """How a model did on one label that it had not learnt. A score is all earned over possible."""

    earned: float
    possible: float
    # The mean squared error of its probabilities, which decides between equal scores.
    error: float


def accuracy_marks(chance: float, yes: bool) -> Marks:
    return Marks(float((chance >= 0.5) == yes), 1.0, round((chance - yes) ** 2, 6))


def f1_marks(chances: np.ndarray, threshold: float, truth: np.ndarray, sizes: np.ndarray) -> Marks:
    """Of one item's units. Give a size of 0 to those that are not to count."""
    proposed = chances >= threshold
    error = sizes @ (chances - truth) ** 2 / max(sizes.sum(), 1)
    possible = sizes @ proposed + sizes @ truth
    return Marks(float(2 * sizes @ (proposed & truth)), float(possible), round(float(error), 6))


@dataclass(frozen=True)
class ScoreDifference:
    """Two models' scores on the same labels, and the 95% interval of `new` less `old`."""

    count: int
    new: float
    old: float
    low: float
    high: float
    errs_more: bool

    @classmethod
    def between(cls, new: Sequence[Marks], old: Sequence[Marks]) -> Self:
        count, both = len(new), np.array([new, old])
        resampled = _score(_resamples(count) @ both)
        low, high = np.quantile(resampled[0] - resampled[1], [0.025, 0.975])
        totals = both.sum(axis=1)
        shown = [round(float(value), DECIMALS) + 0.0 for value in (*_score(totals), low, high)]
        after, before, low, high = shown
        return cls(count, after, before, low, high, bool(totals[0, 2] > totals[1, 2]))

    @property
    def change(self) -> float:
        return round(self.new - self.old, DECIMALS)

    @property
    def is_clear(self) -> bool:
        return self.low > 0 or self.high < 0


class JudgedLabel(NamedTuple):
    """How the new model, the one in use and the starter each did on one label."""

    new: Marks
    in_use: Marks
    starter: Marks
    blind: bool = False
    # Whether people saw the proposal of the version in use.
    proposed_by_in_use: bool = False


@dataclass(frozen=True)
class Evidence:
    against_in_use: ScoreDifference
    against_starter: ScoreDifference
    # The labels that `against_in_use` counts.
    counted: Literal["all", "blind", "not_proposed"] = "all"

    @classmethod
    def of(cls, labels: Sequence[JudgedLabel], of_base: Sequence[JudgedLabel] = ()) -> Self:
        """Assisted labels favour the model that proposed, so blind ones decide where they can.

        `of_base` are those that judged the base of a quick update. They count against the starter.
        """
        blind = [one for one in labels if one.blind]
        if len(blind) >= FEWEST_LABELS:
            evidence = cls(_against_in_use(blind), _against_starter(blind), "blind")
            if len(blind) >= min(PLENTY_BLIND, len(labels)) or evidence.against_in_use.is_clear:
                return evidence
        evidence = cls(_against_in_use(labels), _against_starter([*of_base, *labels]))
        # A run of approvals gives the version in use full marks, which no successor could match.
        others = [one for one in labels if not one.proposed_by_in_use]
        if evidence.is_worse_than_in_use and FEWEST_NOT_PROPOSED <= len(others) < len(labels):
            return cls(_against_in_use(others), evidence.against_starter, "not_proposed")
        return evidence

    @property
    def is_worse_than_in_use(self) -> bool:
        return self.against_in_use.change < -MARGIN

    @property
    def is_worse_than_starter(self) -> bool:
        """With no margin, so that a series of small losses cannot add up."""
        change = self.against_starter.change
        return change < 0 or (change == 0 and self.against_starter.errs_more)


def _against_in_use(labels: Sequence[JudgedLabel]) -> ScoreDifference:
    return ScoreDifference.between([one.new for one in labels], [one.in_use for one in labels])


def _against_starter(labels: Sequence[JudgedLabel]) -> ScoreDifference:
    return ScoreDifference.between([one.new for one in labels], [one.starter for one in labels])


def score_of(marks: Sequence[Marks]) -> float:
    return round(float(_score(np.sum(marks, axis=0))), DECIMALS)


@lru_cache(maxsize=1)
def _resamples(count: int) -> np.ndarray:
    """How often each label is drawn. A version is compared twice, mostly on the same labels."""
    return np.random.default_rng(0).multinomial(count, np.full(count, 1 / count), RESAMPLES)


def _score(totals: np.ndarray) -> np.ndarray:
    return np.asarray(totals[..., 0] / np.maximum(totals[..., 1], 1))
