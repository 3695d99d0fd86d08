"""Takes back an import, in short batches. Each asks anew what people have worked on."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from annotate.actions.files.undo_import import file_names
from annotate.actions.record_event import record_event
from annotate.jobs import undo_import_steps
from annotate.models import Event, Item, Project
from annotate.reports.import_contents import Change, ImportContents
from models_app.jobs.leases import cancel
from models_app.jobs.perform import Run
from models_app.jobs.queue import start_once
from models_app.models import Job
from models_app.problems import gettext_noop
from models_app.progress import part

LABELLED_ITEMS_A_BATCH = 20
# The share of the whole at which each step begins, and the end.
STEP_STARTS = (0, 0.7, 0.75, 0.9, 0.95, 1)
COUNTS = {
    "texts": gettext_noop("Texts removed: %(count)d."),
    "pairs": gettext_noop("Pairs removed: %(count)d."),
    "labels": gettext_noop("Imported answers and agreed labels removed: %(count)d."),
    "gists": gettext_noop("Official gists removed: %(count)d."),
    "restored": gettext_noop("Earlier texts that are current again: %(count)d."),
    "sets": gettext_noop("Evaluation sets removed: %(count)d."),
}
KEPT = gettext_noop("Texts that stay, because they are in use: %(count)d.")


def run(run: Run) -> None:
    job = run.job.lineage.jobs.get(pk=run.job.arguments["undoes"])
    imported, counts = ImportContents(job, run.job.started_by), run.counts("rows")
    project = imported.project
    size = imported.undoing.documents_a_batch
    labelled = Item.objects.filter(pk__in=imported.decisions.values("item"))
    steps: list[tuple[QuerySet[Any], Callable[..., None], int]] = [
        (imported.documents, undo_import_steps.remove_documents, size),
        (imported.changed_items(Change.PAIR_ADDED), undo_import_steps.remove_added_items, size),
        (
            labelled | imported.items_put_in_sets(),
            undo_import_steps.remove_labels,
            LABELLED_ITEMS_A_BATCH,
        ),
        (imported.changed_items(Change.HELD_OUT), undo_import_steps.release_held_out, size),
        (imported.changed_items(Change.GIST_ADDED), undo_import_steps.remove_official_labels, size),
    ]
    try:
        for number, (rows, step, batch) in enumerate(steps):
            _in_batches(run, project, rows, partial(step, imported, counts), batch, number)
        with run.storing_batch():
            project.lock()
            counts["sets"] += imported.evaluations.count()
            imported.evaluations.delete()
            Job.objects.filter(pk=job.pk).update(undone_at=timezone.now())
            _log(run, imported)
            _follow_up(imported, has_changed=counts.total() > 0)
    finally:
        for name, template in COUNTS.items():
            if counts[name] or name == "texts":
                run.say(template, count=counts[name])
    if kept := imported.documents.count():
        run.say(KEPT, count=kept)


def _in_batches(
    run: Run,
    project: Project,
    rows: QuerySet,
    step: Callable[[QuerySet], None],
    size: int,
    number: int,
) -> None:
    """The newest first, so that a revision goes before the text that it revised."""
    progress = part(run.progress, *STEP_STARTS[number : number + 2])
    keys = list(rows.order_by("-pk").values_list("pk", flat=True))
    for start in range(0, len(keys), size):
        progress(start / len(keys))
        with run.storing_batch():
            project.lock()
            step(rows.model.objects.filter(pk__in=keys[start : start + size]))


def _log(run: Run, imported: ImportContents) -> None:
    if run.job.resume_point.get("logged"):
        return
    run.job.resume_point["logged"], counts = True, run.counts("rows")
    record_event(
        Event.Category.IMPORT,
        imported.project.memberships.filter(user=run.job.started_by).first() or imported.project,
        gettext_noop(
            "Undid the import of %(names)s. Texts removed: %(texts)d. Labels removed: %(labels)d."
        ),
        names=file_names(imported.job),
        texts=counts["texts"],
        labels=counts["labels"] + counts["gists"],
    )


def _follow_up(imported: ImportContents, *, has_changed: bool) -> None:
    if not has_changed:
        return
    project, lineage = imported.project, imported.job.lineage
    imported.undoing.refill_queue(project, imported.later_imports())
    if project.items.filter(status=Item.Status.OPEN, opened=False).exists():
        start_once(lineage, Job.Task.PROPOSE)
    # A training under way has read what is gone, so it starts afresh.
    begun = lineage.jobs.filter(task__in=Job.LEARNING, status__in=Job.UNFINISHED, attempts__gt=0)
    if begun or imported.has_trained_since():
        for job in begun:
            cancel(job)
        imported.undoing.retrain(project)
