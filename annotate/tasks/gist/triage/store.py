"""Keeps what a model says of a whole judgment, and tells when later quotations outdate it."""

from typing import TYPE_CHECKING, Any

from django.db.models import Exists, OuterRef, Q

from annotate.jobs.propose import unopened_items
from annotate.models import Item, Project
from annotate.tasks.gist.models import Judgment
from annotate.tasks.gist.precedent.evidence import quotations_stamp
from annotate.tasks.gist.triage.models import Triage
from models_app.jobs.queue import start_once
from models_app.models import Job
from models_app.spans import merge

if TYPE_CHECKING:
    from models_app.gist.prediction import Prediction


def store_triage(item: Item, prediction: "Prediction", stamp: int = 0) -> None:
    """`stamp` is that of the quotations that the model was given."""
    _new_triage(
        item,
        priority=prediction.priority,
        no_proposal=prediction.no_proposal,
        alternatives=[merge(item.document.text, gist) for gist in prediction.alternatives],
        quotations_stamp=stamp,
    ).save()


def triage_from_scores(judgment: Judgment) -> Triage:
    """For a proposal of an earlier release, whose models go by their top sentence."""
    return _new_triage(
        judgment.item,
        priority=max(row[2] for row in judgment.scores),
        no_proposal="" if judgment.proposed_spans else "routine",
    )


def has_current_triage() -> Q:
    """The items that were scored with all the quotations of them that the project now has."""
    current = Triage.objects.filter(quotations_stamp=quotations_stamp())
    return Q(Exists(current.filter(pk=OuterRef("pk"))))


def refresh_outdated_triage(project: Project) -> None:
    """Whenever judgments that quote others may have come or gone."""
    if unopened_items(project=project).exclude(has_current_triage()).exists():
        start_once(project.lineage, Job.Task.PROPOSE)


def _new_triage(item: Item, **fields: Any) -> Triage:
    draw = item.project.task.queueing.blind_draw(item)
    return Triage(pk=item.pk, project_id=item.project_id, blind_draw=draw, **fields)
