"""How a task's model learns, is judged, and proposes. Only jobs and predictions load this."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any

from annotate.models import Item, Project
from models_app.core.protocol import Model
from models_app.jobs.perform import Run
from models_app.models import ModelVersion
from models_app.problems import gettext_noop
from models_app.progress import Progress
from models_app.version_files import is_usable

# Scores are compared as they are shown.
DECIMALS = 3
UNCHANGED = gettext_noop("Nothing has changed since the last version, so no new one was made.")


@dataclass(frozen=True)
class TrainedModel:
    model: Model[Any, Any]
    labels: int
    # Of the data, if it is not the one on the model's card.
    fingerprint: str = ""
    # Anything more to store with the version.
    details: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class VersionComparison:
    # A note that says what was measured.
    finding: dict[str, Any]
    # None where it could not be judged.
    worse: bool | None = None


class Training(ABC):
    """A label's *name* is the digest by which a model's card lists what it learnt from."""

    model_class: type[Model[Any, Any]]
    # Two versions are compared on at least this many labels, and at most this many.
    fewest_to_compare = 20
    most_to_compare = 1000
    # The pretrained models that the task's own recipes load. Others need a site admin.
    known_pretrained: frozenset[str] = frozenset()

    @abstractmethod
    def label_names(self, project: Project, confirmed_before: datetime | None = None) -> set[str]:
        """Of the confirmed labels that may train. Evaluation items never may."""

    @abstractmethod
    def train(
        self, run: Run, project: Project, held_out: set[str], progress: Progress
    ) -> TrainedModel | None:
        """Learn all but the labels held out. Gives None, and tells the run why, if it cannot."""

    @abstractmethod
    def compare(
        self, project: Project, names: list[str], new: Path, old: Path, progress: Progress
    ) -> VersionComparison:
        """Score two saved models on the named labels, which neither learnt from."""

    @abstractmethod
    def score(self, items: list[Item], version: ModelVersion | None) -> dict[str, Any]:
        """On the settled items of a frozen set. With no version, of always the commoner answer."""

    @abstractmethod
    def refresh_proposals(self, run: Run, project: Project) -> Iterator[bool]:
        """Score unopened items with the version in use, and say of each whether it changed."""

    @abstractmethod
    def sample_probabilities(self, folder: Path) -> list[float]:
        """Make an uploaded model predict once, to show that it works."""

    def builds_on_starter(self, version: ModelVersion) -> bool:
        return True

    def load_starter(self, project: Project) -> Any:
        return self.model_class.load(project.lineage.versions.get(number=0).path)

    def is_unchanged(self, run: Run, project: Project, fingerprint: str) -> bool:
        """A version that was kept aside, or rolled back from, is made again only if it is lost."""
        since = project.lineage.versions.filter(number__gte=project.lineage.active.number)
        if unchanged := any(map(is_usable, since.filter(fingerprint=fingerprint))):
            run.say(UNCHANGED)
        return unchanged
