"""Swaps a badly split pair of an evaluation set for one from its reserve, and back."""

from annotate.actions.evaluation.assign_labellers import assign_labellers
from annotate.models import EvaluationSet, Item


def bring_in_substitute(evaluation: EvaluationSet, item: Item) -> Item | None:
    """Of the same connective while there is one. It may have answers from an earlier turn."""
    reserve = evaluation.items.filter(status=Item.Status.SET_ASIDE)
    reserve = reserve.order_by("-answers", "pair__key")
    item.substitute = reserve.filter(pair__family=item.pair.family).first() or reserve.first()
    item.save(update_fields=["substitute"])
    if item.substitute:
        item.substitute.status = Item.Status.OPEN
        item.substitute.save(update_fields=["status"])
        assign_labellers(evaluation, [item.substitute])
    return item.substitute


def return_substitute(item: Item) -> None:
    """To the reserve, with its answers. So goes any pair that stood in for it in turn."""
    if substitute := Item.objects.filter(pk=item.substitute_id or 0).first():
        item.substitute = None
        item.save(update_fields=["substitute"])
        return_substitute(substitute)
        substitute.status, substitute.label = Item.Status.SET_ASIDE, ""
        substitute.confirmed_at = None
        substitute.save(update_fields=["status", "label", "confirmed_at"])
