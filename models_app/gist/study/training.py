"""Trains an ensemble: decides what each member sees, then joins them and sets the threshold."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from models_app.core.folds import shuffled_folds
from models_app.digests import exact_digest
from models_app.gist.study.ensemble import VotingEnsemble, log_odds
from models_app.gist.study.labels import LabelledUnits
from models_app.gist.study.members import EnsembleMember
from models_app.gist.study.representation import Representation
from models_app.gist.study.settings import CLASSICAL, PublishedRecipe
from models_app.gist.study.table import UnitTable, WeightedUnits
from models_app.gist.study.thresholds import best_threshold
from models_app.neural.pretrained import identity
from models_app.progress import Progress, part, silent

# With fewer judgments than this, whatever is chosen on them is chosen by chance.
FEWEST_TO_CHOOSE_ON = 5
# The study's 7 to 1, between training and development.
_FOLDS = 8


def train_ensemble(
    recipe: PublishedRecipe,
    data: Sequence[LabelledUnits],
    dev: Sequence[LabelledUnits],
    seed: int,
    progress: Progress,
    checkpoints: Path | None,
) -> VotingEnsemble:
    dev = dev if can_choose_on(dev) else []
    representation, table = Representation.fit(
        recipe, [judgment.units for judgment in data], part(progress, 0, 0.35)
    )
    lesson, dev_lesson = _weighted_units(table, data, recipe.length_power), None
    if dev:
        units = [judgment.units for judgment in dev]
        dev_lesson = _weighted_units(representation.table(units, part(progress, 0.35, 0.4)), dev, 1)
    folder = checkpoints and checkpoints / _run_name(recipe, [*data, *dev], len(dev), seed)
    classifiers, members = recipe.member_classifiers, []
    for index, classifier in enumerate(classifiers):
        chance = np.random.default_rng([seed % 2**32, index])
        wants_watching = not dev and classifier not in CLASSICAL
        held = _held_out(lesson, recipe, index, wants_watching, seed)
        taught = lesson.reweighted(~held)
        if recipe.ensemble == "bagging":
            taught = _resampled(taught, chance)
        watched = dev_lesson or (lesson.reweighted(held) if held.any() else None)
        report = part(
            part(progress, 0.4, 0.98), index / len(classifiers), (index + 1) / len(classifiers)
        )
        checkpoint = folder and folder / f"member-{index}.safetensors"
        own_seed = int(chance.integers(2**31))
        members.append(
            EnsembleMember.train(classifier, taught, watched, recipe, own_seed, report, checkpoint)
        )
    ensemble = VotingEnsemble(recipe, representation, members, (), recipe.threshold)
    if recipe.ensemble == "stacking" and held.any():
        ensemble = replace(ensemble, stack=_stack(ensemble, lesson.reweighted(held)))
    if dev_lesson:
        votes = ensemble.votes(dev_lesson.table, part(progress, 0.98, 1))
        scores = dev_lesson.table.by_judgment(ensemble.combine(votes))
        pooled = [one.units.by_sentence(some) for one, some in zip(dev, scores, strict=True)]
        ensemble = replace(
            ensemble, threshold=best_threshold(*scores_labels_and_weights(pooled, dev))
        )
    return ensemble


def can_choose_on(dev: Sequence[LabelledUnits]) -> bool:
    return sum(bool(judgment.labels.any()) for judgment in dev) >= FEWEST_TO_CHOOSE_ON


def scores_labels_and_weights(
    scores: Sequence[np.ndarray], dev: Sequence[LabelledUnits]
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For every unit: its sentence's score, its label, and its length if it is settled."""
    return (
        np.concatenate([some[one.units.sentence] for some, one in zip(scores, dev, strict=True)]),
        np.concatenate([one.labels for one in dev]),
        np.concatenate([one.units.lengths * one.settled for one in dev]),
    )


def _weighted_units(
    table: UnitTable, data: Sequence[LabelledUnits], length_power: float
) -> WeightedUnits:
    weights = np.concatenate([one.units.lengths**length_power * one.settled for one in data])
    labels = np.concatenate([one.labels for one in data])
    return WeightedUnits(table, labels, weights / weights[weights > 0].mean())


def _held_out(
    lesson: WeightedUnits, recipe: PublishedRecipe, member: int, wants_watching: bool, seed: int
) -> np.ndarray:
    """The units that a member does not train on.

    Stacking needs judgments that no member saw. Otherwise each member stops early on a fold of
    its own, and every judgment trains some of them.
    """
    count, stacking = len(lesson.table.sizes), recipe.ensemble == "stacking"
    folds = shuffled_folds(count, _FOLDS, seed).test_fold
    held = folds[lesson.table.judgment] == (0 if stacking else member % _FOLDS)
    telling = all(
        len(set(lesson.labels[side & (lesson.weights > 0)])) == 2 for side in (held, ~held)
    )
    return held & (
        telling and (stacking or wants_watching) and count >= _FOLDS * FEWEST_TO_CHOOSE_ON
    )


def _resampled(lesson: WeightedUnits, chance: np.random.Generator) -> WeightedUnits:
    """As many units again, drawn with replacement. Each class keeps its share, however rare."""
    counts = np.zeros(len(lesson.table))
    for label in (False, True):
        rows = lesson.rows[lesson.labels[lesson.rows] == label]
        np.add.at(counts, chance.choice(rows, len(rows)), 1)
    return lesson.reweighted(counts)


def _stack(ensemble: VotingEnsemble, held: WeightedUnits) -> list[float]:
    from sklearn.linear_model import LogisticRegression

    rows = held.rows
    odds = log_odds(ensemble.votes(held.table, silent)).T[rows]
    # Members are much alike, and a weak penalty would play them off against each other.
    model = LogisticRegression(C=0.05).fit(odds, held.labels[rows], held.weights[rows])
    return [*model.coef_[0].tolist(), float(model.intercept_[0])]


def _run_name(recipe: PublishedRecipe, data: Sequence[LabelledUnits], dev: int, seed: int) -> str:
    """Checkpoints are taken up only by a run with the same recipe, seed and data."""
    dictionary = Path(recipe.dictionary)
    edited = dictionary.stat().st_mtime_ns if dictionary.is_file() else 0
    run = (recipe, seed, dev, identity(recipe.encoder), identity(recipe.segmenter), edited)
    judgments = [
        exact_digest(repr((one.units.wordings, one.labels.tobytes(), one.settled.tobytes())))
        for one in data
    ]
    return exact_digest(repr((run, judgments)))
