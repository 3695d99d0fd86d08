"""How far a person and a project have come. Nothing here tells what anyone answered."""

from dataclasses import dataclass

from django.db.models import Count, Exists, OuterRef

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
    # Answers are counted from the queue's side, since a person's own grow without bound.
    own_answer = Review.objects.answered().filter(item=OuterRef("pk"), user=member.user_id)
    answered = queue.filter(Exists(own_answer), answers__gt=0).count()
    unanswered = member.reviews.filter(
        state__in=[Review.State.WAITING, Review.State.SKIPPED], item__status=Item.Status.OPEN
    )
    passed = unanswered.filter(item__evaluation=None).exclude(
        state=Review.State.WAITING, final=False
    )
    assigned = unanswered.filter(assigned=True, state=Review.State.WAITING)
    in_sets = assigned.exclude(item__evaluation=None).count()
    return Standing(
        done=member.reviews.answered().count(),
        left=queue.count() - answered - passed.count() + in_sets,
        skipped=unanswered.filter(state=Review.State.SKIPPED, final=False).count(),
        assigned=assigned.count(),
    )


def status_counts(project: Project) -> dict[str, int]:
    """Of ordinary items only: a count of disputes in a blind set would give answers away."""
    rows = project.items.filter(evaluation=None).values_list("status").annotate(Count("pk"))
    counts = dict.fromkeys(Item.Status.values, 0) | dict(rows)
    return counts | {"reviewable": sum(counts[status] for status in Item.VOTED)}
