"""Turns a project's documents into pairs to review. Near-duplicates become one item."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

from django.db import transaction
from django.db.models import Q

from annotate.jobs.propose import version_for_import
from annotate.models import Document, Item, Project
from annotate.stable_hash import stable_hash
from annotate.tasks.causal.database.file_pairs import PairEvents, file_pairs, read_events
from annotate.tasks.causal.models import ClausePair
from models_app.causal.holdout import SHARES, may_be_set_aside
from models_app.causal.likeness import likeness
from models_app.causal.mine import mine
from models_app.causal.model import CausalModel
from models_app.causal.pairs import Pair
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
    events: list[PairEvents]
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
        found = [one for document in documents for one in self._candidates(document)]
        stored = self.project.pairs.filter(item__document__in=[one for one in documents if one.pk])
        # The same link may be stored under another name or another cut.
        taken = {(key, link[1]) for key, link in stored.values_list("item__document", "connective")}
        found = [
            (pair, wide)
            for pair, wide in found
            if (pair.item.document.pk, pair.connective[1]) not in taken
        ]
        pairs = self._distinct(found)
        probabilities = self.model.predict([one.clauses for one in pairs], self.progress)
        events = list(map(read_events, pairs))
        return MinedBatch(documents, pairs, probabilities, events, len(found) - len(pairs))

    def _candidates(self, document: Document) -> Iterator[tuple[ClausePair, Pair]]:
        """Each with its untrimmed wording, under which the project may hold it already."""
        text, wanted = document.text, self.project.connectives
        # Whether a document is held out must not depend on what a project has switched off.
        connectives = {*wanted, *(SHARES.keys() - {"ものだから"})}
        found = mine(text, connectives)
        if not document.pk:
            document.held_out = may_be_set_aside(text, {one.pair(text).family for one in found})
        untrimmed = mine(text, connectives, trimmed=False) if found else []
        for one, wide in zip(found, untrimmed, strict=True):
            if one.pair(text).family in wanted:
                item = Item(project=self.project, document=document)
                yield ClausePair.at(item, one), wide.pair(text)

    def _distinct(self, found: list[tuple[ClausePair, Pair]]) -> list[ClausePair]:
        likenesses = [(pair.likeness, likeness(wide)) for pair, wide in found]
        keys = [(pair.key, wide.key) for pair, wide in found]
        known = self._stored("likeness", likenesses) | self._stored("key", keys)
        fresh = []
        for (pair, _), alike, keyed in zip(found, likenesses, keys, strict=True):
            if known.isdisjoint((*alike, *keyed)):
                fresh.append(pair)
                known.update((pair.likeness, pair.key))
        return fresh

    def _stored(self, field: str, values: list[tuple[str, str]]) -> set[str]:
        stored: set[str] = set()
        for start in range(0, len(values), BATCH):
            wanted = {f"{field}__in": set(chain(*values[start : start + BATCH]))}
            stored.update(self.project.pairs.filter(**wanted).values_list(field, flat=True))
        return stored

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
        file_pairs(self.project, pairs, mined.events)
        return Counter(pairs=len(pairs), merged=mined.merged)
