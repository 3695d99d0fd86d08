"""Learns labels at a cost that does not grow with their number.

The recent labels are fitted anew each time, and cross-validated. Earlier ones are absorbed: they
are fitted once, into the prior that the recent ones start from.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic, TypeVar
from zlib import crc32

import numpy as np

from models_app.core.protocol import Model
from models_app.progress import Progress, silent
from models_app.updates.correction import Correction, CorrectionFitter
from models_app.updates.evidence import Marks
from models_app.updates.features import ItemFeatures, LabelledFeatures

FOLDS = 4
# What a bolder correction must gain in log-likelihood, since a few labels can favour it by chance.
# It grows with the units of an item, which stand or fall together.
_BOLDNESS_COST = 1.0

SomeModel = TypeVar("SomeModel", bound=Model[Any, Any])


@dataclass(frozen=True)
class UpdateState:
    """What one update hands to the next."""

    absorbed: Correction = field(default_factory=Correction)
    # The factor on the prior's variance that cross-validation last chose.
    flexibility: float = 1.0
    # By category, what is added to the log-odds so that the model's one cut suits it.
    shifts: Mapping[str, float] = field(default_factory=dict)


@dataclass(frozen=True)
class FittedUpdate:
    correction: Correction
    state: UpdateState
    # By each recent label's name, how a correction that was fitted without it did.
    marks: dict[str, Marks]


class Updater(ABC, Generic[SomeModel]):
    """What a kind of model fills in to have quick updates."""

    # Names the meaning of the features' columns.
    features_version: str
    # The most cautious first.
    flexibilities: tuple[float, ...]
    # A feature must be in this many items to get a weight.
    fewest_items: int
    # With more recent labels than this, the earliest are absorbed, so many at a time.
    most_recent: int
    absorbed_at_once: int
    # Whether a fully trained model, as a base, keeps what labels taught it.
    base_keeps_labels: bool

    @abstractmethod
    def without_correction(self, model: SomeModel) -> SomeModel:
        """The base of a model that `corrected` gave."""

    @abstractmethod
    def features(
        self, base: SomeModel, inputs: Sequence[Any], progress: Progress = silent
    ) -> list[ItemFeatures | None]:
        """None for an input that has nothing to label."""

    @abstractmethod
    def marks(self, base: SomeModel, labelled: LabelledFeatures, log_odds: np.ndarray) -> Marks: ...

    @abstractmethod
    def corrected(
        self, base: SomeModel, correction: Correction, shifts: Mapping[str, float]
    ) -> SomeModel:
        """With the base's card."""

    def as_base(self, model: SomeModel, starter: SomeModel, is_foreign: bool) -> SomeModel:
        """Of a model that is no quick update. A foreign one learnt labels that are not here."""
        return model

    def best_shifts(
        self, base: SomeModel, labelled: Sequence[LabelledFeatures], unseen: Sequence[np.ndarray]
    ) -> dict[str, float]:
        return {}

    def count_to_absorb(self, recent: int) -> int:
        surplus = max(recent - self.most_recent, 0)
        return -(-surplus // self.absorbed_at_once) * self.absorbed_at_once

    def absorb(self, labelled: Sequence[LabelledFeatures], state: UpdateState) -> UpdateState:
        if not labelled:
            return state
        fitter = CorrectionFitter(labelled, state.absorbed, self.fewest_items)
        return replace(state, absorbed=fitter.fit(state.flexibility))

    def fit(
        self,
        base: SomeModel,
        recent: Sequence[LabelledFeatures],
        state: UpdateState,
        progress: Progress = silent,
    ) -> FittedUpdate:
        if not recent:
            return FittedUpdate(state.absorbed, state, {})
        fitter = CorrectionFitter(recent, state.absorbed, self.fewest_items)
        flexibility, unseen = self._cross_validate(fitter, recent, progress)
        shifts = {**state.shifts, **self.best_shifts(base, recent, unseen)}
        marks = {
            one.name: self.marks(base, one, odds + shifts.get(one.features.category, 0.0))
            for one, odds in zip(recent, unseen, strict=True)
        }
        state = UpdateState(state.absorbed, flexibility, shifts)
        return FittedUpdate(fitter.fit(flexibility), state, marks)

    def _cross_validate(
        self, fitter: CorrectionFitter, recent: Sequence[LabelledFeatures], progress: Progress
    ) -> tuple[float, list[np.ndarray]]:
        # A label keeps its fold, so that two versions' scores differ by what they learnt.
        folds = np.array([crc32(one.name.encode()) % FOLDS for one in recent])
        best, least = (self.flexibilities[0], [fitter.offsets]), np.inf
        for done, flexibility in enumerate(self.flexibilities):
            progress(done / len(self.flexibilities))
            unseen = fitter.out_of_fold(folds, flexibility)
            odds = np.concatenate(unseen)
            loss = fitter.weights @ (np.logaddexp(0, odds) - fitter.truth * odds)
            if loss > least - _BOLDNESS_COST * np.sqrt(len(odds) / len(recent)):
                break
            best, least = (flexibility, unseen), loss
        return best
