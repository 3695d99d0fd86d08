from collections.abc import Iterable

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from annotate.models import Item, Project
from annotate.tasks.base.drawing import WHOLE_SET, DrawGroup, Drawing
from annotate.tasks.gist.models import Judgment
from annotate.tasks.gist.queueing import order_judgments
from annotate.tasks.gist.triage.models import Triage


class GistDrawing(Drawing):
    groups = {WHOLE_SET: DrawGroup(_("Judgments"))}
    source_note = _(
        "It is drawn from judgments that nobody has opened and no model has trained on."
    )
    too_few_message = _(
        "Too few judgments are distinct, unopened and unknown to every model: %(found)d "
        "of the %(wanted)d wanted. Import more, or draw fewer."
    )

    def candidates(self, project: Project, unopened: QuerySet[Item]) -> Iterable[tuple[int, str]]:
        trained_on = {
            digest
            for version in project.lineage.versions.filter(pruned=False)
            for digest in version.card.documents
        }
        rows = unopened.filter(judgment__revises=None).values_list("pk", "judgment__wording_digest")
        return [row for row in rows if row[1] not in trained_on]

    def forget_proposals(self, items: QuerySet[Item]) -> None:
        Judgment.objects.filter(item__in=items).update(scores=[], draft="", disagreement=0)
        Triage.objects.filter(judgment__item__in=items).delete()

    def requeue_items(self, project: Project, items: QuerySet[Item]) -> None:
        order_judgments(project, items)
