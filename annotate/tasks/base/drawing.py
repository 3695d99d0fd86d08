"""Which items may enter an evaluation set."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import TYPE_CHECKING

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from annotate.actions.refusals import Refusal
from annotate.models import Item, Project
from annotate.near_duplicates import Copies, Distinct
from annotate.stable_hash import stable_hash

if TYPE_CHECKING:
    from django.utils.functional import _StrOrPromise

# The name of the only group, where a set is not drawn in several.
WHOLE_SET = "size"
USUAL_SIZE, LARGEST_SIZE = 20, 200
CHUNK = 200


@dataclass(frozen=True)
class DrawGroup:
    """A part of a set, whose size the admin chooses."""

    title: "_StrOrPromise"
    usual_size: int = USUAL_SIZE
    largest_size: int = LARGEST_SIZE


@dataclass(frozen=True)
class DrawnItems:
    items: list[Item]
    # To stand in for items that turn out to be faulty.
    reserve: list[Item] = field(default_factory=list)


class TooFewItems(Refusal):
    """`nearest` holds the sizes of the closest set that can be drawn, if there is one."""

    def __init__(self, message: str, nearest: dict[str, int]) -> None:
        super().__init__(message)
        self.nearest = nearest


class Drawing:
    """As it stands, a set is unopened items whose texts have no near copy in the project."""

    groups = {WHOLE_SET: DrawGroup(_("Items"))}
    # Shown above the form that draws a set.
    source_note = _("It is drawn from items that nobody has opened.")
    too_few_message = _(
        "Too few items are distinct and unopened: %(found)d of the %(wanted)d wanted. "
        "Import more, or draw fewer."
    )

    def choose_items(self, project: Project, sizes: dict[str, int], seed: int) -> DrawnItems:
        """As many of each group as `sizes` says, or a refusal. It must change nothing."""
        size = sizes[WHOLE_SET]
        items = list(islice(self._distinct_items(project, seed), size))
        if len(items) < size:
            raise Refusal(self.too_few_message % {"wanted": size, "found": len(items)})
        return DrawnItems(items)

    def candidates(self, project: Project, unopened: QuerySet[Item]) -> Iterable[tuple[int, str]]:
        """The key of each item that may be drawn, with a digest of its content."""
        return unopened.values_list("pk", "document__digest")

    def count_available(self, project: Project) -> dict[str, int]:
        """For each group, if the form is to show that."""
        return {}

    def forget_proposals(self, items: QuerySet[Item]) -> None:
        """Delete what the task's own tables hold of the proposals for items that enter a set."""

    def choose_substitute(self, faulty: Item, reserve: QuerySet[Item]) -> Item | None:
        return reserve.order_by("-answers", "position").first()

    def requeue_items(self, project: Project, items: QuerySet[Item]) -> None:
        """Put the items of a cancelled set, now ordinary ones, in their places in the queue."""

    def _distinct_items(self, project: Project, seed: int) -> Iterator[Item]:
        unopened = project.items.filter(status=Item.Status.OPEN, opened=False, evaluation=None)
        distinct = Distinct(width=5)
        copies = Copies(project.documents.values_list("pk", "text").iterator(CHUNK))
        for item in shuffled_items(self.candidates(project, unopened), seed):
            text, key = item.document.text, item.document_id
            # A copy would stay in the queue, to be shown with a proposal and to train.
            if copies.of(text) <= {key} and distinct.admit(text, key):
                yield item


def shuffled_items(keyed: Iterable[tuple[int, str]], seed: int, *related: str) -> Iterator[Item]:
    """By content and seed, so the same texts give the same set in any database."""
    ids = [pk for pk, key in sorted(keyed, key=lambda row: stable_hash(seed, row[1]))]
    for start in range(0, len(ids), CHUNK):
        chunk = ids[start : start + CHUNK]
        items = Item.objects.select_related("document", *related).in_bulk(chunk)
        yield from (items[pk] for pk in chunk)
