"""A worker's answers to the requests that wait for a version with an encoder."""

import logging
from typing import Any

from annotate.actions.versions.predict_text import answer_here
from annotate.models.predictions import PendingPrediction
from models_app.encoders import can_score
from models_app.problems import Problem, gettext_noop, note

logger = logging.getLogger(__name__)


def answer_predictions() -> None:
    waiting = PendingPrediction.objects.filter(is_taken=False)
    for pending in waiting.select_related("version").order_by("pk"):
        if can_score(pending.version) and waiting.filter(pk=pending.pk).update(is_taken=True):
            PendingPrediction.objects.filter(pk=pending.pk).update(reply=_reply(pending))


def _reply(pending: PendingPrediction) -> dict[str, Any]:
    try:
        return {"answer": answer_here(pending.version, pending.given)}
    except Problem as problem:
        return {"problem": problem.note}
    except Exception as error:
        logger.exception("A prediction failed")
        template = gettext_noop("An unexpected %(error)s stopped this. The worker's log has more.")
        return {"problem": note(template, error=type(error).__name__)}
