"""The causality database: the pairs that people confirmed, and those that the model proposes."""

from collections import Counter
from typing import Any

from django.db.models import Case, Count, F, Q, QuerySet, When

from annotate.blindness import changeable_answers
from annotate.models import Item, Membership
from annotate.tasks.causal.blind_pairs import falls_blind
from annotate.tasks.causal.database.file_pairs import source_file_of
from annotate.tasks.causal.database.hidden_pairs import reviews_of_hidden_pairs
from annotate.tasks.causal.database.link_counts import LinkCounts
from annotate.tasks.causal.database.models import ClauseEvent
from annotate.tasks.causal.database.questions import Question, Topic, document_conditions
from annotate.tasks.causal.labels import PairLabel
from annotate.tasks.causal.models import ClausePair
from models_app.causal.searching import folded

COLUMNS = (
    *("id", "cause", "connective", "effect", "causal", "probability", "sentence", "source"),
    *("cause_event", "effect_event", "date", "source_file"),
)
RELATED = ("item__document", "item__filed__cause_event", "item__filed__effect_event")
MOST_WORDINGS = 40
USUAL_LEAST_PERCENT = 50


def matching_pairs(
    member: Membership, cause: str, effect: str, show: str, least: int | None
) -> QuerySet[ClausePair]:
    """Words are separated by spaces, and all must occur. Evaluation items are never listed.

    Each has a `probability`, which is None while the member can change an answer given blind.
    """
    blind = Q(item__blind=True) | Q(falls_blind(member.project), item__opened=False)
    pairs = _with_probability(
        member,
        member.project.pairs.filter(item__evaluation=None, item__status__in=Item.VOTED)
        .exclude(item__label=PairLabel.BAD_SPLIT)
        .exclude(blind, item__status=Item.Status.OPEN)
        .exclude(item__in=reviews_of_hidden_pairs(member).values("item")),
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
        .select_related(*RELATED)
        .order_by(
            Case(When(confirmed, then=0), default=1),
            F("probability").desc(nulls_last=True),
            "pk",
        )
    )


def searched_pairs(member: Membership, asked: dict[str, Any]) -> QuerySet[ClausePair]:
    """From the fields of `SearchForm`."""
    pairs = matching_pairs(member, *(asked[name] for name in ("cause", "effect", "show", "least")))
    conditions = document_conditions(member.project, asked)
    return pairs.filter(**{f"item__filed__{name}": value for name, value in conditions.items()})


def pairs_of_link(
    counts: LinkCounts, question: Question | None, other: int | None
) -> QuerySet[ClausePair]:
    """Exactly those that were counted: the confirmed first, and then the latest."""
    pairs = ClausePair.objects.filter(pk__in=counts.pairs(question, other).values("pk"))
    order = "-item__filed__standing", "-item__filed__day", "pk"
    return _with_probability(counts.member, pairs).select_related(*RELATED).order_by(*order)


def wordings_of_event(counts: LinkCounts, event: ClauseEvent) -> list[tuple[str, int]]:
    """The commonest, each with how many of the counted pairs have it."""
    question, wordings = Question(Topic.of_event(event)), Counter[str]()
    for asked in (question, question.opposite):
        rows = counts.pairs(asked).values_list(f"item__pair__{asked.side}_words")
        for words, count in rows.annotate(count=Count("pk")).order_by("-count")[:MOST_WORDINGS]:
            # The clause itself comes last among its words.
            wordings[words.split(" ")[-1]] += count
    return wordings.most_common(MOST_WORDINGS)


def pair_record(pair: Any) -> dict[str, Any]:
    """`causal` is people's verdict, and is empty where there is only the model's probability."""
    item, clauses, filed = pair.item, pair.clauses, getattr(pair.item, "filed", None)
    events = (filed.cause_event, filed.effect_event) if filed else (None, None)
    values = [
        *(pair.pk, clauses.cause, clauses.connective, clauses.effect),
        item.label == PairLabel.CAUSAL if item.label else None,
        None if pair.probability is None else round(pair.probability, 4),
        pair.wording(pair.sentence),
        str(item.document),
        *(event.name if event else None for event in events),
        item.document.date or None,
        source_file_of(item.document),
    ]
    return dict(zip(COLUMNS, values, strict=True))


def _with_probability(member: Membership, pairs: QuerySet[ClausePair]) -> QuerySet[Any]:
    answered_blind = changeable_answers(member).filter(item__blind=True).values("item")
    return pairs.annotate(
        probability=Case(When(~Q(item__in=answered_blind), then="item__probability"))
    )
