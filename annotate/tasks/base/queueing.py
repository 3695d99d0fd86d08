"""How a task's items are handed out."""

from datetime import timedelta

from annotate.models import Item, Membership, Project
from annotate.stable_hash import falls_within


class Queueing:
    # A page that stays open renews its claims.
    claim_length = timedelta(minutes=10)
    # What to select along with claimed items, for a page that shows several at once.
    related: tuple[str, ...] = ()

    def falls_blind(self, project: Project, item: Item) -> bool:
        """Whether an item that is opened now is served without its proposal. It must repeat."""
        return falls_within(project.blind_percent, "blind", item.document_id, item.pk)

    def claim_urgent_items(self, member: Membership, count: int) -> None:
        """With the project locked, claim up to `count` items that must not wait their turn."""

    def create_check_items(self, project: Project) -> None:
        """Make items whose answer is known, unless the project has enough."""
