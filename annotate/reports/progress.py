"""How far a person and a project have come. Nothing here tells what anyone answered."""

from dataclasses import dataclass

from django.db.models import Count

from annotate.models import Item, Membership, Project, Review


@dataclass(frozen=True)
class Standing:
    done: int
    left: int
    skipped: int
    assigned: int

    @property
    def total(self) -> int:
        return self.done + self.left + self.skipped


def standing(member: Membership) -> Standing:
    queue = member.project.items.filter(evaluation=None, status=Item.Status.OPEN)
    on_open = member.reviews.filter(item__status=Item.Status.OPEN)
    ordinary = on_open.filter(item__evaluation=None)
    done_with = ordinary.exclude(state=Review.State.WAITING, final=False).count()
    assigned = member.reviews.owed().filter(state=Review.State.WAITING)
    return Standing(
        done=member.reviews.answered().count(),
        left=queue.count() - done_with + assigned.exclude(item__evaluation=None).count(),
        skipped=on_open.filter(state=Review.State.SKIPPED, final=False).count(),
        assigned=assigned.count(),
    )


def status_counts(project: Project) -> dict[str, int]:
    """Of ordinary items only: a count of disputes in a blind set would give answers away."""
    rows = project.items.filter(evaluation=None).values_list("status").annotate(Count("pk"))
    counts = dict.fromkeys(Item.Status.values, 0) | dict(rows)
    return counts | {"reviewable": sum(counts[status] for status in Item.VOTED)}
