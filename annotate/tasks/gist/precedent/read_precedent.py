"""The job that gives judgments of an earlier release what an import now works out.

What it has stored is its only record, so it goes on from there after any interruption.
"""

from django.db.models import QuerySet

from annotate.models import Item, Project
from annotate.tasks.gist.models import Judgment
from annotate.tasks.gist.precedent.gist_keys import store_gist_keys
from annotate.tasks.gist.precedent.models import CaseName
from annotate.tasks.gist.precedent.store import link_citations, store_citations
from annotate.tasks.gist.queueing import order_judgments
from annotate.tasks.gist.triage.models import Triage
from annotate.tasks.gist.triage.store import refresh_outdated_triage, triage_from_scores
from models_app.gist.precedent.citations import Citation, read_citations
from models_app.jobs.perform import Run
from models_app.jobs.queue import start_once
from models_app.models import Job
from models_app.problems import gettext_noop
from models_app.progress import part

JUDGMENTS_A_BATCH = 20
READING_SHARE = 0.8


def run(run: Run) -> None:
    project = run.job.lineage.project
    keys = list(_unread(project).order_by("pk").values_list("pk", flat=True))
    counts = run.counts("judgments")
    for at in range(0, len(keys), JUDGMENTS_A_BATCH):
        done = counts["read"]
        run.progress(READING_SHARE * done / (done + len(keys) - at))
        batch = _unread(project).filter(pk__in=keys[at : at + JUDGMENTS_A_BATCH])
        texts = list(batch.values_list("pk", "item__document__text"))
        citations = {key: read_citations(text) for key, text in texts}
        with run.storing_batch():
            counts["read"] += _store(project, citations)
    link_citations(project, part(run.progress, READING_SHARE, 1))
    refresh_outdated_triage(project)
    if counts["read"]:
        run.say(gettext_noop("Judgments read for citations: %(count)d."), count=counts["read"])


def request_unread_precedent(project: Project) -> None:
    """If anything is left to read or to link, and that is not under way."""
    jobs = project.lineage.jobs.filter(task=Job.Task.READ_PRECEDENT, status__in=Job.UNFINISHED)
    unlinked = CaseName.objects.filter(project=project, is_linked=False)
    if not jobs.exists() and (unlinked.exists() or _unread(project).exists()):
        start_once(project.lineage, Job.Task.READ_PRECEDENT)


def _unread(project: Project) -> QuerySet[Judgment]:
    unread = Judgment.objects.filter(item__project=project, case_name=None)
    return unread.exclude(item__status=Item.Status.CHECK)


def _store(project: Project, citations: dict[int, list[Citation]]) -> int:
    project.lock()
    judgments = list(_unread(project).filter(pk__in=citations).select_related("item__document"))
    for judgment in judgments:
        judgment.item.project = project
        store_citations(judgment, citations[judgment.pk])
        store_gist_keys(judgment)
    scored = (triage_from_scores(judgment) for judgment in judgments if judgment.scores)
    Triage.objects.bulk_create(scored, ignore_conflicts=True)
    if project.priority_first:
        order_judgments(project, Item.objects.filter(pk__in=citations))
    return len(judgments)
