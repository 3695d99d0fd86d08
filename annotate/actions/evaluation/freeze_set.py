from django.utils import timezone
from django.utils.translation import gettext as _

from annotate.actions.record_event import record_event
from annotate.actions.refusals import Refusal
from annotate.models import EvaluationSet, Event, Item
from models_app.jobs.queue import start_once
from models_app.models import Job
from models_app.problems import gettext_noop


def unsettled_count(evaluation: EvaluationSet) -> int:
    return evaluation.items.filter(status__in=[Item.Status.OPEN, Item.Status.DISPUTED]).count()


def freeze_if_settled(evaluation: EvaluationSet) -> None:
    if evaluation.frozen_at or evaluation.cancelled_at or unsettled_count(evaluation):
        return
    drawn = evaluation.items.exclude(status=Item.Status.SET_ASIDE)
    if evaluation.imported_by_id and drawn.count() < evaluation.size:
        # The rest may come in another file.
        return
    evaluation.frozen_at = timezone.now()
    evaluation.save(update_fields=["frozen_at"])
    template = gettext_noop("Evaluation set %(number)d froze, with every item settled.")
    record_event(Event.Category.EVALUATION, evaluation.project, template, number=evaluation.number)
    start_once(evaluation.project.lineage, Job.Task.EVALUATE)


def require_set_open(item: Item) -> None:
    if item.evaluation:
        require_unfinished(item.evaluation)


def require_unfinished(evaluation: EvaluationSet) -> None:
    if evaluation.frozen_at:
        raise Refusal(_("This evaluation set is frozen."))
    if evaluation.cancelled_at:
        raise Refusal(_("This evaluation set was cancelled."))
