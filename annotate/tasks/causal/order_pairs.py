from django.db import connection, transaction

from annotate.actions.queue.claim_items import FRONT
from annotate.models import Item, Project
from annotate.stable_hash import stable_hash

# Turns a cost between 0 and 1 into a position.
STEP = 10**12
MOVES_AT_ONCE = 2000
MOVE = f"UPDATE {Item._meta.db_table} SET position = %s WHERE id = %s AND position <> {FRONT}"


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
