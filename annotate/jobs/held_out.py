"""The confirmed labels that a training leaves out, to compare its result with the version in use.

A label's name is a judgment's wording digest or a pair's likeness, as in a model's card.
"""

from collections.abc import Collection
from datetime import datetime

from annotate.jobs.training_data import confirmed_judgments, confirmed_pairs
from annotate.models import Project
from annotate.stable_hash import stable_hash
from models_app.core.cards import Card
from models_app.version_files import is_usable

ONE_IN = 5
FEWEST = {"gist": 10, "causal": 20}
MOST = {"gist": 100, "causal": 1000}


def held_out(project: Project, before: datetime | None = None) -> set[str]:
    """Nothing while a fifth of the labels would be too few to judge on: they had better train."""
    names = _names(project, before)
    wanted = len(names) // ONE_IN
    if wanted < FEWEST[project.kind]:
        return set()
    active = project.lineage.active
    return set(_unseen(project, names, [active.card] if is_usable(active) else [])[:wanted])


def unseen_by(project: Project, *cards: Card) -> list[str]:
    return _unseen(project, _names(project), cards)


def _names(project: Project, before: datetime | None = None) -> set[str]:
    labels = confirmed_judgments(project) if project.is_gist else confirmed_pairs(project)
    if before:
        labels = labels.filter(item__confirmed_at__lte=before)
    return set(labels.values_list("wording_digest" if project.is_gist else "likeness", flat=True))


def _unseen(project: Project, names: set[str], cards: Collection[Card]) -> list[str]:
    """In a fixed random order, so that the same labels give the same choice."""
    unseen = names.difference(*(card.documents for card in cards))
    return sorted(unseen, key=stable_hash)[: MOST[project.kind]]
