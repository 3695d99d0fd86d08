"""The published method as a whole: a general ensemble, and any specialists beside it."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

import numpy as np

from models_app.gist.examples import Example
from models_app.gist.study import files
from models_app.gist.study.ensemble import MemberVotes, VotingEnsemble
from models_app.gist.study.labels import LabelledUnits
from models_app.gist.study.needs_gensim import require_gensim_for
from models_app.gist.study.settings import PublishedRecipe
from models_app.gist.study.specialists import (
    Grouped,
    SpecialistTrial,
    eligible_groups,
    group_of,
    shift_to_threshold,
    train_specialists,
)
from models_app.gist.study.training import train_ensemble
from models_app.gist.study.units import Units
from models_app.problems import Problem, gettext_noop
from models_app.progress import Progress, part, silent

_INDEX = "published.json"
_GENERAL = "ensemble"
# Scoring holds the vectors of this many judgments at a time.
_AT_ONCE = 256


@dataclass(frozen=True, eq=False)
class PublishedScorer:
    general: VotingEnsemble
    specialists: dict[str, VotingEnsemble]
    trials: Sequence[SpecialistTrial]

    @classmethod
    def train(
        cls,
        recipe: PublishedRecipe,
        examples: Sequence[Example],
        dev: Sequence[Example] = (),
        seed: int = 0,
        progress: Progress = silent,
        checkpoints: Path | None = None,
    ) -> Self:
        """`dev` stops the nets, sets the threshold and judges the specialists. It never trains."""
        require_gensim_for(recipe)
        data = _read(examples, recipe, recipe.labels, part(progress, 0, 0.02))
        # Whichever way the training labels are made, the spans are what is to be found.
        held_out = _read(dev, recipe, "spans", part(progress, 0.02, 0.03))
        if not data:
            raise Problem(gettext_noop("There is no settled sentence to learn from."))

        def train(
            taught: Sequence[LabelledUnits], watch: Sequence[LabelledUnits], report: Progress
        ) -> VotingEnsemble:
            return train_ensemble(recipe, taught, watch, seed, report, checkpoints)

        split = 0.5 if eligible_groups(data, held_out, recipe.specialist_judgments) else 1
        general = train(_together(data), _together(held_out), part(progress, 0.03, split))
        found = train_specialists(general, data, held_out, train, part(progress, split, 1))
        progress(1.0)
        return cls(general, *found)

    @property
    def recipe(self) -> PublishedRecipe:
        return self.general.recipe

    @property
    def threshold(self) -> float:
        return self.general.threshold

    def votes(self, texts: Sequence[str], progress: Progress = silent) -> list[np.ndarray]:
        """For each judgment, probabilities as members by sentences."""
        return [opinion.votes for opinion in self.opinions(texts, progress)]

    def scores(self, texts: Sequence[str], progress: Progress = silent) -> list[np.ndarray]:
        return [opinion.scores for opinion in self.opinions(texts, progress)]

    def opinions(self, texts: Sequence[str], progress: Progress = silent) -> list[MemberVotes]:
        """Votes and scores together, for the price of either."""
        queues: dict[VotingEnsemble, list[int]] = {}
        for index, text in enumerate(texts):
            group = group_of(text, self.recipe.specialists)
            queues.setdefault(self.specialists.get(group, self.general), []).append(index)
        found: dict[int, MemberVotes] = {}
        for model, queue in queues.items():
            for start in range(0, len(queue), _AT_ONCE):
                some = queue[start : start + _AT_ONCE]
                done = len(found)
                report = part(progress, done / len(texts), (done + len(some)) / len(texts))
                units = [Units.read(texts[index], self.recipe.units) for index in some]
                for index, opinion in zip(some, model.opinions(units, report), strict=True):
                    found[index] = shift_to_threshold(opinion, model.threshold, self.threshold)
        return [found[index] for index in range(len(texts))]

    def write(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        files.write_ensemble(folder, _GENERAL, self.general)
        for index, specialist in enumerate(self.specialists.values()):
            files.write_ensemble(folder, f"specialist-{index}", specialist)
        trials = [asdict(trial) for trial in self.trials]
        files.write_record(
            folder / _INDEX, {"specialists": list(self.specialists), "trials": trials}
        )

    @classmethod
    def read(cls, folder: Path) -> Self:
        with files.reading_record(folder / _INDEX) as record:
            specialists = {
                group: files.read_ensemble(folder, f"specialist-{index}")
                for index, group in enumerate(record["specialists"])
            }
            trials = [SpecialistTrial(**trial) for trial in record["trials"]]
            return cls(files.read_ensemble(folder, _GENERAL), specialists, trials)


def _read(
    examples: Sequence[Example], recipe: PublishedRecipe, labels: str, progress: Progress
) -> Grouped:
    grouped: Grouped = {}
    for done, example in enumerate(examples):
        progress(done / len(examples))
        judgment = LabelledUnits.read(example, recipe.units, labels)
        if judgment.settled.any():
            grouped.setdefault(group_of(example.text, recipe.specialists), []).append(judgment)
    return grouped


def _together(grouped: Grouped) -> list[LabelledUnits]:
    return [judgment for group in sorted(grouped) for judgment in grouped[group]]
