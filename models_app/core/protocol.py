"""What every model can do, whatever its task and recipe: fit, predict, save and load."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, Generic, Self, TypeVar

from models_app.core.cards import Card
from models_app.core.model_files import new_model_folder
from models_app.progress import Progress, silent

Input = TypeVar("Input")
Output = TypeVar("Output")


class Model(ABC, Generic[Input, Output]):
    """A model never changes: training gives a new one, and predicting leaves it as it was."""

    card: Card

    @classmethod
    @abstractmethod
    def fit(
        cls,
        data: Iterable[Any],
        /,
        *,
        recipe: str = ...,
        seed: int = 0,
        progress: Progress = silent,
        checkpoints: Path | None = None,
    ) -> Self:
        """Train a new model. A run that was cut off goes on if given the same `checkpoints`."""

    @abstractmethod
    def predict(self, inputs: Sequence[Input], /, progress: Progress = silent) -> list[Output]:
        """One output for each input, in the same order."""

    def save(self, folder: Path) -> None:
        """The folder must be new or empty. It appears whole or not at all."""
        with new_model_folder(folder) as unfinished:
            self.card.write(unfinished)
            self._write_weights(unfinished)

    @classmethod
    @abstractmethod
    def load(cls, folder: Path) -> Self:
        """Raises a `Problem` that names any file that is missing or damaged."""

    @abstractmethod
    def _write_weights(self, folder: Path) -> None:
        """Write all that `load` needs, apart from the card."""
