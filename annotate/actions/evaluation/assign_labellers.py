"""Gives an evaluation set's items to the people who label it blind."""

from collections import defaultdict

from annotate.models import EvaluationSet, Item, Review, Role, User
from annotate.stable_hash import stable_hash


def assign_labellers(evaluation: EvaluationSet, items: list[Item]) -> None:
    """Assigns the items that want more answers to the set's labellers, and to nobody else."""
    # An imported set also names people who have no part in the project.
    members = evaluation.labellers.filter(memberships__project=evaluation.project_id)
    labellers = list(members.order_by("pk"))
    unanswered = Review.objects.filter(item__in=items).exclude(state=Review.State.ANSWERED)
    unanswered.exclude(user__in=labellers, final=False).update(assigned=False, held_until=None)
    reviews: dict[int, dict[int, Review]] = defaultdict(dict)
    for review in Review.objects.filter(item__in=items):
        reviews[review.item_id][review.user_id] = review
    admins = evaluation.project.memberships.filter(role=Role.ADMIN)
    admin_ids = set(admins.values_list("user", flat=True))
    assigned = []
    for item in items:
        existing = reviews[item.pk]
        taken = {user for user, one in existing.items() if one.is_answered or one.assigned}
        barred = {user for user, one in existing.items() if one.final}
        if item.status != Item.Status.OPEN:
            # An admin may have downloaded the answers of a finished item.
            barred |= admin_ids
        free = [user for user in labellers if user.pk not in taken | barred]
        for user in free[: max(0, evaluation.labels_required - len(taken))]:
            assigned.append(_assigned_review(evaluation, item, user, existing.get(user.pk)))
    Review.objects.bulk_update([one for one in assigned if one.pk], ["assigned", "position"])
    Review.objects.bulk_create([one for one in assigned if not one.pk])
    evaluation.items.filter(pk__in=[item.pk for item in items]).update(opened=True, blind=True)


def _assigned_review(
    evaluation: EvaluationSet, item: Item, user: User, earlier: Review | None
) -> Review:
    review = earlier or Review(project_id=item.project_id, item=item, user=user)
    review.assigned = True
    # Each person has an order of their own. Negative, so that it comes before other assigned work.
    review.position = -1 - stable_hash(evaluation.seed, user.username, item.position)
    return review
