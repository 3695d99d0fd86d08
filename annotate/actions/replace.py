from annotate.actions.assign import assign_blind
from annotate.actions.freeze import freeze_if_settled
from annotate.models import Item, User


def replace_badly_split(item: Item) -> None:
    """Swap in a pair from the reserve, of the same connective while there is one."""
    evaluation = item.evaluation
    if not evaluation or item.status not in Item.VOTED:
        return
    item.status, item.label, item.confirmed_at = Item.Status.REPLACED, "", None
    item.save(update_fields=["status", "label", "confirmed_at"])
    reserve = evaluation.items.filter(status=Item.Status.SET_ASIDE).order_by("position")
    if substitute := reserve.filter(pair__family=item.pair.family).first() or reserve.first():
        substitute.status = Item.Status.OPEN
        substitute.save(update_fields=["status"])
        assign_blind(evaluation, [substitute], _labellers(item))
    freeze_if_settled(evaluation)


def _labellers(item: Item) -> list[User]:
    """Those seated on the item, with the latest heirs in place of any who have handed over."""
    assert item.evaluation
    seated = [review.user for review in item.reviews.filter(assigned=True)]
    in_the_set = User.objects.filter(
        reviews__item__evaluation=item.evaluation, reviews__assigned=True
    )
    heirs = [user for user in in_the_set.distinct().order_by("pk") if user not in seated]
    return (seated + heirs)[: item.evaluation.labels_required]
