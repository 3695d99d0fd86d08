"""The gist model's face, whatever the recipe: fit, predict, save, load."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from time import perf_counter
from typing import Any, Self

import numpy as np

from models_app.cards import STARTERS, Card, new_model_folder, read_card
from models_app.gist import scorer
from models_app.gist.blend import Blend
from models_app.gist.documents import (
    Document,
    Labelled,
    documents_of,
    fingerprint_of,
    shows_both_sides,
)
from models_app.gist.examples import Example
from models_app.gist.fitting import Fitting, Trial
from models_app.gist.prediction import Prediction
from models_app.gist.recipes import FAST, AnyRecipe, Recipe, recipe_named
from models_app.gist.stages import Stage, consult
from models_app.gist.storage import read_stages, write_stages
from models_app.overrides import settings_of
from models_app.problems import Problem, gettext_noop
from models_app.progress import Progress, part, silent

__all__ = ["KIND", "GistModel", "Prediction", "starter"]

KIND = "gist"


@dataclass(frozen=True, eq=False)
class GistModel:
    card: Card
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
        if not base and not shows_both_sides(data):
            raise Problem(
                gettext_noop(
                    "There is too little to learn from. Training needs sentences that are gist "
                    "and sentences that are not, in judgments outside the development set."
                )
            )
        inherited = base.card.details if base else {}
        seen = set(inherited.get("documents", ()))
        stages, trial = Fitting(settings, base.stages if base else (), seed, checkpoints).run(
            data,
            [judgment for judgment in data if judgment.digest not in seen],
            [judgment for digest, judgment in held_out.items() if digest not in seen],
            part(progress, 0.04, 0.97),
        )
        threshold = base.threshold if base else _threshold(settings, stages[-1])
        scores, findings = _findings(trial, threshold, base, part(progress, 0.97, 1))
        details = {
            "judgments": len(data),
            "kinds": sorted({*inherited.get("kinds", ()), *(judgment.kind for judgment in data)}),
            "base": base.card.fingerprint if base else None,
            "settings": settings_of(settings),
            "members": _members(stages, data, base),
            **findings,
            "seconds": round(perf_counter() - began, 1),
            "documents": sorted(seen | {judgment.digest for judgment in data}),
        }
        if base:
            details["trained_on"] = {
                judgment.digest: np.flatnonzero(judgment.labels).tolist() for judgment in data
            }
        progress(1.0)
        card = Card(KIND, settings.name, seed, fingerprint_of(data), scores, details)
        return cls(card, stages, threshold)

    def predict(self, texts: Iterable[str], progress: Progress = silent) -> list[Prediction]:
        documents = [Document.read(text) for text in texts]
        readable = [document for document in documents if document]
        opinions = iter(consult(self.stages, readable, progress) if readable else ())
        progress(1.0)
        return [
            Prediction.of(document, next(opinions), self.threshold)
            if document
            else Prediction([], [], self.threshold)
            for document in documents
        ]

    def save(self, folder: Path) -> None:
        with new_model_folder(folder) as draft:
            self.card.write(draft)
            write_stages(draft, self.stages, self.threshold)

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(read_card(folder, KIND), *read_stages(folder))


@cache
def starter() -> GistModel:
    return GistModel.load(STARTERS / KIND)


def _read(examples: Sequence[Example], progress: Progress) -> dict[str, Labelled]:
    """By digest and in its order, so that the order of the examples changes nothing."""
    by_digest = {}
    for done, example in enumerate(examples):
        progress(done / len(examples))
        if judgment := Labelled.read(example):
            by_digest[judgment.digest] = judgment
    return dict(sorted(by_digest.items()))


def _threshold(recipe: AnyRecipe, top: Stage) -> float:
    if isinstance(recipe, Recipe):
        return recipe.threshold
    assert isinstance(top, Blend)
    # The ensemble's own cut, moved with its scores, so that calibration changes no proposal.
    return top.calibration.probability(top.ensemble.threshold)


def _members(stages: Sequence[Stage], data: Sequence[Labelled], base: GistModel | None) -> int:
    if data:
        return len(consult(stages, [data[0].document])[0].votes)
    return int(base.card.details.get("members", 0)) if base else 0


def _findings(
    trial: Trial, threshold: float, base: GistModel | None, progress: Progress
) -> tuple[dict[str, float], dict[str, Any]]:
    """The card's scores, and the details that come of measuring."""
    scores: dict[str, float] = {}
    curve = base.card.details.get("curve", []) if base else []
    # With no gist among the judgments measured, recall and F1 are undefined.
    if any(judgment.labels.any() for judgment in trial.data):
        scores = scorer.scores(trial.data, trial.opinions, threshold)
        curve = scorer.curve(trial.data, trial.opinions, threshold)
        if base:
            before = consult(base.stages, documents_of(trial.data), progress)
            scores["base_f1"] = scorer.scores(trial.data, before, threshold)["f1"]
    return scores, {
        "measured_by": trial.method if scores else None,
        "measured_on": len(trial.data) if scores else 0,
        "curve": curve,
        "recall_threshold": scorer.recall_threshold(curve, threshold),
    }
