"""How a task's items are handed out."""

from datetime import timedelta

from annotate.models import Item, Membership, Project
from annotate.stable_hash import stable_hash


class Queueing:
    # A page that stays open renews its claims. At most `LONGEST_CLAIM`.
    claim_length = timedelta(minutes=10)
    # What to select along with claimed items, for a page that shows several at once.
    related: tuple[str, ...] = ()

    def falls_blind(self, project: Project, item: Item) -> bool:
        """Whether an item that is opened now is served without its proposal. It must repeat."""
        return self.blind_draw(item) % 100 < project.blind_percent

    def blind_draw(self, item: Item) -> int:
        """A number of the item's own, whose last two digits say whether it falls blind."""
        return stable_hash("blind", item.document_id, item.pk)

    def claim_urgent_items(self, member: Membership, count: int) -> None:
        """With the project locked, claim up to `count` items that must not wait their turn."""

    def create_check_items(self, project: Project) -> None:
        """Make items whose answer is known, unless the project has enough."""
