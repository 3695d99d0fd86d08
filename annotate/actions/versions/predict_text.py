"""Asks the model in use about text that is not in the project, unless that would unblind someone.

Each task guards its own items, in all of the person's projects: two can use the same model.
"""

import time
from functools import lru_cache
from pathlib import Path
from threading import Lock
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from annotate.actions.people.rate_limits import PREDICTIONS
from annotate.actions.refusals import WorkerMissing
from annotate.blindness import changeable_answers, unfinished_evaluation_sets
from annotate.models import Item, Membership, PendingPrediction, Review
from annotate.tasks.base.registry import task_of_kind
from annotate.tasks.base.task import Task
from models_app.encoders import workers_for
from models_app.models import ModelVersion
from models_app.problems import Problem, gettext_noop

# Long enough for a worker to load an encoder, and shorter than a proxy's usual patience.
WAIT_SECONDS = 50
_LOOK_EVERY_SECONDS = 0.05
NO_WORKER = gettext_noop(
    "The version in use needs %(names)s, and no worker that has it is running."
)
_NO_REPLY = gettext_noop("The worker that has %(names)s did not answer in time. Try again.")
# So that predictions cannot take every core from people who are labelling.
_one_at_a_time = Lock()


def begin_prediction(member: Membership) -> None:
    require_no_set_to_label(member)
    PREDICTIONS.spend(member.user_id)


def predict_text(member: Membership, given: object) -> tuple[ModelVersion, Any]:
    """The web server never loads an encoder: it waits for a worker that has it."""
    version = member.project.lineage.active
    return version, _ask_worker(version, given) if version.encoders else answer_here(version, given)


def answer_here(version: ModelVersion, given: object) -> Any:
    task = task_of_kind(version.lineage.kind)
    with _one_at_a_time:
        return task.training.answer(_load_model(task, version.path), given)


def _ask_worker(version: ModelVersion, given: object) -> Any:
    names = ", ".join(version.encoders)
    if not workers_for(version):
        raise WorkerMissing(NO_WORKER, names=names)
    pending = PendingPrediction.objects.create(version=version, given=given)
    row, deadline = PendingPrediction.objects.filter(pk=pending.pk), time.monotonic() + WAIT_SECONDS
    try:
        while not (reply := row.values_list("reply", flat=True).first()):
            if not workers_for(version):
                raise WorkerMissing(NO_WORKER, names=names)
            if time.monotonic() > deadline:
                raise WorkerMissing(_NO_REPLY, names=names)
            time.sleep(_LOOK_EVERY_SECONDS)
    finally:
        row.delete()
    if problem := reply.get("problem"):
        raise Problem(problem["template"], **problem["values"])
    return reply["answer"]


def require_no_set_to_label(member: Membership) -> None:
    if unfinished_evaluation_sets(member):
        raise PermissionDenied(
            _("The model's answers stay hidden until you finish your evaluation set.")
        )


def blind_reviews(member: Membership) -> QuerySet[Review]:
    """A skipped item and an expired claim count, because both can still be answered."""
    unanswered = member.reviews.filter(
        state__in=[Review.State.WAITING, Review.State.SKIPPED], final=False
    )
    to_answer = unanswered.filter(item__status=Item.Status.OPEN) | unanswered.holding()
    return (to_answer | changeable_answers(member)).filter(item__blind=True)


def refuse_or_finalise(review_ids: list[int]) -> None:
    """Refuses if any of these is still to answer. Answers already given become final."""
    reviews = Review.objects.filter(pk__in=review_ids)
    if reviews.exclude(state=Review.State.ANSWERED).exists():
        raise blind_item_refusal()
    reviews.update(final=True)


def blind_item_refusal() -> PermissionDenied:
    return PermissionDenied(
        _("This is, or is very like, an item that you are to label without the model's proposal.")
    )


@lru_cache(maxsize=2)
def _load_model(task: Task, folder: Path) -> Any:
    return task.training.model_class.load(folder)
