"""The confirmed labels that a training leaves out, and the comparison of versions on them."""

from collections.abc import Collection
from datetime import datetime
from pathlib import Path

from annotate.models import Project
from annotate.stable_hash import stable_hash
from annotate.tasks.base.training import VersionComparison
from models_app.core.cards import Card, read_card
from models_app.problems import gettext_noop, note
from models_app.progress import Progress
from models_app.version_files import is_usable

ONE_IN = 5
TOO_FEW = gettext_noop(
    "There were too few labels to judge it: %(count)d held out, and %(needed)d are needed."
)


def held_out(project: Project, before: datetime | None = None) -> set[str]:
    """Nothing while a fifth of the labels would be too few to judge on: they had better train."""
    training = project.task.training
    names = training.label_names(project, before)
    wanted = len(names) // ONE_IN
    if wanted < training.fewest_to_compare:
        return set()
    active = project.lineage.active
    return set(_unseen(project, names, [active.card] if is_usable(active) else [])[:wanted])


def compare_versions(
    project: Project, new: Path, old: Path, progress: Progress
) -> VersionComparison:
    """On confirmed labels that neither learnt from."""
    training = project.task.training
    cards = [read_card(folder, project.kind) for folder in (new, old)]
    names = _unseen(project, training.label_names(project), cards)
    if len(names) < training.fewest_to_compare:
        return VersionComparison(note(TOO_FEW, count=len(names), needed=training.fewest_to_compare))
    return training.compare(project, names, new, old, progress)


def _unseen(project: Project, names: set[str], cards: Collection[Card]) -> list[str]:
    """In a fixed random order, so that the same labels give the same choice."""
    unseen = names.difference(*(card.documents for card in cards))
    return sorted(unseen, key=stable_hash)[: project.task.training.most_to_compare]
