"""Deletes a judgment for good, and notes what outside the database may still derive from it."""

import sqlite3
from contextlib import closing
from dataclasses import astuple
from datetime import datetime

from django.db import connection, transaction
from django.db.models import QuerySet
from django.utils import timezone

from annotate.actions.evaluation.freeze_set import freeze_if_settled
from annotate.actions.files.export_files import withdraw_exports
from annotate.actions.record_event import record_event
from annotate.actions.versions.request_training import request_training
from annotate.models import Event, Item, Membership, Project
from annotate.near_duplicates import Copies, is_excerpt
from annotate.tasks.gist.erased_cases import CaseKey
from annotate.tasks.gist.models import Erasure, Judgment
from annotate.tasks.gist.search.index import purge
from annotate.tasks.gist.settings import request_drafts
from annotate.tasks.gist.triage.store import refresh_outdated_triage
from models_app.jobs.leases import cancel
from models_app.jobs.queue import start_once
from models_app.models import Job, ModelVersion
from models_app.neural.cache import key_of
from models_app.problems import gettext_noop

# Unless it was opened: it may have been confirmed for a while.
_NEVER_TRAINED = (Item.Status.OPEN, Item.Status.SET_ASIDE)


def erase_judgment(admin: Membership, judgment: Judgment) -> Erasure:
    """With every other text of it, and every decision on them. Imports then leave it out."""
    admin.require_admin()
    # This reads many texts, so it is done before anyone is made to wait.
    return _erase(admin, judgment, _copies_without_heading(admin.project, [judgment])[judgment.pk])


def texts_erased_with(project: Project, keys: list[int]) -> dict[int, list[int]]:
    """By key, the keys of all that erasing the judgment would erase. Its own comes first."""
    found = erasable_texts(project).filter(pk__in=keys).select_related("item__document")
    judgments = list(found.defer("scores", "sentences"))
    copies = _copies_without_heading(project, judgments)
    return {
        one.pk: [text.pk for text in _every_text(project, one, copies[one.pk])] for one in judgments
    }


@transaction.atomic
def _erase(admin: Membership, judgment: Judgment, without_heading: list[int]) -> Erasure:
    project = admin.project
    project.lock()
    texts = _every_text(project, judgment, without_heading)
    erasure = project.erasures.create(
        citation=judgment.citation,
        imported_at=min(_uploaded_at(project, text) for text in texts),
        cache_keys=sorted({key for text in texts for key in _cache_keys(text.text)}),
        wording_digests=sorted({text.wording_digest for text in texts}),
        cases=sorted({astuple(CaseKey.of_judgment(text)) for text in texts if text.number}),
    )
    erasure.versions.set(_trained_on(project, {text.wording_digest for text in texts}))
    template = gettext_noop("Erased %(citation)s.")
    record_event(
        Event.Category.ERASURE, admin, template, citation=judgment.citation, erasure=erasure.pk
    )
    evaluations = {text.item.evaluation for text in texts}
    project.documents.filter(pk__in=[text.item.document_id for text in texts]).delete()
    for evaluation in filter(None, evaluations):
        freeze_if_settled(evaluation)
        if evaluation.scores.all().delete()[0]:
            start_once(project.lineage, Job.Task.EVALUATE)
    if any(text.item.opened or text.item.status not in _NEVER_TRAINED for text in texts):
        _train_without(project, erasure)
    withdraw_exports(project)
    refresh_outdated_triage(project)
    transaction.on_commit(lambda: purge(most_seconds=2), robust=True)
    transaction.on_commit(empty_the_log, robust=True)
    return erasure


@transaction.atomic
def lift_erasure(admin: Membership, erasure: Erasure) -> None:
    """Lets imports add the judgment again. Nothing that was erased comes back."""
    admin.require_admin()
    admin.project.lock()
    standing = admin.project.erasures.filter(lifted_at=None)
    if standing.filter(pk=erasure.pk).update(lifted_at=timezone.now()):
        template = gettext_noop("Allowed %(citation)s to be imported again.")
        record_event(
            Event.Category.ERASURE, admin, template, citation=erasure.citation, erasure=erasure.pk
        )


