"""Deletes a judgment for good, and notes what outside the database may still derive from it."""

from django.db import connection, transaction

from annotate.actions.freeze import freeze_if_settled
from annotate.actions.record import record
from annotate.actions.retrain import ask_for_drafts, ask_for_training
from annotate.models import Erasure, Event, Item, Judgment, Membership, Project
from models_app.encoding.cache import key_of
from models_app.jobs.leases import cancel
from models_app.jobs.queue import start_once
from models_app.models import Job, ModelVersion, Queue
from models_app.problems import gettext_noop

# Unless it was opened: it may have been confirmed for a while.
_NEVER_TRAINED = (Item.Status.OPEN, Item.Status.SET_ASIDE)


@transaction.atomic
def erase(admin: Membership, judgment: Judgment) -> Erasure:
    """With its earlier and later texts, and every decision on them."""
    admin.require_admin()
    project = admin.project
    project.lock()
    texts = _with_revisions(judgment)
    erasure = project.erasures.create(
        citation=judgment.citation,
        imported_at=texts[0].item.document.created_at,
        cache_keys=sorted({key for text in texts for key in _cache_keys(text.text)}),
    )
    erasure.versions.set(_trained_on(project, {text.wording_digest for text in texts}))
    template = gettext_noop("Erased %(citation)s.")
    record(Event.Kind.ERASURE, admin, template, citation=judgment.citation, erasure=erasure.pk)
    evaluations = {text.item.evaluation for text in texts}
    project.documents.filter(pk__in=[text.item.document_id for text in texts]).delete()
    for evaluation in filter(None, evaluations):
        freeze_if_settled(evaluation)
        if evaluation.scores.all().delete()[0]:
            start_once(project.lineage, Job.Task.EVALUATE)
    if any(text.item.opened or text.item.status not in _NEVER_TRAINED for text in texts):
        _train_without(project, erasure)
    transaction.on_commit(_empty_the_log, robust=True)
    return erasure


def _with_revisions(judgment: Judgment) -> list[Judgment]:
    while judgment.revises:
        judgment = judgment.revises
    texts = [judgment]
    for text in texts:
        texts.extend(text.revisions.all())
    return texts


def _cache_keys(text: str) -> list[str]:
    from models_app.gist.published.units import Units

    return [key_of(one) for grain in ("coarse", "fine") for one in Units.read(text, grain).wordings]


def _trained_on(project: Project, digests: set[str]) -> list[ModelVersion]:
    lineages = [project.lineage_id, project.draft_lineage_id]
    whole = ModelVersion.objects.filter(lineage__in=lineages, pruned=False)
    return [one for one in whole if digests.intersection(one.card.details.get("documents", ()))]


def _train_without(project: Project, erasure: Erasure) -> None:
    """A training under way has read the text, so it starts afresh."""
    begun = project.lineage.jobs.filter(
        task__in=Job.QUEUE_TASKS[Queue.TRAIN], status__in=Job.UNFINISHED, attempts__gt=0
    )
    if begun or erasure.versions.exists():
        for job in begun:
            cancel(job)
        ask_for_training(project)
        ask_for_drafts(project)


def _empty_the_log() -> None:
    """SQLite's write-ahead log would otherwise keep the text until it is overwritten."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
