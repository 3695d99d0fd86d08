from django.db.models import BigIntegerField, F, OuterRef, QuerySet, Subquery
from django.db.models.functions import Cast

from annotate.models import Item, Judgment, Project

STEPS = 1000
# More than any document's key, so that the order of import only breaks ties.
STEP = 10**12


def arrange(project: Project, items: QuerySet[Item]) -> None:
    """Queue judgments in the order of import, or with the most contested first."""
    queued = items.filter(evaluation=None, status__in=Item.VOTED)
    if not project.contested_first:
        queued.update(position=F("document"))
        return
    disagreement = Subquery(Judgment.objects.filter(pk=OuterRef("pk")).values("disagreement"))
    lead = Cast(disagreement * STEPS, BigIntegerField()) * STEP
    queued.update(position=Cast("document", BigIntegerField()) - lead)
