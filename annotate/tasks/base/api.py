"""What the loop's endpoints say of a task. The task lists any of its own in `api_urls.py`."""

from typing import Any

from django.db.models import QuerySet

from annotate.api.endpoint import Shape
from annotate.blindness import DECIDED, note_outcomes_shown, show_outcome
from annotate.models import Item, Membership, Project


class Api:
    """As it stands, an item is its `text`, and a proposal is a `probability`.

    All projects share one schema, so the fields that a task adds must be optional.
    """

    # Fields added to every description of an item, and then to a claimed one, a single one, and
    # one with everyone's answers.
    item_fields: type[Shape] = Shape
    claimed_fields: type[Shape] = Shape
    detail_fields: type[Shape] = Shape
    compared_fields: type[Shape] = Shape
    # Fields added to requests: a list of items, an answer or settlement, a decision alone, a draw.
    filter_fields: type[Shape] = Shape
    answer_fields: type[Shape] = Shape
    decision_fields: type[Shape] = Shape
    draw_fields: type[Shape] = Shape
    # Fields added to an import, each a list of words, that take only part of its files.
    selection_fields: type[Shape] = Shape
    # The task's own settings, as a serializer of `Project`.
    settings_fields: type[Shape] = Shape

    def describe_for_review(self, project: Project, item: Item) -> dict[str, Any]:
        """What a person decides on, and no more."""
        return {"text": item.document.text}

    def describe_proposal(self, project: Project, item: Item) -> dict[str, Any]:
        """Asked only of an item whose proposal may be shown."""
        return {} if item.probability is None else {"probability": item.probability}

    def describe_outcome(self, item: Item) -> dict[str, Any]:
        """Beyond its label."""
        return {}

    def list_rows(self, member: Membership, asked: dict[str, Any]) -> QuerySet[Any]:
        """What the member may list. A row is an item, or has one's key and the item in `item`."""
        items = member.project.items.filter(evaluation=None, status__in=Item.LISTED)
        if status := asked.get("status"):
            if status in DECIDED:
                note_outcomes_shown(member, items)
            items = items.filter(status=status)
        return items.select_related("document").order_by("pk")

    def describe_row(self, row: Any) -> dict[str, Any]:
        return {}

    def describe_in_full(self, member: Membership, row: Any) -> dict[str, Any]:
        """What a request for this one item adds to its row."""
        outcome = {"label": row.label} if show_outcome(member, row) else {}
        return {"text": row.document.text} | outcome
