"""What is still here of an import, and which of it an undo removes."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Q, QuerySet

from annotate.models import Decision, Document, ImportChange, Item, Message, Review, User
from models_app.models import Job

Change = ImportChange.Change


@dataclass(frozen=True)
class UndoPreview:
    texts: int
    pairs: int
    answers: int
    settlements: int
    official_gists: int
    evaluation_sets: int
    restored_texts: int
    kept_texts: int
    kept_pairs: int
    has_trained_since: bool
    has_imported_since: bool

    @property
    def removes_nothing(self) -> bool:
        labels = self.answers + self.settlements + self.official_gists + self.evaluation_sets
        return not self.texts + self.pairs + labels


class ImportContents:
    """`undoer` is the admin who undoes it, whose own claims keep nothing."""

    def __init__(self, job: Job, undoer: User | None) -> None:
        self.job, self.undoer, self.project = job, undoer, job.lineage.project
        self.undoing = self.project.task.importing.undoing
        self.documents = Document.objects.filter(imported_by=job)
        self.decisions = Decision.objects.filter(imported_by=job)
        self.evaluations = self.project.evaluations.filter(imported_by=job)

    def changed_items(self, change: ImportChange.Change) -> QuerySet[Item]:
        changes = ImportChange.objects.filter(job=self.job, change=change)
        return Item.objects.filter(pk__in=changes.values("item"))

    def items_put_in_sets(self) -> QuerySet[Item]:
        """In its own sets, or in one that an earlier import had begun."""
        begun = self.project.evaluations.filter(imported_by__lt=self.job.pk)
        joined = Q(evaluation__in=begun, pk__in=self.changed_items(Change.HELD_OUT).values("pk"))
        return Item.objects.filter(Q(evaluation__in=self.evaluations) | joined)

    def in_use(self, items: QuerySet[Item]) -> QuerySet[Item]:
        """Those that people have worked on or have open, or that anything else builds on."""
        item = OuterRef("pk")
        decisions = Decision.objects.filter(item=item).exclude(imported_by=self.job)
        claims = Review.objects.holding().filter(item=item, assigned=False)
        later = ImportChange.objects.filter(item=item).exclude(job=self.job)
        in_other_set = Q(evaluation__isnull=False) & ~Q(
            pk__in=self.items_put_in_sets().values("pk")
        )
        return items.filter(
            Exists(decisions.exclude(action=Decision.Action.SKIP, comment=""))
            | Exists(Message.objects.filter(item=item))
            | Exists(claims.exclude(user=self.undoer))
            | Exists(later.exclude(change=Change.HELD_OUT))
            | in_other_set
        )

    def removable_documents(self, documents: QuerySet[Document]) -> set[int]:
        """A document stays whole if any item of it is in use, and so does its earlier text."""
        used = self.in_use(Item.objects.filter(document__in=documents)).values("document")
        removable = set(documents.exclude(pk__in=used).values_list("pk", flat=True))
        revisions = self.undoing.revisions().filter(earlier_document__in=documents).order_by("-pk")
        for earlier, later in revisions.values_list("earlier_document", "document"):
            if later not in removable:
                removable.discard(earlier)
        return removable

    def removable_items(self, added: QuerySet[Item]) -> QuerySet[Item]:
        return added.exclude(pk__in=self.in_use(added).values("pk"))

    def later_imports(self) -> QuerySet[Job]:
        later = self.job.lineage.jobs.filter(task__in=Job.IMPORTS, pk__gt=self.job.pk)
        return later.filter(undone_at=None)

    def has_trained_since(self) -> bool:
        versions = self.job.lineage.versions.filter(number__gt=0)
        return versions.filter(created_at__gte=self.job.created_at).exists()

    def preview(self) -> UndoPreview:
        removable = self.removable_documents(self.documents)
        added = self.changed_items(Change.PAIR_ADDED)
        counted = Item.objects.all() if self.undoing.counts_items else Item.objects.none()
        items = counted.filter(document__in=self.documents)
        in_removable = _count_in(removable, items.values_list("document", flat=True))
        removed_items = in_removable + self.removable_items(added).count()
        superseded = self.changed_items(Change.SUPERSEDED).exclude(document__in=self.documents)
        revisions = self.undoing.revisions().filter(earlier__in=superseded)
        return UndoPreview(
            texts=len(removable),
            pairs=removed_items,
            answers=self.decisions.exclude(action=Decision.Action.SETTLE).count(),
            settlements=self.decisions.filter(action=Decision.Action.SETTLE).count(),
            official_gists=self.changed_items(Change.GIST_ADDED).count(),
            evaluation_sets=self.evaluations.count(),
            restored_texts=_count_in(removable, revisions.values_list("document", flat=True)),
            kept_texts=self.documents.count() - len(removable),
            kept_pairs=items.count() + added.count() - removed_items,
            has_trained_since=self.has_trained_since(),
            has_imported_since=self.later_imports().exists(),
        )


def _count_in(wanted: set[int], keys: Iterable[int]) -> int:
    return sum(key in wanted for key in keys)
