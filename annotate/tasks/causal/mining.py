"""Turns a project's documents into pairs to review. Near-duplicates become one item."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

from django.db import transaction
from django.db.models import Q

from annotate.jobs.propose import version_for_import
from annotate.models import Document, Item, Project
from annotate.stable_hash import stable_hash
from annotate.tasks.causal.candidate_pairs import CandidatePair
from annotate.tasks.causal.database.file_pairs import file_pairs, read_events
from annotate.tasks.causal.models import ClausePair
from models_app.causal.holdout import SHARES, may_be_set_aside
from models_app.causal.likeness import likeness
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
    candidates: list[CandidatePair]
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

    def mine(
        self, documents: Sequence[Document], worked_ahead: Mapping[str, Any] | None = None
    ) -> MinedBatch:
        found: list[CandidatePair] = []
        for document in documents:
            if worked_ahead and document.digest in worked_ahead:
                document.held_out, saved = worked_ahead[document.digest]
                found += [CandidatePair.from_json(document, one) for one in saved]
            else:
                found += self._candidates(document)
        stored = self.project.pairs.filter(item__document__in=[one for one in documents if one.pk])
        # The same link may be stored under another name or another cut.
        taken = {(key, link[1]) for key, link in stored.values_list("item__document", "connective")}
        found = [
            one for one in found if (one.pair.item.document.pk, one.pair.connective[1]) not in taken
        ]
        fresh = self._scored(self._distinct(found))
        return MinedBatch(documents, fresh, len(found) - len(fresh))

    def work_ahead(self, documents: Sequence[Document]) -> dict[str, Any]:
        """Of new documents. Which pairs are merged is decided only when they are stored."""
        found = [list(self._candidates(document)) for document in documents]
        self._scored(self._distinct(list(chain(*found))))
        return {
            document.digest: [document.held_out, [one.as_json() for one in candidates]]
            for document, candidates in zip(documents, found, strict=True)
        }

    def _candidates(self, document: Document) -> Iterator[CandidatePair]:
        text, wanted = document.text, self.project.connectives
        # Whether a document is held out must not depend on what a project has switched off.
        connectives = {*wanted, *(SHARES.keys() - {"ものだから"})}
        found = mine(text, connectives)
        if not document.pk:
            document.held_out = may_be_set_aside(text, {one.pair(text).family for one in found})
        untrimmed = mine(text, connectives, trimmed=False) if found else []
        for one, other in zip(found, untrimmed, strict=True):
            if one.pair(text).family in wanted:
                item, wide = Item(project=self.project, document=document), other.pair(text)
                yield CandidatePair(ClausePair.at(item, one), wide.key, likeness(wide))

    def _distinct(self, found: list[CandidatePair]) -> list[CandidatePair]:
        likenesses = [(one.pair.likeness, one.wide_likeness) for one in found]
        keys = [(one.pair.key, one.wide_key) for one in found]
        known = self._stored("likeness", likenesses) | self._stored("key", keys)
        fresh = []
        for one, alike, keyed in zip(found, likenesses, keys, strict=True):
            if known.isdisjoint((*alike, *keyed)):
                fresh.append(one)
                known.update((one.pair.likeness, one.pair.key))
        return fresh

    def _scored(self, candidates: list[CandidatePair]) -> list[CandidatePair]:
        unscored = [one for one in candidates if one.probability is None]
        probabilities = self.model.predict([one.pair.clauses for one in unscored], self.progress)
        for one, probability in zip(unscored, probabilities, strict=True):
            one.probability, one.events = probability, read_events(one.pair)
        return candidates

    def _stored(self, field: str, values: list[tuple[str, str]]) -> set[str]:
        stored: set[str] = set()
        for start in range(0, len(values), BATCH):
            wanted = {f"{field}__in": set(chain(*values[start : start + BATCH]))}
            stored.update(self.project.pairs.filter(**wanted).values_list(field, flat=True))
        return stored

    @transaction.atomic
    def store(self, mined: MinedBatch) -> Counter[str]:
        """Documents that are not yet stored are stored together with their pairs."""
        documents, pairs = mined.documents, [one.pair for one in mined.candidates]
        self.project.lock()
        reserved = out_of_queue(documents)
        Document.objects.bulk_create([one for one in documents if not one.pk])
        for one in mined.candidates:
            item = one.pair.item
            item.position, item.proposed_by = stable_hash(one.pair.key), self.version
            item.probability = one.probability
            if item.document.pk in reserved:
                item.status = Item.Status.SET_ASIDE
        Item.objects.bulk_create(pair.item for pair in pairs)
        ClausePair.objects.bulk_create(pairs)
        file_pairs(self.project, pairs, [one.events for one in mined.candidates])
        return Counter(pairs=len(pairs), merged=mined.merged)
