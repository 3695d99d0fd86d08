from dataclasses import replace
from typing import Any

from annotate.actions.versions.request_training import request_training
from annotate.formats.upload_reader import LabelledText, LabelsById, TextRecord
from annotate.jobs.propose import refresh_if_outdated
from annotate.jobs.read_uploads import REPEAT_COUNTS
from annotate.models import Document, ImportChange, Item, Project
from annotate.stable_hash import stable_hash
from annotate.tasks.base.importer import DOCUMENTS_ADDED, Importer, UploadedRow
from annotate.tasks.causal import mining
from annotate.tasks.causal.database.file_pairs import add_missing_dates, file_pairs, read_events
from annotate.tasks.causal.formats.upload_reader import GivenPair
from annotate.tasks.causal.models import ClausePair
from annotate.tasks.causal.order_pairs import order_pairs
from annotate.tasks.causal.set_aside_pairs import set_aside_pairs
from models_app.causal.mine import FoundPair
from models_app.causal.model import CausalModel
from models_app.causal.pairs import Pair
from models_app.digests import exact_digest
from models_app.jobs.perform import Run
from models_app.models import ModelVersion

GIVEN_AT_ONCE = 25
COUNTS = {
    "documents": DOCUMENTS_ADDED,
    **mining.COUNTS,
    **REPEAT_COUNTS,
}


def _is_to_mine(row: UploadedRow) -> bool:
    return isinstance(row, LabelledText) and not isinstance(row, GivenPair)


def _records_to_mine(rows: list[UploadedRow]) -> list[TextRecord]:
    return [row.record for row in rows if isinstance(row, LabelledText) and _is_to_mine(row)]


class CorpusImporter(Importer):
    batch_size = mining.BATCH
    count_notes = COUNTS

    def __init__(self, run: Run, project: Project) -> None:
        super().__init__(run, project)
        self.miner = mining.Miner.of(project, run.stay_cancellable)

    def weigh(self, row: UploadedRow) -> int:
        """Documents are stored in bulk, and ready-made pairs and labels one by one."""
        return 1 if _is_to_mine(row) else self.batch_size // GIVEN_AT_ONCE

    def add_batch(self, rows: list[UploadedRow]) -> None:
        self.run.stay_cancellable(0)
        records = _records_to_mine(rows)
        documents, repeats = self._new_documents(records)
        mined = self.miner.mine(documents, self.worked_ahead.get(self._mining_key()))
        probabilities = self._score_given(rows)
        with self.run.storing_batch():
            self.counts.update(self.miner.store(mined), documents=len(documents))
            if repeats:
                add_missing_dates(self.project, records)
            for digest, is_own in repeats:
                self.repeats.count(digest, is_own=is_own, has_labels=False)
            for row in rows:
                if isinstance(row, LabelsById):
                    self.labels.give_by_id(row)
                elif isinstance(row, GivenPair):
                    self._add_given(row, probabilities)

    def document_fields(self, record: TextRecord) -> dict[str, object]:
        return super().document_fields(record) | {"date": record.date}

    def queue_what_was_stored(self) -> None:
        self.counts["set_aside"] += set_aside_pairs(self.project)
        order_pairs(self.project)
        refresh_if_outdated(self.project, self.miner.version)

    def follow_up(self) -> None:
        # Even with nothing new: an import that was cancelled may have stored it all.
        if self.project.pairs.exists():
            request_training(self.project)

    def is_said_of_none(self, count_name: str) -> bool:
        return count_name == "pairs" or (count_name == "documents" and not self.counts["pairs"])

    def scoring_version(self) -> ModelVersion:
        return self.miner.version

    def score_with(self, version: ModelVersion) -> None:
        self.miner = replace(self.miner, version=version, model=CausalModel.load(version.path))

    def work_ahead(self, rows: list[UploadedRow]) -> dict[str, Any]:
        self.project.refresh_from_db(fields=["connectives"])
        mined = self.miner.work_ahead(self._new_documents(_records_to_mine(rows))[0])
        return {self._mining_key(): mined}

    def _mining_key(self) -> str:
        """An admin may switch connectives on or off while an import runs."""
        return ",".join(self.project.connectives)

    def _new_documents(
        self, records: list[TextRecord]
    ) -> tuple[list[Document], list[tuple[str, bool]]]:
        """And for each other record its digest, and whether this import brought its text."""
        job, digests = self.run.job, [exact_digest(record.text) for record in records]
        stored = self.project.documents.filter(digest__in=digests)
        origins = dict(stored.values_list("digest", "imported_by"))
        documents, repeats = [], []
        for digest, record in zip(digests, records, strict=True):
            if digest in origins:
                repeats.append((digest, origins[digest] == job.pk))
            else:
                origins[digest] = job.pk
                documents.append(
                    Document(project=self.project, digest=digest, **self.document_fields(record))
                )
        return documents, repeats

    def _score_given(self, rows: list[UploadedRow]) -> dict[str, float]:
        """By key, for the ready-made pairs that the project lacks."""
        given = [row.pair.pair(row.text) for row in rows if isinstance(row, GivenPair)]
        stored = self.project.pairs.filter(key__in=[pair.key for pair in given])
        known = set(stored.values_list("key", flat=True))
        new = {pair.key: pair for pair in given if pair.key not in known}
        scores = self.miner.model.predict(list(new.values()), self.miner.progress)
        return dict(zip(new, scores, strict=True))

    def _add_given(self, row: GivenPair, probabilities: dict[str, float]) -> None:
        """Ready-made pairs are kept as they were cut, even where they are near-duplicates."""
        key = row.pair.pair(row.text).key
        if pair := self._stored_copy(row, key):
            self.repeats.count(key, is_own=self._is_own(pair.item), has_labels=bool(row.answers))
        else:
            pair = self._add_pair(row.record, row.pair, probabilities.get(key))
            self.counts["pairs"] += 1
        self.labels.give(pair.item, row.answers, row.record.place, row.in_set)

    def _stored_copy(self, row: GivenPair, key: str) -> ClausePair | None:
        """An older pair keeps a key that was made with its markup, and is exported under it."""
        spans = row.pair.cause, row.pair.connective, row.pair.effect
        with_markup = Pair(*(row.text[start:end] for start, end in spans))
        found = self.project.pairs.filter(key__in={key, with_markup.key, str(row.record.key)})
        copies = (
            one for one in found.select_related("item") if one.key == key or one.clauses.key == key
        )
        return next(copies, None)

    def _is_own(self, item: Item) -> bool:
        job = self.run.job
        added = item.import_changes.filter(job=job, change=ImportChange.Change.PAIR_ADDED)
        return item.document.imported_by_id == job.pk or added.exists()

    def _add_pair(
        self, record: TextRecord, found: FoundPair, probability: float | None
    ) -> ClausePair:
        document = self.project.documents.get_or_create(
            digest=exact_digest(record.text), defaults=self.document_fields(record)
        )[0]
        item = self.project.items.create(
            document=document,
            status=Item.Status.SET_ASIDE if mining.out_of_queue([document]) else Item.Status.OPEN,
            position=stable_hash(found.pair(record.text).key),
            proposed_by=None if probability is None else self.miner.version,
            probability=probability,
        )
        (pair := ClausePair.at(item, found)).save(force_insert=True)
        file_pairs(self.project, [pair], [read_events(pair)])
        if document.imported_by_id != self.run.job.pk:
            ImportChange.note(self.run.job, item, ImportChange.Change.PAIR_ADDED)
        return pair
