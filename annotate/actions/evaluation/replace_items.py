"""Swaps a faulty item of an evaluation set for one from its reserve, and back."""

from annotate.actions.evaluation.assign_labellers import assign_labellers
from annotate.actions.outcomes.write_outcome import clear_outcome
from annotate.models import EvaluationSet, Item


def bring_in_substitute(evaluation: EvaluationSet, item: Item) -> Item | None:
    """It may have answers from an earlier turn."""
    reserve = evaluation.items.filter(status=Item.Status.SET_ASIDE)
    item.substitute = evaluation.project.task.drawing.choose_substitute(item, reserve)
    item.save(update_fields=["substitute"])
    if item.substitute:
        item.substitute.status = Item.Status.OPEN
        item.substitute.save(update_fields=["status"])
        assign_labellers(evaluation, [item.substitute])
    return item.substitute


def return_substitute(item: Item) -> None:
    """To the reserve, with its answers. So goes any item that stood in for it in turn."""
    if substitute := Item.objects.filter(pk=item.substitute_id or 0).first():
        item.substitute = None
        item.save(update_fields=["substitute"])
        return_substitute(substitute)
        clear_outcome(substitute, Item.Status.SET_ASIDE)
