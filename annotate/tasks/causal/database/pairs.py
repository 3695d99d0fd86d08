"""The causality database: the pairs that people confirmed, and those that the model proposes."""

from collections.abc import Iterator
from typing import Any

from django.db.models import Case, F, Q, QuerySet, When

from annotate.blindness import changeable_answers, note_outcomes_shown
from annotate.models import Item, Membership
from annotate.tasks.causal.blind_pairs import falls_blind
from annotate.tasks.causal.labels import PairLabel
from annotate.tasks.causal.models import ClausePair
from models_app.causal.searching import folded

COLUMNS = ("id", "cause", "connective", "effect", "causal", "probability", "sentence", "source")
USUAL_LEAST_PERCENT = 50


def matching_pairs(
    member: Membership, cause: str, effect: str, show: str, least: int | None
) -> QuerySet[ClausePair]:
    """Words are separated by spaces, and all must occur. Evaluation items are never listed.

    Each has a `probability`, which is None while the member can change an answer given blind.
    """
    note_outcomes_shown(member, member.project.items.filter(evaluation=None))
    answered_blind = changeable_answers(member).filter(item__blind=True).values("item")
    held = member.reviews.holding().values("item")
    blind = Q(item__blind=True) | Q(falls_blind(member.project), item__opened=False)
    pairs = (
        member.project.pairs.filter(item__evaluation=None, item__status__in=Item.VOTED)
        .exclude(item__label=PairLabel.BAD_SPLIT)
        .exclude(blind, item__status=Item.Status.OPEN)
        .exclude(item__in=held.filter(item__status=Item.Status.CONFIRMED))
        .exclude(item__blind=True, item__in=held)
        .annotate(probability=Case(When(~Q(item__in=answered_blind), then="item__probability")))
    )
    for field, query in (("cause_words", cause), ("effect_words", effect)):
        for word in query.split():
            pairs = pairs.filter(**{f"{field}__contains": folded(word)})
    if least is None:
        least = 0 if show == "all" else USUAL_LEAST_PERCENT
    confirmed = Q(item__label=PairLabel.CAUSAL)
    proposed = Q(item__label="", probability__gte=least / 100) if least else Q(item__label="")
    wanted = {
        "": confirmed | proposed,
        "confirmed": confirmed,
        "rejected": Q(item__label=PairLabel.NOT_CAUSAL),
        "all": ~Q(item__label="") | proposed,
    }
    return (
        pairs.filter(wanted[show])
        .select_related("item__document")
        .order_by(
            Case(When(confirmed, then=0), default=1),
            F("probability").desc(nulls_last=True),
            "pk",
        )
    )


def pair_records(pairs: QuerySet[Any]) -> Iterator[dict[str, Any]]:
    """`causal` is people's verdict, and is empty where there is only the model's probability."""
    for pair in pairs.iterator(500):
        item, clauses = pair.item, pair.clauses
        yield dict(
            zip(
                COLUMNS,
                [
                    *(pair.pk, clauses.cause, clauses.connective, clauses.effect),
                    item.label == PairLabel.CAUSAL if item.label else None,
                    None if pair.probability is None else round(pair.probability, 4),
                    pair.wording(pair.sentence),
                    str(item.document),
                ],
                strict=True,
            )
        )
