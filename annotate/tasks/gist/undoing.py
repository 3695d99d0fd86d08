from django.db.models import F, QuerySet

from annotate.actions.outcomes.store_outcome import store_outcome
from annotate.actions.outcomes.write_outcome import clear_outcome
from annotate.models import Item, Project
from annotate.models.projects import NewLabel
from annotate.tasks.base.undoing import Undoing
from annotate.tasks.gist.search.index import index_gist
from annotate.tasks.gist.settings import request_drafts
from annotate.tasks.gist.triage.store import refresh_outdated_triage
from models_app.models import Job


class GistUndoing(Undoing):
    documents_a_batch = 20

    def revisions(self) -> QuerySet[Item]:
        return Item.objects.filter(judgment__revises__isnull=False).annotate(
            earlier=F("judgment__revises"), earlier_document=F("judgment__revises__item__document")
        )

    def has_official_label(self, item: Item) -> bool:
        return bool(item.judgment.official_gist)

    def remove_official_label(self, item: Item) -> None:
        judgment = item.judgment
        judgment.official_gist = ""
        # Unless people had begun, it stood in for their review, even on a text revised since.
        if item.label and not item.opened:
            clear_outcome(item, item.status)
            judgment.spans = []
            NewLabel.objects.filter(item=item).delete()
        if item.status == Item.Status.OFFICIAL:
            item.status = Item.Status.OPEN
        judgment.save(update_fields=["official_gist"])
        item.save(update_fields=["status"])
        store_outcome(item)
        index_gist(judgment)

    def refill_queue(self, project: Project, later_imports: QuerySet[Job]) -> None:
        refresh_outdated_triage(project)

    def retrain(self, project: Project) -> None:
        super().retrain(project)
        request_drafts(project)
