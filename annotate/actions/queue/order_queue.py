from django.db import connection, transaction
from django.db.models import BigIntegerField, F, OuterRef, QuerySet, Subquery
from django.db.models.functions import Cast

from annotate.models import Item, Project
from annotate.stable_hash import stable_hash
from annotate.tasks.gist.models import Judgment

STEPS = 1000
# More than any document's key, so that the order of import only breaks ties.
STEP = 10**12
# The position of the pairs that a bootstrap waits for.
FRONT = -1
MOVES_AT_ONCE = 2000
MOVE = f"UPDATE {Item._meta.db_table} SET position = %s WHERE id = %s AND position <> {FRONT}"


def order_judgments(project: Project, items: QuerySet[Item]) -> None:
    """Queue judgments in the order of import, or with the most contested first."""
    queued = items.filter(evaluation=None, status__in=Item.VOTED)
    if not project.contested_first:
        queued.update(position=F("document"))
        return
    disagreement = Subquery(Judgment.objects.filter(pk=OuterRef("pk")).values("disagreement"))
    lead = Cast(disagreement * STEPS, BigIntegerField()) * STEP
    queued.update(position=Cast("document", BigIntegerField()) - lead)


def order_pairs(project: Project) -> None:
    """Queue pairs in the project's order. It reads them all, so only a job should call it."""
    from models_app.causal.review_order import confident_first, uncertain_first

    project.refresh_from_db()
    queued = project.pairs.filter(item__evaluation=None, item__status=Item.Status.OPEN)
    fields = "pk", "item__position", "key", "item__probability", "cause_words", "effect_words"
    rows = list(queued.order_by("key").values_list(*fields))
    probabilities = [0.5 if row[3] is None else row[3] for row in rows]
    if project.queue_order == Project.QueueOrder.RANDOM:
        positions = [stable_hash(row[2]) for row in rows]
    else:
        uncertain = project.queue_order == Project.QueueOrder.UNCERTAIN
        clauses = [(row[4], row[5]) for row in rows]
        costs = (
            uncertain_first(probabilities, clauses) if uncertain else confident_first(probabilities)
        )
        positions = [int(cost * STEP) for cost in costs]
    moves = [(new, row[0]) for new, row in zip(positions, rows, strict=True) if new != row[1]]
    for start in range(0, len(moves), MOVES_AT_ONCE):
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.executemany(MOVE, moves[start : start + MOVES_AT_ONCE])
