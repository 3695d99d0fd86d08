"""Changes who labels an unfinished evaluation set, or cancels it."""

from django.db import transaction
from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from annotate.actions.evaluation.assign_labellers import assign_labellers
from annotate.actions.evaluation.freeze_set import freeze_if_settled, require_unfinished
from annotate.actions.outcomes.store_outcome import store_outcome, store_outcome_in_set
from annotate.actions.record_event import record_event
from annotate.actions.refusals import Refusal
from annotate.models import EvaluationSet, Event, Item, Membership, Project, Review, User
from annotate.models.evaluations import FEWEST_LABELLERS
from models_app.jobs.queue import start_once
from models_app.models import Job
from models_app.problems import gettext_noop


def unfinished_sets(project: Project) -> QuerySet[EvaluationSet]:
    return project.evaluations.filter(frozen_at=None, cancelled_at=None)


def items_short_of_people(evaluation: EvaluationSet) -> QuerySet[Item]:
    """Those that lack an answer which nobody is asked for."""
    asked = Count(
        "reviews", filter=Q(reviews__state=Review.State.ANSWERED) | Q(reviews__assigned=True)
    )
    open_items = evaluation.items.filter(status=Item.Status.OPEN)
    return open_items.alias(asked=asked).filter(asked__lt=FEWEST_LABELLERS)


@transaction.atomic
def change_labellers(
    admin: Membership, evaluation: EvaluationSet, labellers: list[Membership]
) -> None:
    _begin(admin, evaluation)
    if len(labellers) < FEWEST_LABELLERS:
        raise Refusal(_("Choose two or more people to label the set."))
    template = gettext_noop("Gave evaluation set %(number)d to %(names)s.")
    names = ", ".join(map(str, labellers))
    record_event(Event.Category.EVALUATION, admin, template, number=evaluation.number, names=names)
    set_labellers(evaluation, [member.user for member in labellers])


def set_labellers(evaluation: EvaluationSet, users: list[User]) -> None:
    """Answers that were given stay and count. What is missing is asked of these people."""
    evaluation.labellers.set(users)
    evaluation.labels_required = max(FEWEST_LABELLERS, len(users))
    evaluation.save(update_fields=["labels_required"])
    items = evaluation.items.filter(status__in=Item.VOTED, settlement=None)
    assign_labellers(evaluation, list(items))
    for item in items.filter(answers__gt=0):
        store_outcome_in_set(evaluation, item)
    freeze_if_settled(evaluation)


@transaction.atomic
def cancel_set(admin: Membership, evaluation: EvaluationSet) -> None:
    """Its items become ordinary ones and keep their answers. Those not seen can be drawn again."""
    _begin(admin, evaluation)
    project = admin.project
    evaluation.cancelled_at = timezone.now()
    evaluation.save(update_fields=["cancelled_at"])
    evaluation.labellers.clear()
    reviews = Review.objects.filter(item__evaluation=evaluation)
    reviews.filter(revision=0, held_until=None, final=False).delete()
    reviews.update(assigned=False, held_until=None)
    seen = Exists(Review.objects.filter(item=OuterRef("pk")))
    evaluation.items.exclude(seen).update(opened=False, blind=False)

    documents = list(evaluation.items.values_list("document", flat=True))
    items = project.items.filter(document__in=documents)
    evaluation.items.update(evaluation=None, substitute=None)
    kept_out = items.filter(status__in=[Item.Status.SET_ASIDE, Item.Status.REPLACED])
    kept_out.update(status=Item.Status.OPEN)
    for item in items.filter(answers__gt=0):
        store_outcome(item)
    project.task.drawing.requeue_items(project, items)
    start_once(project.lineage, Job.Task.PROPOSE, admin.user)
    template = gettext_noop("Cancelled evaluation set %(number)d.")
    record_event(Event.Category.EVALUATION, admin, template, number=evaluation.number)


def _begin(admin: Membership, evaluation: EvaluationSet) -> None:
    admin.require_admin()
    admin.project.lock()
    evaluation.refresh_from_db()
    require_unfinished(evaluation)
