"""Draws an evaluation set, and gives it to the people who will label it blind."""

from django.db import transaction
from django.db.models import Max, QuerySet
from django.utils.translation import gettext as _

from annotate.actions.evaluation.assign_labellers import assign_labellers
from annotate.actions.record_event import record_event
from annotate.actions.refusals import Refusal
from annotate.models import EvaluationSet, Event, Item, Membership
from annotate.models.evaluations import FEWEST_LABELLERS
from annotate.tasks.base.drawing import WHOLE_SET, DrawnItems
from models_app.problems import gettext_noop


@transaction.atomic
def draw_set(
    admin: Membership, labellers: list[Membership], sizes: dict[str, int], seed: int
) -> EvaluationSet:
    """`sizes` holds a count for each of the task's `Drawing.groups`. Other names are ignored."""
    admin.require_admin()
    project = admin.project
    project.lock()
    if len(labellers) < FEWEST_LABELLERS:
        raise Refusal(_("Choose two or more people to label the set."))
    sizes = {name: sizes.get(name, 0) for name in project.task.drawing.groups}
    if not (size := sum(sizes.values())):
        raise Refusal(_("A set needs at least one item."))
    drawn = project.task.drawing.choose_items(project, sizes, seed)
    evaluation = project.evaluations.create(
        number=project.evaluations.aggregate(last=Max("number", default=0))["last"] + 1,
        seed=seed,
        size=size,
        mix={name: count for name, count in sizes.items() if name != WHOLE_SET},
        labels_required=len(labellers),
        drawn_by=admin.user,
    )
    evaluation.labellers.set(member.user for member in labellers)
    _fill(evaluation, drawn)
    template = gettext_noop("Drew evaluation set %(number)d, of %(count)d items, for %(names)s.")
    names = ", ".join(map(str, labellers))
    record_event(
        Event.Category.EVALUATION,
        admin,
        template,
        number=evaluation.number,
        count=size,
        names=names,
    )
    return evaluation


def _fill(evaluation: EvaluationSet, drawn: DrawnItems) -> None:
    def among(chosen: list[Item]) -> QuerySet[Item]:
        return Item.objects.filter(pk__in=[item.pk for item in chosen])

    taken = drawn.items + drawn.reserve
    # The other items of these documents leave the queue, so that no label on them can train.
    documents = {item.document_id for item in taken}
    Item.objects.filter(document__in=documents).update(status=Item.Status.SET_ASIDE)
    among(taken).update(evaluation=evaluation, proposed_by=None, probability=None)
    evaluation.project.task.drawing.forget_proposals(among(taken))
    among(drawn.items).update(status=Item.Status.OPEN)
    assign_labellers(evaluation, list(among(drawn.items)))
