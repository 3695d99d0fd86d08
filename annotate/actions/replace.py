from annotate.actions.assign import assign_blind
from annotate.actions.freeze import freeze_if_settled
from annotate.models import EvaluationSet, Item, Review, User


def replace_badly_split(item: Item) -> None:
    """Swap in a pair from the reserve, of the same connective while there is one."""
    evaluation = item.evaluation
    if not evaluation or item.status not in Item.VOTED:
        return
    item.status, item.label, item.confirmed_at = Item.Status.REPLACED, "", None
    item.save(update_fields=["status", "label", "confirmed_at"])
    reserve = evaluation.items.filter(status=Item.Status.SET_ASIDE).order_by("pair__key")
    substitute = reserve.filter(pair__family=item.pair.family).first() or reserve.first()
    labellers = _labellers(evaluation, item)
    # With too few people left in the project, a substitute could never be settled.
    if substitute and len(labellers) == evaluation.labels_required:
        substitute.status = Item.Status.OPEN
        substitute.save(update_fields=["status"])
        assign_blind(evaluation, [substitute], labellers)
    freeze_if_settled(evaluation)


def _labellers(evaluation: EvaluationSet, item: Item) -> list[User]:
    """Those seated on the item; for any who have left, their heirs, or else other members."""
    seats = Review.objects.filter(item__evaluation=evaluation, assigned=True)
    seated = set(seats.filter(item=item).values_list("user", flat=True))
    in_the_set = set(seats.values_list("user", flat=True))
    members = User.objects.filter(memberships__project=evaluation.project_id).order_by("pk")
    ranked = sorted(members, key=lambda user: (user.pk not in seated, user.pk not in in_the_set))
    return ranked[: evaluation.labels_required]
