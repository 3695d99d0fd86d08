"""Quick updates of a causal model. The correction is linear, so it joins the model's weights."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from scipy import sparse
from scipy.special import expit

from models_app.causal.card import CausalCard
from models_app.causal.features.cues import PRIORS
from models_app.causal.features.matrices import (
    WORDING_SIZE,
    WORDING_VERSION,
    cue_matrix,
    wording_matrix,
)
from models_app.causal.model import CausalModel
from models_app.causal.pairs import Labelled, Pair
from models_app.causal.scorers.linear import LinearScorer
from models_app.core.cards import Card
from models_app.digests import exact_digest
from models_app.progress import Progress, part, silent
from models_app.updates.correction import Correction
from models_app.updates.evidence import Marks, accuracy_marks
from models_app.updates.features import ItemFeatures, LabelledFeatures
from models_app.updates.updater import Updater, UpdateState

# How far each weight may be expected to move. The first cue holds for every pair, and with the
# two slopes, on the base's cues and on its wording, it calibrates the base.
_CUE_SPREADS = np.array([0.4] + [0.25] * (len(PRIORS) - 1))
_SLOPE_SPREAD = 0.15
_WORDING_SPREAD = 1.0
_ONE_UNIT = sparse.csr_array(np.ones((1, 1), np.float32))


class CausalUpdater(Updater[CausalModel]):
    features_version = exact_digest(f"1 {WORDING_VERSION} {list(PRIORS)}")
    # People's own sense of cause is noisy, and wants caution. A strict guideline wants none.
    flexibilities = (0.3, 1.0, 4.0, 16.0, 64.0)
    fewest_items = 1
    most_recent = 400
    absorbed_at_once = 100
    base_keeps_labels = False

    def as_base(self, model: CausalModel, starter: CausalModel, is_foreign: bool) -> CausalModel:
        if is_foreign:
            model = replace(model, untaught=model.classifier.linear)
            return replace(model.retaught([], base=starter), card=model.card)
        return model.retaught([], base=starter)

    def without_correction(self, model: CausalModel) -> CausalModel:
        return replace(model, classifier=replace(model.classifier, linear=model.untaught))

    def features(
        self, base: CausalModel, inputs: Sequence[Pair], progress: Progress = silent
    ) -> list[ItemFeatures | None]:
        if not inputs:
            return []
        cues, wording, linear = cue_matrix(inputs), wording_matrix(inputs), base.classifier.linear
        votes = np.column_stack([cues @ linear.cues, wording @ linear.wording])
        groups = _SLOPE_SPREAD * votes, _CUE_SPREADS * cues, _WORDING_SPREAD * wording
        rows = sparse.hstack([sparse.csr_array(group) for group in groups], "csr", np.float32)
        odds = base.classifier.log_odds(inputs, progress)
        return [
            ItemFeatures(odds[at : at + 1], np.zeros((1, 2)), np.ones(1), rows[[at]], _ONE_UNIT)
            for at in range(len(inputs))
        ]

    def marks(self, base: CausalModel, labelled: LabelledFeatures, log_odds: np.ndarray) -> Marks:
        return accuracy_marks(float(expit(log_odds[0])), bool(labelled.truth[0]))

    def corrected(
        self, base: CausalModel, correction: Correction, shifts: Mapping[str, float]
    ) -> CausalModel:
        weights = np.zeros(2 + len(PRIORS) + WORDING_SIZE)
        weights[correction.columns] = correction.weights
        slopes, cues, wording = np.split(weights, [2, 2 + len(PRIORS)])
        slopes, before = 1 + _SLOPE_SPREAD * slopes, base.classifier.linear
        after = LinearScorer(
            slopes[0] * before.cues + _CUE_SPREADS * cues,
            (slopes[1] * before.wording + _WORDING_SPREAD * wording).astype(np.float32),
        )
        return replace(base, classifier=replace(base.classifier, linear=after), untaught=before)

    def taught(
        self,
        model: CausalModel,
        starter: CausalModel,
        labels: Mapping[str, Labelled],
        progress: Progress = silent,
    ) -> CausalModel:
        """The model's bootstrap, as quick updates would leave it after these labels, by name."""
        base = self.as_base(model, starter, is_foreign=False)
        found = self.features(base, [one.pair for one in labels.values()], part(progress, 0, 0.5))
        both = zip(labels.items(), found, strict=True)
        labelled = [labelled_pair(name, one, label.causal) for (name, label), one in both if one]
        state, count = UpdateState(), self.count_to_absorb(len(labelled))
        if count:
            state = self.fit(base, labelled[count:], state).state
        for start in range(0, count, self.absorbed_at_once):
            progress(0.5 + 0.4 * start / count)
            state = self.absorb(labelled[start : start + self.absorbed_at_once], state)
        fitted = self.fit(base, labelled[count:], state, part(progress, 0.9, 1))
        card = self.taught_card(base.card, len(labels), documents=sorted(labels))
        return self.corrected(replace(base, card=card), fitted.correction, {})

    def taught_card(self, card: Card, count: int, **changes: Any) -> CausalCard:
        """A model keeps its untaught weights only if its card has both of these fields."""
        assert isinstance(card, CausalCard)
        return replace(card, labelled=count, self_made=card.self_made or "none", **changes)


def labelled_pair(name: str, features: ItemFeatures, causal: bool) -> LabelledFeatures:
    return LabelledFeatures(name, features, np.array([causal]), np.array([True]))
