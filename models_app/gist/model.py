"""The gist model, whatever its recipe: fit, predict, save and load."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from time import perf_counter
from typing import Self

import numpy as np

from models_app.core.cards import STARTERS, read_card_as
from models_app.core.protocol import Model
from models_app.core.recipes import settings_of
from models_app.gist.card import KIND, GistCard
from models_app.gist.evaluation import card_scores
from models_app.gist.examples import Example
from models_app.gist.features.documents import (
    LabelledDocument,
    ParsedDocument,
    documents_of,
    fingerprint_of,
    has_both_classes,
)
from models_app.gist.fitting import HeldOutOpinions, StageTrainer
from models_app.gist.prediction import Prediction
from models_app.gist.recipes import FAST, AnyRecipe, FastRecipe, recipe_named
from models_app.gist.scorers.ensemble_stage import EnsembleStage
from models_app.gist.scorers.holdings.stage import HoldingsStage
from models_app.gist.scorers.stage_files import read_stages, write_stages
from models_app.gist.scorers.stages import Opinion, Stage, run_stages
from models_app.gist.scorers.triage import HELD_BACK_BELOW, held_back
from models_app.problems import Problem, gettext_noop
from models_app.progress import Progress, part, silent
from models_app.spans import Span


@dataclass(frozen=True, eq=False)
class GistModel(Model[str, Prediction]):
    card: GistCard
    stages: tuple[Stage, ...]
    threshold: float

    @classmethod
    def fit(
        cls,
        examples: Iterable[Example],
        *,
        recipe: AnyRecipe | str = FAST,
        dev: Iterable[Example] = (),
        base: "GistModel | None" = None,
        seed: int = 0,
        progress: Progress = silent,
        checkpoints: Path | None = None,
    ) -> Self:
        """Learn from the examples, on top of `base` if there is one.

        The card's scores come from `dev`, which tunes but never trains, or else from examples
        that are held out for a while. Of two examples with one text, the later counts. The same
        call with the same `checkpoints` folder goes on from where it was cut off.
        """
        began = perf_counter()
        settings = recipe_named(recipe) if isinstance(recipe, str) else recipe
        held_out = _read(list(dev), part(progress, 0, 0.01))
        everything = _read(list(examples), part(progress, 0.01, 0.04))
        data = [judgment for digest, judgment in everything.items() if digest not in held_out]
        if not base and not has_both_classes(data):
            raise Problem(
                gettext_noop(
                    "There is too little to learn from. Training needs sentences that are gist "
                    "and sentences that are not, in judgments outside the development set."
                )
            )
        seen = set(base.card.documents if base else ())
        stages, trial = StageTrainer(settings, base.stages if base else (), seed, checkpoints).run(
            data,
            [judgment for judgment in data if judgment.digest not in seen],
            [judgment for digest, judgment in held_out.items() if digest not in seen],
            part(progress, 0.04, 0.97),
        )
        threshold = base.threshold if base else _threshold(settings, stages[-1])
        trial = replace(trial, opinions=_as_proposed(trial.data, trial.opinions))
        scores, curve = _measure(trial, threshold, base, part(progress, 0.97, 1))
        categories = {judgment.category for judgment in data}
        gists = {judgment.digest: np.flatnonzero(judgment.labels).tolist() for judgment in data}
        card = GistCard(
            recipe=settings.name,
            seed=seed,
            fingerprint=fingerprint_of(data),
            scores=scores,
            settings=settings_of(settings),
            documents=sorted(seen.union(gists)),
            judgments=len(data),
            categories=sorted(categories.union(base.card.categories if base else ())),
            base=base.card.fingerprint if base else None,
            members=_members(stages, data, base),
            measured_by=trial.method if scores else None,
            measured_on=len(trial.data) if scores else 0,
            curve=curve,
            recall_threshold=_recall_threshold(stages, curve, threshold),
            seconds=round(perf_counter() - began, 1),
            trained_on=gists if base else None,
            accuracy=card_scores.accuracy_by_category(trial.data, trial.opinions, threshold),
        )
        progress(1.0)
        return cls(card, stages, threshold)

    @property
    def triages(self) -> bool:
        """Whether it holds back on routine judgments and on quotations of earlier cases."""
        return isinstance(self.stages[0], HoldingsStage)

    def predict(
        self,
        texts: Iterable[str],
        progress: Progress = silent,
        *,
        quoted: Sequence[Sequence[Span]] | None = None,
    ) -> list[Prediction]:
        """`quoted` has, for each text, the spans of it that later judgments quote."""
        documents = [ParsedDocument.read(text) for text in texts]
        readable = [document for document in documents if document]
        opinions = iter(run_stages(self.stages, readable, progress) if readable else ())
        progress(1.0)
        return [
            Prediction.of(document, next(opinions), self.threshold, spans)
            if document
            else Prediction([], [], self.threshold)
            for document, spans in zip(documents, quoted or [()] * len(documents), strict=True)
        ]

    def _write_weights(self, folder: Path) -> None:
        write_stages(folder, self.stages, self.threshold)

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(read_card_as(GistCard, folder, KIND), *read_stages(folder))


@cache
def starter() -> GistModel:
    return GistModel.load(STARTERS / KIND)


def _read(examples: Sequence[Example], progress: Progress) -> dict[str, LabelledDocument]:
    """By digest and in its order, so that the order of the examples changes nothing."""
    by_digest = {}
    for done, example in enumerate(examples):
        progress(done / len(examples))
        if judgment := LabelledDocument.read(example):
            by_digest[judgment.digest] = judgment
    return dict(sorted(by_digest.items()))


def _threshold(recipe: AnyRecipe, top: Stage) -> float:
    if isinstance(recipe, FastRecipe):
        return recipe.threshold
    assert isinstance(top, EnsembleStage)
    # The ensemble's own cut, moved with its scores, so that calibration changes no proposal.
    return top.calibration.probability(top.ensemble.threshold)


def _recall_threshold(stages: Sequence[Stage], curve: list[list[float]], threshold: float) -> float:
    """Never so low that it proposes what the model holds back."""
    lowest = HELD_BACK_BELOW if isinstance(stages[0], HoldingsStage) else 0
    return max(card_scores.recall_threshold(curve, threshold), lowest)


def _members(
    stages: Sequence[Stage], data: Sequence[LabelledDocument], base: GistModel | None
) -> int:
    if data:
        return len(run_stages(stages, [data[0].document])[0].votes)
    return base.card.members if base else 0


def _as_proposed(data: Sequence[LabelledDocument], opinions: Sequence[Opinion]) -> list[Opinion]:
    return list(map(held_back, documents_of(data), opinions))


def _measure(
    trial: HeldOutOpinions, threshold: float, base: GistModel | None, progress: Progress
) -> tuple[dict[str, float], list[list[float]]]:
    """The card's scores and its curve. With nothing to measure on, the base's curve is kept."""
    scores: dict[str, float] = {}
    curve = base.card.curve if base else []
    # With no gist among the judgments measured, recall and F1 are undefined.
    if any(judgment.labels.any() for judgment in trial.data):
        scores = card_scores.measure_opinions(trial.data, trial.opinions, threshold)
        curve = card_scores.precision_recall_curve(trial.data, trial.opinions, threshold)
        if base:
            before = run_stages(base.stages, documents_of(trial.data), progress)
            before = _as_proposed(trial.data, before)
            scores["base_f1"] = card_scores.measure_opinions(trial.data, before, threshold)["f1"]
    return scores, curve