def under_same_number(project: Project, cases: list[CaseKey]) -> list[Judgment]:
    """The project's judgments and rulings in these cases, of whatever day."""
    numbered = erasable_texts(project).filter(number__in={case.number for case in cases})
    return [
        other
        for other in numbered.exclude(number="").order_by("pk")
        if any(map(CaseKey.of_judgment(other).is_same_case, cases))
    ]


def erasable_texts(project: Project) -> QuerySet[Judgment]:
    """A check item shares its original's document, and goes with it."""
    return Judgment.objects.filter(item__project=project).exclude(item__status=Item.Status.CHECK)


def _copies_without_heading(project: Project, judgments: list[Judgment]) -> dict[int, list[int]]:
    """For each, the texts with no case number that are most of it, and next to nothing else."""
    texts = {one.pk: one.text for one in judgments}
    copies, unnumbered = Copies(texts.items()), erasable_texts(project).filter(number="")
    found: dict[int, list[int]] = {key: [] for key in texts}
    for key, text in unnumbered.values_list("pk", "item__document__text").iterator(50):
        for original in copies.of(text) - {key}:
            if is_excerpt(text, texts[original]):
                found[original].append(key)
    return found


def _every_text(project: Project, judgment: Judgment, without_heading: list[int]) -> list[Judgment]:
    """Its revisions, and its copies from other sources, with theirs."""
    key, copies = CaseKey.of_judgment(judgment), Copies([(judgment.pk, judgment.text)])
    siblings = under_same_number(project, [key])
    # A text without a date must not stand for every ruling in a case that has several.
    days = {other.date for other in siblings if other.date}
    texts = [judgment, *erasable_texts(project).filter(pk__in=without_heading)]
    for other in siblings:
        is_sure = judgment.date or not other.date or len(days) == 1
        is_same = is_sure and key.is_same_decision(CaseKey.of_judgment(other))
        if other != judgment and (is_same or copies.of(other.text)):
            texts.append(other)
    for text in texts:
        related = [text.revises, *text.revisions.all()]
        texts.extend(one for one in related if one and one not in texts)
    return texts


def _uploaded_at(project: Project, judgment: Judgment) -> datetime:
    """From then on, a backup holds the file that it came in."""
    document = judgment.item.document
    stored_at = document.created_at
    imports = project.lineage.jobs.filter(task=Job.Task.IMPORT_JUDGMENTS, created_at__lte=stored_at)
    job = document.imported_by or imports.exclude(finished_at__lt=stored_at).order_by("pk").first()
    return job.created_at if job else stored_at


def _cache_keys(text: str) -> list[str]:
    from models_app.gist.study.units import Units

    return [key_of(one) for grain in ("coarse", "fine") for one in Units.read(text, grain).wordings]


def _trained_on(project: Project, digests: set[str]) -> list[ModelVersion]:
    lineages = [project.lineage_id, project.draft_lineage_id]
    whole = ModelVersion.objects.filter(lineage__in=lineages, pruned=False)
    return [version for version in whole if _may_know(version, digests)]


def _may_know(version: ModelVersion, digests: set[str]) -> bool:
    try:
        return not digests.isdisjoint(version.card.documents)
    except (OSError, ValueError, KeyError):
        return True


def _train_without(project: Project, erasure: Erasure) -> None:
    """A training under way has read the text, so it starts afresh."""
    begun = project.lineage.jobs.filter(
        task__in=Job.LEARNING, status__in=Job.UNFINISHED, attempts__gt=0
    )
    if begun or erasure.versions.exists():
        for job in begun:
            cancel(job)
        request_training(project)
        request_drafts(project)


def empty_the_log() -> None:
    """SQLite's write-ahead log would otherwise keep the text until it is overwritten.

    Waiting for a reader, such as a backup, would hold up every writer. Workers try again later.
    """
    if connection.vendor == "sqlite":
        with closing(sqlite3.connect(connection.settings_dict["NAME"], timeout=0.2)) as database:
            database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
