"""Turns a project's documents into pairs to review. Near-duplicates become one item."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.db import transaction
from django.db.models import Q

from annotate.jobs.propose import version_for_import
from annotate.models import Document, Item, Project
from annotate.stable_hash import stable_hash
from annotate.tasks.causal.models import ClausePair
from models_app.causal.holdout import SHARES, may_be_set_aside
from models_app.causal.mine import mine
from models_app.causal.model import CausalModel
from models_app.models import ModelVersion
from models_app.problems import gettext_noop
from models_app.progress import Progress

BATCH = 500
COUNTS = {
    "pairs": gettext_noop("New pairs found: %(count)d."),
    "merged": gettext_noop("Merged into a pair that says the same: %(count)d."),
    "set_aside": gettext_noop("Pairs set aside for evaluation: %(count)d."),
}


def out_of_queue(documents: Sequence[Document]) -> set[int]:
    """Those that are kept for evaluation, as any new pair in them must be."""
    siblings = Item.objects.filter(document__in=[one for one in documents if one.pk])
    reserved = siblings.filter(Q(status=Item.Status.SET_ASIDE) | ~Q(evaluation=None))
    return set(reserved.values_list("document", flat=True))


@dataclass(frozen=True)
class MinedBatch:
    """Not yet stored."""

    documents: Sequence[Document]
    pairs: list[ClausePair]
    probabilities: list[float]
    merged: int


@dataclass(frozen=True)
class Miner:
    project: Project
    version: ModelVersion
    model: CausalModel
    progress: Progress

    @classmethod
    def of(cls, project: Project, progress: Progress) -> "Miner":
        version = version_for_import(project)
        return cls(project, version, CausalModel.load(version.path), progress)

    def mine(self, documents: Sequence[Document]) -> MinedBatch:
        found = [pair for document in documents for pair in self._candidates(document)]
        stored = self.project.pairs.filter(item__document__in=[one for one in documents if one.pk])
        # The same link may be stored under another name or another cut.
        taken = {(key, link[1]) for key, link in stored.values_list("item__document", "connective")}
        found = [one for one in found if (one.item.document.pk, one.connective[1]) not in taken]
        pairs = self._distinct(found)
        probabilities = self.model.predict([one.clauses for one in pairs], self.progress)
        return MinedBatch(documents, pairs, probabilities, merged=len(found) - len(pairs))

    def _candidates(self, document: Document) -> Iterator[ClausePair]:
        text, wanted = document.text, self.project.connectives
        # Whether a document is held out must not depend on what a project has switched off.
        found = mine(text, {*wanted, *(SHARES.keys() - {"ものだから"})})
        if not document.pk:
            document.held_out = may_be_set_aside(text, {one.pair(text).family for one in found})
        for one in found:
            if one.pair(text).family in wanted:
                yield ClausePair.at(Item(project=self.project, document=document), one)

    def _distinct(self, found: list[ClausePair]) -> list[ClausePair]:
        first: dict[str, ClausePair] = {}
        for pair in found:
            first.setdefault(pair.likeness, pair)
        pairs = list(first.values())
        known: set[str] = set()
        for start in range(0, len(pairs), BATCH):
            some = pairs[start : start + BATCH]
            for field in ("likeness", "key"):
                wanted = {f"{field}__in": [getattr(one, field) for one in some]}
                known.update(self.project.pairs.filter(**wanted).values_list(field, flat=True))
        fresh = {one.key: one for one in pairs if known.isdisjoint((one.likeness, one.key))}
        return list(fresh.values())

    @transaction.atomic
    def store(self, mined: MinedBatch) -> Counter[str]:
        """Documents that are not yet stored are stored together with their pairs."""
        documents, pairs = mined.documents, mined.pairs
        self.project.lock()
        reserved = out_of_queue(documents)
        Document.objects.bulk_create([one for one in documents if not one.pk])
        for pair, probability in zip(pairs, mined.probabilities, strict=True):
            item = pair.item
            item.position, item.proposed_by = stable_hash(pair.key), self.version
            item.probability = probability
            if item.document.pk in reserved:
                item.status = Item.Status.SET_ASIDE
        Item.objects.bulk_create(pair.item for pair in pairs)
        ClausePair.objects.bulk_create(pairs)
        return Counter(pairs=len(pairs), merged=mined.merged)
