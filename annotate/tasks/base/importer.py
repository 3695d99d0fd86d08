"""Stores the rows of one import, a batch at a time."""

from collections.abc import Mapping
from typing import Any

from annotate.formats.upload_reader import LabelledText, LabelsById, TextRecord
from annotate.jobs.imported_labels import ImportedLabels
from annotate.jobs.propose import unopened_items
from annotate.jobs.read_uploads import REPEAT_COUNTS, Repeats
from annotate.models import Project
from annotate.stable_hash import stable_hash
from models_app.digests import exact_digest
from models_app.jobs.perform import Run
from models_app.jobs.queue import start_once
from models_app.models import Job, ModelVersion
from models_app.problems import Problem, gettext_noop

UploadedRow = LabelledText[Any] | LabelsById
DOCUMENTS_ADDED = gettext_noop("Documents added: %(count)d.")


class Importer:
    """As it stands, each new text becomes one item, and a later job makes its proposal."""

    # A batch is full once its rows weigh this much.
    batch_size = 50
    # What the job says of each of `counts`.
    count_notes: Mapping[str, str] = {"documents": DOCUMENTS_ADDED, **REPEAT_COUNTS}

    def __init__(self, run: Run, project: Project) -> None:
        self.run, self.project = run, project
        self.counts, self.labels = run.counts("rows"), ImportedLabels(run, project)
        self.repeats = Repeats(self.counts)
        # What `work_ahead` gave on another worker for the batch in hand. It may lack any row.
        self.worked_ahead: Mapping[str, Any] = {}

    def takes(self, row: UploadedRow | Problem) -> bool:
        """False for what the upload asked to have passed over."""
        return True

    def weigh(self, row: UploadedRow) -> int:
        return 1

    def add_batch(self, rows: list[UploadedRow]) -> None:
        """Does any slow work first, then stores everything in one `run.storing_batch()`."""
        self.run.stay_cancellable(0)
        with self.run.storing_batch():
            self.project.lock()
            for row in rows:
                if isinstance(row, LabelsById):
                    self.labels.give_by_id(row)
                else:
                    self._add_text(row)

    def queue_what_was_stored(self) -> None:
        """Called however the import ends."""
        if unopened_items(project=self.project, proposed_by=None).exists():
            start_once(self.project.lineage, Job.Task.PROPOSE)

    def follow_up(self) -> None:
        """Called once the whole import is stored."""

    def is_said_of_none(self, count_name: str) -> bool:
        """Whether the job reports this count even when it is 0."""
        return count_name == "documents"

    def document_fields(self, record: TextRecord) -> dict[str, object]:
        return {
            "external_id": record.id,
            "source": record.place,
            "text": record.text,
            "imported_by": self.run.job,
        }

    # A task whose rows take long to prepare fills these in, so that workers can share an import.

    def scoring_version(self) -> ModelVersion | None:
        """The one that makes the import's proposals. Without one, the import asks for no help."""
        return None

    def score_with(self, version: ModelVersion) -> None:
        """On a helper, since another version may have gone live since the import began."""

    def work_ahead(self, rows: list[UploadedRow]) -> dict[str, Any]:
        """On a helper: the slow work of `add_batch`, as JSON. It stores nothing."""
        return {}

    def _add_text(self, row: LabelledText[TextRecord]) -> None:
        digest, fields = exact_digest(row.text), self.document_fields(row.record)
        document, is_new = self.project.documents.get_or_create(digest=digest, defaults=fields)
        if is_new:
            item = self.project.items.create(document=document, position=stable_hash(digest))
            self.counts["documents"] += 1
        else:
            item = document.items.earliest("pk")
            is_own = document.imported_by_id == self.run.job.pk
            self.repeats.count(digest, is_own=is_own, has_labels=bool(row.answers))
        self.labels.give(item, row.answers, row.record.place, row.in_set)
