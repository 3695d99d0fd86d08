"""The order of judgments in the queue, and the check items made from them."""

from datetime import timedelta

from django.db.models import BigIntegerField, F, OuterRef, QuerySet, Subquery
from django.db.models.functions import Cast

from annotate.actions.queue.create_check_items import create_check_item
from annotate.models import Item, Project
from annotate.stable_hash import stable_hash
from annotate.tasks.base.queueing import Queueing
from annotate.tasks.gist.labels import GistLabel
from annotate.tasks.gist.models import Judgment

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
    """Queue judgments in the order of import, or with the most contested first."""
    queued = items.filter(evaluation=None, status__in=Item.VOTED)
    if not project.contested_first:
        queued.update(position=F("document"))
        return
    disagreement = Subquery(Judgment.objects.filter(pk=OuterRef("pk")).values("disagreement"))
    lead = Cast(disagreement * STEPS, BigIntegerField()) * STEP
    queued.update(position=Cast("document", BigIntegerField()) - lead)
