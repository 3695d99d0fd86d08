"""A model of its own for a court level or a case type, kept only where it does better."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import expit, logit

from models_app.gist.law.cases import read_case
from models_app.gist.study.ensemble import MemberVotes, VotingEnsemble
from models_app.gist.study.labels import LabelledUnits
from models_app.gist.study.thresholds import f1
from models_app.gist.study.training import can_choose_on, scores_labels_and_weights
from models_app.progress import Progress, part

Grouped = dict[str, list[LabelledUnits]]
Train = Callable[[Sequence[LabelledUnits], Sequence[LabelledUnits], Progress], VotingEnsemble]


@dataclass(frozen=True)
class SpecialistTrial:
    """A specialist against the general model, by F1 on its group's development judgments."""

    group: str
    judgments: int
    general: float
    specialist: float

    @property
    def won(self) -> bool:
        return self.specialist > self.general


def group_of(text: str, by: str) -> str:
    """From the text alone, as that is all there is when predicting. It may be empty."""
    if by == "none":
        return ""
    # Recipes, saved ones included, call a category "kind".
    return getattr(read_case(text), "category" if by == "kind" else by)


def train_specialists(
    general: VotingEnsemble, data: Grouped, dev: Grouped, train: Train, progress: Progress
) -> tuple[dict[str, VotingEnsemble], list[SpecialistTrial]]:
    """The specialists that won, by group, and every trial."""
    groups = eligible_groups(data, dev, general.recipe.specialist_judgments)
    kept, trials = {}, []
    for index, group in enumerate(groups):
        report = part(progress, index / len(groups), (index + 1) / len(groups))
        specialist = train(data[group], dev[group], part(report, 0, 0.9))
        trial = SpecialistTrial(
            group,
            len(data[group]),
            _f1(general, dev[group], part(report, 0.9, 0.95)),
            _f1(specialist, dev[group], part(report, 0.95, 1)),
        )
        trials.append(trial)
        if trial.won:
            kept[group] = specialist
    return kept, trials


def eligible_groups(data: Grouped, dev: Grouped, fewest: int) -> list[str]:
    """The groups with enough to train on and to judge by. A sole group has the general model."""
    return [
        group
        for group in sorted(data)
        if len(data) > 1 and len(data[group]) >= fewest and can_choose_on(dev.get(group, []))
    ]


def shift_to_threshold(opinion: MemberVotes, own: float, shared: float) -> MemberVotes:
    """Moves a specialist's probabilities so that its own threshold falls on the shared one."""

    def move(values: np.ndarray) -> np.ndarray:
        return values if own == shared else expit(logit(values) - logit(own) + logit(shared))

    return MemberVotes(move(opinion.votes), move(opinion.scores))


def _f1(model: VotingEnsemble, dev: Sequence[LabelledUnits], progress: Progress) -> float:
    opinions = model.opinions([judgment.units for judgment in dev], progress)
    scores, labels, weights = scores_labels_and_weights(
        [opinion.scores for opinion in opinions], dev
    )
    return round(f1(scores >= model.threshold, labels, weights), 4)
