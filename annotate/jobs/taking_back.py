"""The steps of undoing an import. Each takes one batch, with the project locked."""

from collections import Counter

from django.db.models import QuerySet

from annotate.actions.compare import compare
from annotate.actions.confirm import confirm
from annotate.models import Decision, Document, ImportChange, Item, Judgment, Review
from annotate.models.people import STAND_IN
from annotate.models.projects import NewLabel
from annotate.reports.imported import Change, Imported
from annotate.search.index import index_gist

RULINGS = (Decision.Action.SETTLE, Decision.Action.REOPEN)


def remove_documents(imported: Imported, counts: Counter[str], batch: QuerySet[Document]) -> None:
    removable = imported.removable_documents(batch)
    revisions = Judgment.objects.filter(item__document__in=removable).exclude(revises=None)
    earlier = list(revisions.values_list("revises", flat=True))
    _delete_items(imported, counts, Item.objects.filter(document__in=removable))
    Document.objects.filter(pk__in=removable).only("pk").delete()
    counts["texts"] += len(removable)
    superseded = ImportChange.objects.filter(kind=Change.SUPERSEDED, item__in=earlier)
    for change in superseded.select_related("item__document"):
        _restore_superseded(change)
        counts["restored"] += change.item.document.imported_by_id != imported.job.pk


def remove_pairs(imported: Imported, counts: Counter[str], batch: QuerySet[Item]) -> None:
    removable = list(imported.removable_pairs(batch).values_list("pk", flat=True))
    _delete_items(imported, counts, Item.objects.filter(pk__in=removable))


def _delete_items(imported: Imported, counts: Counter[str], items: QuerySet[Item]) -> None:
    counts["labels"] += imported.decisions.filter(item__in=items).count()
    if imported.project.is_gist:
        counts["gists"] += ImportChange.objects.filter(
            kind=Change.GIST_ADDED, item__in=items
        ).count()
    else:
        counts["pairs"] += items.count()
    items.delete()


def _restore_superseded(change: ImportChange) -> None:
    item = change.item
    item.status, item.confirmed_at = change.status, change.confirmed_at
    # The import that brought its official gist may have been undone since.
    if item.status == Item.Status.OFFICIAL and not item.judgment.official_gist:
        item.status, item.confirmed_at = Item.Status.OPEN, None
    item.save(update_fields=["status", "confirmed_at"])
    change.delete()
    confirm(item)


def remove_labels(imported: Imported, counts: Counter[str], batch: QuerySet[Item]) -> None:
    """From items that stay. Those in an imported set leave it."""
    sets = set(imported.evaluations.values_list("pk", flat=True))
    for key in list(batch.values_list("pk", flat=True)):
        # One at a time, since leaving a set changes the other items of a document.
        item = Item.objects.get(pk=key)
        item.project = imported.project
        decisions = imported.decisions.filter(item=item)
        answered = list(item.reviews.filter(decision__in=decisions))
        counts["labels"] += decisions.count()
        decisions.delete()
        item.refresh_from_db(fields=["settlement"])
        for review in answered:
            _restore_review(review, item)
        if item.evaluation_id in sets:
            _leave_set(item)
        _forget_import(item)
        confirm(item)
        if not item.label:
            NewLabel.objects.filter(item=item).delete()


def _restore_review(review: Review, item: Item) -> None:
    """An import answers only for someone who had no answer standing."""
    own = item.decisions.filter(user=review.user_id).order_by("pk")
    review.item, review.decision = item, own.exclude(action__in=RULINGS).last()
    has_skipped = review.decision and review.decision.action == Decision.Action.SKIP
    review.state = Review.State.SKIPPED if has_skipped else Review.State.WAITING
    review.label, review.revision = "", review.revision + 1
    review.seconds = sum(seconds or 0 for seconds in own.values_list("seconds", flat=True))
    has_discussed = item.messages.filter(user=review.user_id).exists()
    review.final = review.saw_others or has_discussed or own.filter(action__in=RULINGS).exists()
    compare(review)
    if review.decision or review.final or review.assigned or review.held_until:
        review.save()
    else:
        review.delete()


def _leave_set(item: Item) -> None:
    """The other pairs of its document were kept out of the queue for the set's sake."""
    item.evaluation = None
    item.save(update_fields=["evaluation"])
    item.reviews.exclude(state=Review.State.ANSWERED).update(assigned=False, held_until=None)
    siblings = item.document.items.all()
    if not siblings.exclude(evaluation=None).exists():
        siblings.filter(status=Item.Status.SET_ASIDE).update(status=Item.Status.OPEN)
        item.refresh_from_db(fields=["status"])


def _forget_import(item: Item) -> None:
    decisions = item.decisions.all()
    elsewhere = decisions.exclude(imported_by=None) | decisions.filter(
        user__username__endswith=STAND_IN
    )
    item.labelled_elsewhere = item.labelled_elsewhere and elsewhere.exists()
    if not decisions.exists() and not item.messages.exists():
        # All that these people saw is gone, so they can label it.
        item.reviews.update(final=False, saw_others=False)
        item.reviews.filter(assigned=False, held_until=None).delete()
        # A pair whose label may have trained must never be drawn into a set.
        item.opened = item.reviews.exists() or item.document.held_out
    item.save(update_fields=["labelled_elsewhere", "opened"])


def remove_official_gists(imported: Imported, counts: Counter[str], batch: QuerySet[Item]) -> None:
    for item in batch.select_related("judgment"):
        item.project, judgment = imported.project, item.judgment
        judgment.official_gist = ""
        # Unless people had begun, it stood in for their review, even on a text revised since.
        if item.label and not item.opened:
            judgment.spans, item.label, item.confirmed_at = [], "", None
            NewLabel.objects.filter(item=item).delete()
        if item.status == Item.Status.OFFICIAL:
            item.status = Item.Status.OPEN
        judgment.save(update_fields=["official_gist", "spans"])
        item.save(update_fields=["status", "label", "confirmed_at"])
        confirm(item)
        index_gist(judgment)
        checks = item.document.items.filter(status=Item.Status.CHECK)
        checks.exclude(pk__in=imported.in_use(checks).values("pk")).delete()
        item.import_changes.filter(kind=Change.GIST_ADDED).delete()
        counts["gists"] += 1
