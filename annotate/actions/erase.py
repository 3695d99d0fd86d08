from django.db import connection, transaction

from annotate.actions.freeze import freeze_if_settled
from annotate.models import Judgment, Membership
from models_app.jobs.queue import start_once
from models_app.models import Job


@transaction.atomic
def erase(admin: Membership, judgment: Judgment) -> None:
    """Delete a judgment for good: its earlier and later texts, and every decision on them."""
    admin.require_admin()
    project = admin.project
    project.lock()
    while judgment.revises:
        judgment = judgment.revises
    texts = [judgment]
    for text in texts:
        texts.extend(text.revisions.all())
    evaluations = {text.item.evaluation for text in texts}
    project.documents.filter(pk__in=[text.item.document_id for text in texts]).delete()
    for evaluation in filter(None, evaluations):
        freeze_if_settled(evaluation)
        if evaluation.scores.all().delete()[0]:
            start_once(project.lineage, Job.Task.EVALUATE)
    transaction.on_commit(_empty_the_log, robust=True)


def _empty_the_log() -> None:
    """SQLite's write-ahead log would otherwise keep the text until it is overwritten."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
