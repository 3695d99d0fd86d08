"""How a task's model learns, is judged, and proposes. Only jobs and predictions load this."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from django.db.models import Case, Q, QuerySet, When

from annotate.models import Item, Project
from models_app.core.cards import Card
from models_app.core.protocol import Model
from models_app.jobs.perform import Run
from models_app.models import Lineage, ModelVersion
from models_app.problems import gettext_noop
from models_app.progress import Progress
from models_app.updates.evidence import Marks
from models_app.updates.features import ItemFeatures, LabelledFeatures
from models_app.updates.updater import Updater
from models_app.version_files import is_usable
from models_app.versions import held_back_by_pin

UNCHANGED = gettext_noop("Nothing has changed since the last version, so no new one was made.")
NO_LABELS = gettext_noop("The proposals stay as they are until labels are confirmed.")

AnyModel = Model[Any, Any]


class ConfirmedLabel(NamedTuple):
    item_id: int
    # It changes whenever the label does.
    stamp: str
    # Whether the item was served without its proposal.
    blind: bool
    # The key of the version whose proposal people saw, if they saw one.
    shown: int | None


# By name, the earliest first.
ConfirmedLabels = Mapping[str, ConfirmedLabel]


@dataclass(frozen=True)
class TrainingPlan:
    # Gives a model that has learnt every label but those named.
    fit: Callable[[set[str], Progress], AnyModel]
    # Of the data and the recipe.
    fingerprint: str
    # The labels that the model knows even if they are named, which therefore cannot judge it.
    always_known: frozenset[str] = frozenset()
    # Anything more to store with the version.
    details: dict[str, Any] = field(default_factory=dict)


class Training(ABC):
    """A label's *name* is the digest by which a model's card lists what it learnt from."""

    model_class: type[AnyModel]
    # From an item: its label's name, and the rows that the model and its label need.
    name_field: str
    related: tuple[str, ...]
    # The pretrained models that the task's own recipes load. Others need a site admin.
    known_pretrained: frozenset[str] = frozenset()

    # What `marks` add up to: its key among a card's scores, and a note on its difference.
    score_name: str
    comparison_note: str
    # A full training is cross-validated until it has been tried on so many labels.
    enough_to_compare = 100
    most_to_compare = 400
    # How many items are scored and stored at once, and how many a quick update scores itself.
    batch_size: int
    next_cards: int

    # Without one, every version comes from a full training.
    updater: Updater[Any] | None = None

    @abstractmethod
    def trainable_items(self, project: Project) -> QuerySet[Item]:
        """Those whose labels may train. Evaluation items never may."""

    @abstractmethod
    def plan_training(
        self, run: Run, project: Project, labels: ConfirmedLabels, progress: Progress
    ) -> TrainingPlan | None:
        """Gives None, and tells the run why, if there is nothing to train."""

    @abstractmethod
    def marks(self, model: Any, items: Sequence[Item], progress: Progress) -> list[Marks]:
        """How the model does on each labelled item."""

    @abstractmethod
    def score(self, items: list[Item], version: ModelVersion | None) -> dict[str, Any]:
        """On the settled items of a frozen set. With no version, of always the commoner answer."""

    @abstractmethod
    def store_proposals(
        self,
        project: Project,
        version: ModelVersion,
        model: Any,
        items: Sequence[Item],
        progress: Progress,
    ) -> list[bool]:
        """Score the items, store those that `rescorable_items` gives, and say which changed."""

    @abstractmethod
    def sample_probabilities(self, folder: Path) -> list[float]:
        """Make an uploaded model predict once, to show that it works."""

    def model_input(self, item: Item) -> Any:
        return item.document.text

    def answer(self, model: Any, given: Any) -> Any:
        """For text that is sent in. It and the answer are JSON, since a worker may be asked."""
        return model.predict([given])[0]

    def up_to_date(self, project: Project, versions: Sequence[ModelVersion], model: Any) -> Q:
        """The items whose proposals need no refreshing, if any of these versions will do."""
        return Q(proposed_by__in=versions)

    def finish_refreshing(self, project: Project) -> None:  # noqa: B027
        """Whatever follows once the proposals are refreshed."""

    def labelled_features(self, name: str, features: ItemFeatures, item: Item) -> LabelledFeatures:
        """A task that has an updater must fill this in."""
        raise NotImplementedError

    def updated_card(
        self, card: Card, labelled: Sequence[LabelledFeatures], count: int, **changes: Any
    ) -> Card:
        """Of a quick update that has learnt `count` labels in all, the last of them `labelled`."""
        return replace(card, **changes)

    def confirmed_labels(self, project: Project) -> ConfirmedLabels:
        shown = Case(When(opened=True, blind=False, then="proposed_by"))
        fields = "pk", self.name_field, "label", "answers", "blind", shown
        rows = self.trainable_items(project).order_by().values_list("confirmed_at", *fields)
        # Asked to sort by time, SQLite walks an index of all the project's items.
        in_order = sorted(rows, key=lambda row: (row[0] is None, row[:2]))
        return {
            # What is partly confirmed has no time, and changes with each answer.
            name: ConfirmedLabel(key, f"{label} {at.timestamp() if at else answers}", *how)
            for at, key, name, label, answers, *how in in_order
        }

    def labelled_items(
        self, labels: ConfirmedLabels, names: Iterable[str]
    ) -> Iterator[dict[str, Item]]:
        """In batches, by name. An item that was erased meanwhile is left out."""
        wanted = list(names)
        for start in range(0, len(wanted), self.batch_size):
            keys = {name: labels[name].item_id for name in wanted[start : start + self.batch_size]}
            items = Item.objects.select_related(*self.related).in_bulk(keys.values())
            if found := {name: items[key] for name, key in keys.items() if key in items}:
                yield found

    def load_starter(self, project: Project) -> Any:
        return self.model_class.load(project.lineage.starter.path)

    def is_unchanged(self, run: Run, project: Project, fingerprint: str) -> bool:
        """A version that was kept aside, or rolled back from, is made again only if it is lost.

        One that a pin kept aside has another chance once the pin is gone.
        """
        lineage = project.lineage
        since = lineage.versions.filter(number__gte=lineage.active.number)
        if not Lineage.objects.get(pk=lineage.pk).pinned:
            since = since.exclude(pk__in=held_back_by_pin(lineage))
        if unchanged := any(map(is_usable, since.filter(fingerprint=fingerprint))):
            run.say(UNCHANGED)
        return unchanged
