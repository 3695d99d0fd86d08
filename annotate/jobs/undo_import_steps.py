"""The steps of undoing an import. Each takes one batch, with the project locked."""

from collections import Counter

from django.db.models import QuerySet

from annotate.actions.decisions.decision_history import compare_answers
from annotate.actions.outcomes.store_outcome import store_outcome
from annotate.actions.outcomes.write_outcome import resume_outcome
from annotate.models import Decision, Document, EvaluationScore, ImportChange, Item, Review
from annotate.models.people import IMPORTED_USER_SUFFIX
from annotate.models.projects import NewLabel
from annotate.reports.import_contents import Change, ImportContents

RULINGS = (Decision.Action.SETTLE, Decision.Action.REOPEN)


def remove_documents(
    imported: ImportContents, counts: Counter[str], batch: QuerySet[Document]
) -> None:
    removable = imported.removable_documents(batch)
    revisions = imported.undoing.revisions().filter(document__in=removable)
    earlier = list(revisions.values_list("earlier", flat=True))
    _delete_items(imported, counts, Item.objects.filter(document__in=removable))
    Document.objects.filter(pk__in=removable).only("pk").delete()
    counts["texts"] += len(removable)
    superseded = ImportChange.objects.filter(change=Change.SUPERSEDED, item__in=earlier)
    for change in superseded.select_related("item__document"):
        _restore_status(change)
        change.delete()
        counts["restored"] += change.item.document.imported_by_id != imported.job.pk


def remove_added_items(
    imported: ImportContents, counts: Counter[str], batch: QuerySet[Item]
) -> None:
    removable = list(imported.removable_items(batch).values_list("pk", flat=True))
    _delete_items(imported, counts, Item.objects.filter(pk__in=removable))


def _delete_items(imported: ImportContents, counts: Counter[str], items: QuerySet[Item]) -> None:
    _unfreeze_sets(imported, items)
    counts["labels"] += imported.decisions.filter(item__in=items).count()
    counts["gists"] += ImportChange.objects.filter(change=Change.GIST_ADDED, item__in=items).count()
    if imported.undoing.counts_items:
        counts["pairs"] += items.count()
    items.delete()


def _unfreeze_sets(imported: ImportContents, items: QuerySet[Item]) -> None:
    """A set that an earlier import began is not whole without this one's items and labels."""
    others = imported.project.evaluations.exclude(imported_by=imported.job)
    touched = others.filter(pk__in=items.values("evaluation"), imported_by__isnull=False)
    EvaluationScore.objects.filter(evaluation__in=touched).delete()
    touched.update(frozen_at=None)


def _restore_status(change: ImportChange) -> None:
    item = change.item
    resume_outcome(item, change.status, change.confirmed_at)
    # The import that brought its official label may have been undone since.
    if (
        item.status == Item.Status.OFFICIAL
        and not item.project.task.importing.undoing.has_official_label(item)
    ):
        resume_outcome(item, Item.Status.OPEN, None)
    store_outcome(item)


def remove_labels(imported: ImportContents, counts: Counter[str], batch: QuerySet[Item]) -> None:
    """From items that stay. Those in an imported set leave it."""
    leaving = set(imported.items_put_in_sets().filter(pk__in=batch).values_list("pk", flat=True))
    _unfreeze_sets(imported, batch)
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
        if key in leaving:
            _leave_set(item)
        _forget_import(item)
        store_outcome(item)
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
    compare_answers(review)
    if review.decision or review.final or review.assigned or review.held_until:
        review.save()
    else:
        review.delete()


def _leave_set(item: Item) -> None:
    """The other items of its document were kept out of the queue for the set's sake."""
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
        user__username__endswith=IMPORTED_USER_SUFFIX
    )
    item.labelled_elsewhere = item.labelled_elsewhere and elsewhere.exists()
    if not decisions.exists() and not item.messages.exists():
        # All that these people saw is gone, so they can label it.
        item.reviews.update(final=False, saw_others=False)
        item.reviews.filter(assigned=False, held_until=None).delete()
        # An item whose label may have trained must never be drawn into a set.
        notes = item.import_changes.filter(change=Change.HELD_OUT, held_out=False)
        could_be_drawn = item.document.held_out and not notes.exists()
        item.opened = item.reviews.exists() or could_be_drawn
        item.blind &= item.opened
    item.save(update_fields=["labelled_elsewhere", "opened", "blind"])


def release_held_out(imported: ImportContents, counts: Counter[str], batch: QuerySet[Item]) -> None:
    notes = ImportChange.objects.filter(change=Change.HELD_OUT)
    for change in notes.filter(job=imported.job, item__in=batch).select_related("item"):
        item, others = change.item, notes.filter(item=change.item).exclude(pk=change.pk)
        before = {name: getattr(change, name) for name in ("status", "confirmed_at", "held_out")}
        is_in_a_set = Item.objects.filter(document=item.document_id).exclude(evaluation=None)
        if others.exists():
            # Another import holds it out too, and is now the one to put it back.
            others.filter(pk__gt=change.pk).update(**before)
        elif not is_in_a_set.exists():
            Document.objects.filter(pk=item.document_id).update(held_out=change.held_out)
            is_untouched = item.status == Item.Status.OPEN and not item.answers
            if item.status != change.status and (
                item.status == Item.Status.SET_ASIDE or is_untouched
            ):
                _restore_status(change)
        change.delete()


def remove_official_labels(
    imported: ImportContents, counts: Counter[str], batch: QuerySet[Item]
) -> None:
    for item in batch:
        item.project = imported.project
        imported.undoing.remove_official_label(item)
        checks = item.document.items.filter(status=Item.Status.CHECK)
        checks.exclude(pk__in=imported.in_use(checks).values("pk")).delete()
        item.import_changes.filter(change=Change.GIST_ADDED).delete()
        counts["gists"] += 1
