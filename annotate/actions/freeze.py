from django.utils import timezone

from annotate.models import EvaluationSet, Item
from models_app.jobs.queue import start_once
from models_app.models import Job


def unsettled_count(evaluation: EvaluationSet) -> int:
    return evaluation.items.filter(status__in=[Item.Status.OPEN, Item.Status.DISPUTED]).count()


def freeze_if_settled(evaluation: EvaluationSet) -> None:
    if evaluation.frozen_at or unsettled_count(evaluation):
        return
    evaluation.frozen_at = timezone.now()
    evaluation.save(update_fields=["frozen_at"])
    start_once(evaluation.project.lineage, Job.Task.EVALUATE)
