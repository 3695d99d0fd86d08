"""The order of judgments in the queue, and the check items made from them."""

from datetime import timedelta
from typing import Any

from django.db.models import BigIntegerField, Case, F, OuterRef, QuerySet, Subquery, When
from django.db.models.expressions import Combinable
from django.db.models.functions import Cast, Coalesce

from annotate.actions.queue.create_check_items import create_check_item
from annotate.models import Item, Project
from annotate.stable_hash import stable_hash
from annotate.tasks.base.queueing import Queueing
from annotate.tasks.gist.labels import GistLabel
from annotate.tasks.gist.models import Judgment
from annotate.tasks.gist.triage.hidden import hidden_judgments
from annotate.tasks.gist.triage.models import Triage

MOST_CHECKS = 20
STEPS = 1000
# More than any document's key, so that the order of import only breaks ties.
STEP = 10**12


class GistQueueing(Queueing):
    claim_length = timedelta(minutes=30)

    def create_check_items(self, project: Project) -> None:
        """Copies of judgments with an official gist, with a passage proposed that is not it."""
        copied = project.items.filter(status=Item.Status.CHECK).values("document")
        official = Judgment.objects.filter(item__project=project, item__status=Item.Status.OFFICIAL)
        room = max(0, MOST_CHECKS - copied.count())
        for judgment in official.exclude(item__document__in=copied).order_by("pk")[:room]:
            marks = judgment.marks(judgment.spans)
            others = [index for index, is_chosen in enumerate(marks) if not is_chosen]
            wrong = set(others[len(others) // 2 :][: max(1, sum(marks))])
            judgment.scores = [
                [
                    start,
                    end,
                    *((0.8, 0, 0, ["section:reasons"]) if index in wrong else (0.05, 0, 0, [])),
                ]
                for index, (start, end) in enumerate(judgment.sentences)
            ]
            judgment.threshold, judgment.official_gist, judgment.revises = 0.5, "", None
            document_id = judgment.item.document_id
            judgment.item = create_check_item(
                project,
                document_id=document_id,
                position=stable_hash(document_id),
                label=GistLabel.GIST,
            )
            judgment.save(force_insert=True)


def order_judgments(project: Project, items: QuerySet[Item]) -> None:
    """The most contested first and then by priority, where the project asks; else as imported."""
    position: Combinable = Cast("document", BigIntegerField())
    step = STEP
    judgment = Judgment.objects.filter(pk=OuterRef("pk"))
    if project.priority_first:
        priority = judgment.annotate(queued_at=_priority_in_queue(project)).values("queued_at")
        position -= _in_steps(priority) * step
        step *= STEPS + 1
    if project.contested_first:
        position -= _in_steps(judgment.values("disagreement")) * step
    items.filter(evaluation=None, status__in=Item.VOTED).update(position=position)


def _priority_in_queue(project: Project) -> Coalesce:
    """A blind judgment borrows the priority of another, taken by chance.

    Its place then says nothing of it, and blind judgments are spread evenly through the queue.
    """
    others = Triage.objects.filter(project=project, blind_draw__gt=OuterRef("triage__blind_draw"))
    borrowed = Subquery(others.order_by("blind_draw").values("priority")[:1])
    own = F("triage__priority")
    return Coalesce(Case(When(hidden_judgments(project), then=borrowed), default=own), 0.0)


def _in_steps(share: QuerySet[Judgment, Any]) -> Cast:
    return Cast(Subquery(share) * STEPS, BigIntegerField())
