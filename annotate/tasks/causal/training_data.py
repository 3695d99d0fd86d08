"""What a causal model may learn from. Evaluation items and their documents are never in it."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from django.db.models import Q, QuerySet

from annotate.models import Document, Item, Project
from annotate.tasks.causal.labels import PairLabel
from annotate.tasks.causal.models import ClausePair
from models_app.causal.likeness import likeness
from models_app.causal.pairs import Labelled
from models_app.digests import fingerprint


@dataclass(frozen=True)
class CausalData:
    documents: QuerySet[Document]
    labelled: list[Labelled]
    # Likenesses of pairs that must not train, even where another document repeats them.
    exclude: set[str]


def causal_data(project: Project, held_out: Collection[str] = ()) -> CausalData:
    labels = labelled(pair for pair in confirmed_pairs(project) if pair.likeness not in held_out)
    unfit = Q(item__document__held_out=True) | Q(item__label=PairLabel.BAD_SPLIT)
    unfit |= Q(item__status=Item.Status.RECUT)
    exclude = set(project.pairs.filter(unfit).values_list("likeness", flat=True))
    documents = project.documents.filter(held_out=False)
    taught = {likeness(one.pair) for one in labels}
    return CausalData(documents, labels, exclude - taught | set(held_out))


def corpus_fingerprint(project: Project, recipe: str) -> str:
    """It changes with the documents that a bootstrap may read."""
    digests = project.documents.filter(held_out=False).values_list("digest", flat=True)
    return fingerprint([recipe, *digests])


def confirmed_pairs(project: Project) -> QuerySet[ClausePair]:
    drawn_documents = project.items.exclude(evaluation=None).values("document")
    return _confirmed(project.pairs.exclude(item__document__in=drawn_documents))


def evaluation_pairs(project: Project) -> list[Labelled]:
    """Of the latest frozen set, to report on."""
    latest = project.evaluations.exclude(frozen_at=None).last()
    return labelled(_confirmed(project.pairs.filter(item__evaluation=latest))) if latest else []


def labelled(pairs: Iterable[ClausePair]) -> list[Labelled]:
    return [Labelled(pair.clauses, pair.item.label == PairLabel.CAUSAL) for pair in pairs]


def _confirmed(pairs: QuerySet[ClausePair]) -> QuerySet[ClausePair]:
    confirmed = pairs.filter(
        item__status=Item.Status.CONFIRMED, item__label__in=[PairLabel.CAUSAL, PairLabel.NOT_CAUSAL]
    )
    return confirmed.select_related("item__document").order_by("pk")
