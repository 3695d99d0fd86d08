"""A project's documents as a bootstrap reads them. Each is mined once, and that goes with it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from django.db import transaction
from django.db.models import QuerySet

from annotate.models import Document, Project
from annotate.tasks.causal.models import StoredMining
from models_app.causal.bootstrap.mined_documents import MinedDocument, mine_document, mining_key
from models_app.causal.recipes import CausalRecipe

BATCH = 500


@dataclass(frozen=True)
class MinedCorpus:
    project: Project
    documents: QuerySet[Document]
    recipe: CausalRecipe

    def __len__(self) -> int:
        return len(self._document_ids)

    def __iter__(self) -> Iterator[MinedDocument]:
        key = mining_key(self.recipe)
        for start in range(0, len(self), BATCH):
            batch = self._document_ids[start : start + BATCH]
            rows = StoredMining.objects.filter(pk__in=batch, key=key)
            stored = dict(rows.values_list("pk", "content"))
            yield from map(MinedDocument.from_json, stored.values())
            missing, fresh = Document.objects.filter(pk__in=set(batch) - stored.keys()), []
            for document_id, text in missing.values_list("pk", "text"):
                found = mine_document(text, self.recipe)
                fresh.append(StoredMining(pk=document_id, key=key, content=found.as_json()))
                yield found
            if fresh:
                self._store(fresh)

    @cached_property
    def _document_ids(self) -> list[int]:
        return sorted(self.documents.values_list("pk", flat=True))

    @transaction.atomic
    def _store(self, rows: list[StoredMining]) -> None:
        """Leaves out any document that was deleted while it was mined."""
        self.project.lock()
        remaining = Document.objects.filter(pk__in=[row.pk for row in rows])
        document_ids = set(remaining.values_list("pk", flat=True))
        StoredMining.objects.bulk_create(
            (row for row in rows if row.pk in document_ids),
            update_conflicts=True,
            unique_fields=["document"],
            update_fields=["key", "content"],
        )
