from collections.abc import Sequence
from typing import NamedTuple

from django.db import connection, transaction

from annotate.actions.queue.claim_items import FRONT
from annotate.models import Item, Project
from annotate.stable_hash import falls_within, stable_hash
from annotate.tasks.causal.blind_pairs import key_falls_blind

# Turns a cost between 0 and 1 into a position.
STEP = 10**12
# Later than any `stable_hash`.
BACK = 2**61
# The share of the pairs with a proposal from which a mixed queue picks, and how many at a time.
PICKABLE_PERCENT, MOST_PICKED = 50, 2000
MOVES_AT_ONCE = 2000
MOVE = (
    f"UPDATE {Item._meta.db_table} "
    "SET position = %s, picked = CASE WHEN opened THEN picked ELSE %s END "
    f"WHERE id = %s AND position <> {FRONT}"
)


class QueuedPair(NamedTuple):
    pk: int
    key: str
    cause_words: str
    effect_words: str
    position: int
    probability: float | None
    opened: bool
    picked: bool


def order_pairs(project: Project) -> None:
    """Queue pairs in the project's order. It reads them all, so only a job should call it."""
    project.refresh_from_db()
    queued = project.pairs.filter(item__evaluation=None, item__status=Item.Status.OPEN)
    fields = *QueuedPair._fields[:4], *(f"item__{name}" for name in QueuedPair._fields[4:])
    pairs = list(map(QueuedPair._make, queued.order_by("key").values_list(*fields)))
    picked = [_is_picked(project, one) for one in pairs]
    if project.queue_order == Project.QueueOrder.MIXED:
        positions = _mixed_positions(pairs, picked)
    elif project.queue_order == Project.QueueOrder.RANDOM:
        positions = [stable_hash(one.key) for one in pairs]
    else:
        uncertain = project.queue_order == Project.QueueOrder.UNCERTAIN
        positions = [int(cost * STEP) for cost in _costs(pairs, uncertain=uncertain)]
    moves = [
        (position, is_picked, one.pk)
        for one, position, is_picked in zip(pairs, positions, picked, strict=True)
        if (position, is_picked) != (one.position, one.picked)
    ]
    for start in range(0, len(moves), MOVES_AT_ONCE):
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.executemany(MOVE, moves[start : start + MOVES_AT_ONCE])


def _is_picked(project: Project, pair: QueuedPair) -> bool:
    """Chance splits the pairs before uncertainty is looked at, so the rest stay a fair sample."""
    if pair.opened:
        return pair.picked
    return (
        project.queue_order == Project.QueueOrder.MIXED
        and not key_falls_blind(project, pair.key)
        and falls_within(PICKABLE_PERCENT, "picked", pair.key)
    )


def _mixed_positions(pairs: Sequence[QueuedPair], picked: Sequence[bool]) -> list[int]:
    """The fair sample keeps its random order, and the picked are dealt evenly in between.

    They are placed by the pairs that still wait, so sorting again never crowds the sample out.
    """
    positions = [stable_hash(one.key) for one in pairs]
    waiting = [at for at, one in enumerate(pairs) if not one.opened]
    fair = sorted(positions[at] for at in waiting if not picked[at]) or [0]
    pickable = [at for at in waiting if picked[at]]
    costs = _costs([pairs[at] for at in pickable], uncertain=True)
    for rank, (_, at) in enumerate(sorted(zip(costs, pickable, strict=True))):
        if rank < MOST_PICKED:
            positions[at] = fair[rank * len(fair) // len(pickable)] + 1 + rank
        else:
            positions[at] += BACK
    return [one.position if one.opened else new for one, new in zip(pairs, positions, strict=True)]


def _costs(pairs: Sequence[QueuedPair], *, uncertain: bool) -> list[float]:
    from models_app.causal.review_order import confident_first, uncertain_first

    chances = [0.5 if one.probability is None else one.probability for one in pairs]
    clauses = [(one.cause_words, one.effect_words) for one in pairs]
    return list(uncertain_first(chances, clauses) if uncertain else confident_first(chances))
