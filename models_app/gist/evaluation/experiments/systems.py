"""What an experiment compares: recipes to train, and models that are trained already."""

from dataclasses import dataclass
from pathlib import Path

from models_app.core.cards import STARTERS, read_card
from models_app.core.recipes import settings_of
from models_app.gist.card import KIND
from models_app.gist.evaluation.experiments.data import ExperimentData
from models_app.gist.model import GistModel
from models_app.gist.recipes import recipe_named
from models_app.neural.pretrained import identity
from models_app.progress import Progress


@dataclass(frozen=True)
class SavedModel:
    # A folder, or "starter".
    name: str

    @property
    def folder(self) -> Path:
        return STARTERS / KIND if self.name == "starter" else Path(self.name)

    def depends_on(self, data: ExperimentData, seed: int) -> list[object]:
        """All that a result follows from, beside the test set. A bad name is a Problem here."""
        return [read_card(self.folder, KIND).fingerprint, identity(str(self.folder))]

    def model(
        self, data: ExperimentData, seed: int, checkpoints: Path, progress: Progress
    ) -> GistModel:
        return GistModel.load(self.folder)


@dataclass(frozen=True)
class RecipeToTrain:
    # A recipe, with any changes to its settings.
    name: str
    # How many judgments train; None for all.
    size: int | None = None
    base: SavedModel | None = None

    def depends_on(self, data: ExperimentData, seed: int) -> list[object]:
        recipe = recipe_named(self.name)
        sets = [data.fingerprints["train"], data.fingerprints["dev"]]
        base = self.base and self.base.depends_on(data, seed)
        return [
            recipe.name,
            settings_of(recipe),
            len(data.sample(self.size, seed)),
            seed,
            sets,
            base,
        ]

    def model(
        self, data: ExperimentData, seed: int, checkpoints: Path, progress: Progress
    ) -> GistModel:
        return GistModel.fit(
            data.sample(self.size, seed),
            recipe=self.name,
            dev=data.dev.values(),
            base=GistModel.load(self.base.folder) if self.base else None,
            seed=seed,
            progress=progress,
            checkpoints=checkpoints,
        )


System = SavedModel | RecipeToTrain
