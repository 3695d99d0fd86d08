"""Trains the stages that a recipe calls for, and tries them on judgments that they did not see."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from models_app.core.folds import shuffled_folds
from models_app.gist.features.documents import LabelledDocument, documents_of, has_both_classes
from models_app.gist.recipes import FAST, AnyRecipe, FastRecipe, StarterRecipe
from models_app.gist.scorers.blend_weights import blend_weights_by_category
from models_app.gist.scorers.calibration import Calibration, log_loss
from models_app.gist.scorers.ensemble_stage import EnsembleStage
from models_app.gist.scorers.ensembles import train_ensemble
from models_app.gist.scorers.fast import train_layer
from models_app.gist.scorers.holdings.training import train_holdings_stage
from models_app.gist.scorers.stages import Opinion, Stage, run_stages
from models_app.progress import Progress, part

# With fewer new judgments than this, none is held out.
FEWEST_JUDGMENTS = 10
_FOLDS = 3
# Once this many are held out, further folds are not worth their time.
_PLENTY = 100
# An ensemble gets half of the share that it seems to deserve, when this many judgments say so.
_HALF_CONVINCING = 10


@dataclass(frozen=True)
class HeldOutOpinions:
    """Judgments that a model did not learn from, and what it made of them."""

    method: str | None = None
    data: Sequence[LabelledDocument] = ()
    opinions: Sequence[Opinion] = ()


@dataclass(frozen=True)
class StageTrainer:
    recipe: AnyRecipe
    base: tuple[Stage, ...]
    seed: int
    checkpoints: Path | None

    def run(
        self,
        data: Sequence[LabelledDocument],
        fresh: Sequence[LabelledDocument],
        dev: Sequence[LabelledDocument],
        progress: Progress,
    ) -> tuple[tuple[Stage, ...], HeldOutOpinions]:
        """`fresh` is the part of `data` that the base never saw, which alone may be held out."""
        if data and not isinstance(self.recipe, FastRecipe):
            return self._ensemble(data, fresh, dev, progress)
        folds = [] if dev else self._folds(data, fresh)
        folds = folds[: -(-_PLENTY * _FOLDS // max(len(fresh), 1))]
        step = 1 / (len(folds) + 1)
        stages = self._layered(data, part(progress, 0, step))
        if dev:
            return stages, HeldOutOpinions("dev", dev, run_stages(stages, documents_of(dev)))
        measured, opinions = [], []
        for done, (rest, held_out) in enumerate(folds, start=1):
            trained = self._layered(rest, part(progress, done * step, (done + 1) * step))
            opinions += run_stages(trained, documents_of(held_out))
            measured += held_out
        return stages, HeldOutOpinions("cross-validation", measured, opinions)

    def _folds(
        self, data: Sequence[LabelledDocument], fresh: Sequence[LabelledDocument]
    ) -> list[tuple[list[LabelledDocument], list[LabelledDocument]]]:
        """Ways to split the data into what trains and what is held out."""
        if len(fresh) < FEWEST_JUDGMENTS:
            return []
        folds = []
        for _, places in shuffled_folds(len(fresh), _FOLDS, self.seed).split():
            held_out = [fresh[at] for at in places]
            apart = set(held_out)
            folds.append(([judgment for judgment in data if judgment not in apart], held_out))
        return [fold for fold in folds if self.base or has_both_classes(fold[0])]

    def _layered(self, data: Sequence[LabelledDocument], progress: Progress) -> tuple[Stage, ...]:
        if not data:
            return self.base
        if isinstance(self.recipe, StarterRecipe) and not self.base:
            return (train_holdings_stage(data, self.recipe, self.seed, progress),)
        recipe = self.recipe if isinstance(self.recipe, FastRecipe) else FAST
        return (*self.base, train_layer(data, self.base, recipe, self.seed, progress))

    def _ensemble(
        self,
        data: Sequence[LabelledDocument],
        fresh: Sequence[LabelledDocument],
        dev: Sequence[LabelledDocument],
        progress: Progress,
    ) -> tuple[tuple[Stage, ...], HeldOutOpinions]:
        """Ensembles are slow, so one split stands in for cross-validation."""
        folds = [] if dev else self._folds(data, fresh)
        rest, held_out = folds[0] if folds else (data, dev)
        middle = 0.4 if folds else 0.95
        below, blend = self._blended(rest, dev, part(progress, 0, middle))
        trial, deserved = HeldOutOpinions(), 0.0
        if held_out:
            documents = documents_of(held_out)
            own = blend.ensemble.score(documents, part(progress, middle, middle + 0.05))
            lower = run_stages(below, documents)
            if has_both_classes(held_out):
                calibration = Calibration.fit(held_out, [opinion.log_odds for opinion in own])
                blend = replace(blend, calibration=calibration)
                deserved = _deserved_share(held_out, blend.mix(documents, own, None), lower)
            blend = replace(blend, blend_weights=self._blend_weights(rest, deserved))
            trial = HeldOutOpinions(
                "dev" if dev else "hold-out", held_out, blend.mix(documents, own, lower)
            )
        if folds:
            below, whole = self._blended(data, (), part(progress, middle + 0.05, 1))
            blend = replace(whole, calibration=blend.calibration)
        return (*below, replace(blend, blend_weights=self._blend_weights(data, deserved))), trial

    def _blended(
        self, data: Sequence[LabelledDocument], dev: Sequence[LabelledDocument], progress: Progress
    ) -> tuple[tuple[Stage, ...], EnsembleStage]:
        """Over a base, the quick correction comes first: it learns from far fewer labels."""
        below = self._layered(data, part(progress, 0, 0.1)) if self.base else ()
        assert not isinstance(self.recipe, FastRecipe)
        ensemble = train_ensemble(
            self.recipe, data, dev, self.seed, part(progress, 0.1, 1), self.checkpoints
        )
        return below, EnsembleStage(ensemble, {} if below else dict(_categories(data)))

    def _blend_weights(self, data: Sequence[LabelledDocument], most: float) -> dict[str, float]:
        return blend_weights_by_category(_categories(data), self.base, most)


def _categories(data: Sequence[LabelledDocument]) -> Counter[str]:
    return Counter(judgment.document.category for judgment in data)


def _deserved_share(
    data: Sequence[LabelledDocument], own: Sequence[Opinion], below: Sequence[Opinion]
) -> float:
    """The ensemble's share of the mixture that fits best, less when the evidence is thin."""
    if not below:
        return 1.0
    new, old = (np.concatenate([opinion.log_odds for opinion in side]) for side in (own, below))
    shares = [step / 20 for step in range(21)]
    best = min(shares, key=lambda share: log_loss(data, share * new + (1 - share) * old))
    return best * len(data) / (len(data) + _HALF_CONVINCING)
