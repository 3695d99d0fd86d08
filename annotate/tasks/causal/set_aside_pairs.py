from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from annotate.models import Item, Project
from annotate.tasks.causal.models import ClausePair

# Three default evaluation sets' worth, less what near-duplicates and reserves take.
QUOTAS = {"から": 150, "ので": 150, "ため": 300}
# A smaller project needs every pair in its queue.
FEWEST_PAIRS = 1000


def untouched_pairs(project: Project) -> QuerySet[ClausePair]:
    """Pairs of documents that no model trained on, nobody has seen, and no set has used."""
    siblings = Item.objects.filter(document=OuterRef("item__document"))
    return (
        project.pairs.filter(item__document__held_out=True)
        .exclude(Exists(siblings.filter(opened=True)))
        .exclude(Exists(siblings.exclude(evaluation=None)))
    )


@transaction.atomic
def set_aside_pairs(project: Project) -> int:
    """Keep enough documents out of the queue that a set can be drawn however late."""
    project.lock()
    if project.pairs.count() < FEWEST_PAIRS:
        return 0
    count = 0
    for family, quota in QUOTAS.items():
        pairs = untouched_pairs(project).filter(family=family)
        short = max(0, quota - pairs.filter(item__status=Item.Status.SET_ASIDE).count())
        queued = pairs.filter(item__status=Item.Status.OPEN).order_by("key")
        documents = list(queued.values_list("item__document", flat=True)[:short])
        items = Item.objects.filter(document__in=documents, status=Item.Status.OPEN)
        count += items.update(status=Item.Status.SET_ASIDE)
    return count
