"""A further worker prepares an import's batches, and the result is as if it had not."""

from datetime import timedelta

import pytest
from django.db.models.functions import Now
from django.utils import timezone

from annotate.actions.files.undo_import import undo_import
from annotate.jobs import help_import, share_import
from annotate.jobs.tidy import tidy
from annotate.models import PreparedBatch
from annotate.tasks.causal.import_corpus import CorpusImporter
from annotate.tasks.gist.import_judgments import JudgmentImporter
from annotate.tasks.gist.models import SearchEntry
from models_app.causal.model import CausalModel
from models_app.gist.model import GistModel
from models_app.jobs.leases import revive_lost_jobs
from models_app.jobs.perform import perform, perform_one_of, running
from models_app.jobs.queue import start
from models_app.models import Job, Worker
from tests.support import scenes

CITATION = "（本院99年度台上字第9999號判決參照）。依刑法第320條第1項論處。"
STORED = {
    "gist": (
        *("status", "judgment__scores", "judgment__threshold", "judgment__spans"),
        *("judgment__citation", "judgment__triage__priority", "judgment__triage__alternatives"),
    ),
    "causal": (
        *("status", "position", "probability", "document__held_out", "pair__key"),
        *("pair__likeness", "pair__cause", "pair__effect_words", "filed__cause_event__name"),
    ),
}


class Killed(BaseException):
    pass


@pytest.fixture(autouse=True)
def second_worker(db, monkeypatch):
    """It takes its turn whenever the import has asked for help. A batch is two rows."""
    Worker.objects.create(name="second", queues=["import"], alive_at=Now())
    monkeypatch.setattr(share_import, "LOOK_EVERY_SECONDS", 0)
    monkeypatch.setattr(help_import, "LEAST_AHEAD", 2)
    for importer in (JudgmentImporter, CorpusImporter):
        monkeypatch.setattr(importer, "batch_size", 2)
    take = share_import.SharedImport.take_prepared

    def take_prepared(shared):
        prepared = take(shared)
        perform_one_of([Job.Task.HELP_IMPORT])
        return prepared

    monkeypatch.setattr(share_import.SharedImport, "take_prepared", take_prepared)


@pytest.fixture
def scored(monkeypatch):
    """For each text or pair that a model is asked about, whether a helper asked."""
    asked = []
    for model in (GistModel, CausalModel):

        def predict(self, rows, *others, real=model.predict, **options):
            asked.extend([len(running) > 1] * len(rows))
            return real(self, rows, *others, **options)

        monkeypatch.setattr(model, "predict", predict)
    return asked


def rows_of(kind):
    """With a bad row, and copies both of rows that a helper prepares and of rows before those."""
    if kind == "gist":
        rows = scenes.judgments(6) + scenes.judgments(4, start=6, official=True)
        rows = [row | {"text": row["text"].replace("。原判決", CITATION)} for row in rows]
    else:
        rows = scenes.corpus(10)
    respaced = [{"text": f"{row['text']}\n"} for row in (rows[1], rows[6])]
    return [*rows[:5], {"text": ""}, *rows[5:], *respaced, rows[7]]


def contents(project):
    found = list(project.items.order_by("pk").values_list(*STORED[project.kind]))
    if project.kind == "gist":
        for judgment in (item.judgment for item in project.items.order_by("pk")):
            found.append(list(judgment.case_citations.values_list("span", "case", "passage")))
            entries = SearchEntry.objects.filter(judgment=judgment).order_by("pk")
            found += [one.words.partition("〗")[2] for one in entries]
    return found


def imported_alone(kind, owner):
    Worker.objects.update(queues=["score"])
    perform((job := scenes.queue_import(scenes.project(kind, owner), rows_of(kind))).pk)
    assert not job.lineage.jobs.filter(task=Job.Task.HELP_IMPORT).exists()
    Worker.objects.update(queues=["import"])
    return scenes.told(job), contents(job.lineage.project)


@pytest.mark.parametrize("kind", ["gist", "causal"])
def test_help_changes_nothing_in_what_is_stored_reported_or_undone(owner, scored, kind):
    alone, project = imported_alone(kind, owner), scenes.project(kind, owner)
    scored.clear()
    perform((job := scenes.queue_import(project, rows_of(kind))).pk)
    assert (scenes.told(job), contents(project)) == alone
    assert scored.count(False) == 4 and scored.count(True) >= 6
    helper = project.lineage.jobs.get(task=Job.Task.HELP_IMPORT)
    assert (helper.status, scenes.told(helper)) == ("done", "Rows prepared for the import: 9.")
    assert not PreparedBatch.objects.exists()
    perform(undo_import(scenes.member(project, owner), job).pk)
    assert not project.documents.exists()


@pytest.mark.parametrize("kind", ["gist", "causal"])
@pytest.mark.parametrize("step", ["add_batch", "work_ahead"])
def test_a_kill_in_either_worker_loses_and_doubles_nothing(owner, monkeypatch, kind, step):
    alone, project = imported_alone(kind, owner), scenes.project(kind, owner)
    importer = JudgmentImporter if kind == "gist" else CorpusImporter
    real, calls = getattr(importer, step), []

    def dies_once(*arguments):
        calls.append(step)
        if len(calls) == 4:
            raise Killed
        return real(*arguments)

    job = scenes.queue_import(project, rows_of(kind))
    monkeypatch.setattr(importer, step, dies_once)
    # A process that is killed clears nothing away.
    with pytest.MonkeyPatch.context() as patch, pytest.raises(Killed):
        patch.setattr(share_import.SharedImport, "__exit__", lambda *_: None)
        perform(job.pk)
    assert PreparedBatch.objects.exists()
    Job.objects.update(alive_at=timezone.now() - timedelta(hours=1))
    revive_lost_jobs()
    tidy()
    assert not PreparedBatch.objects.exists()
    perform(job.pk)
    told = scenes.told(job).removeprefix("Taken up again after an interruption. ")
    assert (told, contents(project)) == alone


def test_pairs_that_were_mined_for_other_connectives_are_not_used(owner, monkeypatch):
    project, real = scenes.project("causal", owner), CorpusImporter.add_batch

    def add_batch(importer, rows):
        type(project).objects.update(connectives=["ため"])
        real(importer, rows)

    monkeypatch.setattr(CorpusImporter, "add_batch", add_batch)
    perform(scenes.queue_import(project, scenes.corpus(12)).pk)
    assert [pair.family for pair in project.pairs.order_by("pk")][2:] == ["ため"] * 4


def test_a_helper_makes_way_for_another_projects_job_and_is_not_left_waiting(owner, monkeypatch):
    project, other = (scenes.project("causal", owner) for _ in range(2))
    job = scenes.queue_import(project, scenes.corpus(8))
    start(other.lineage, Job.Task.FILE_EVENTS)
    perform(job.pk)
    helpers = project.lineage.jobs.filter(task=Job.Task.HELP_IMPORT)
    assert {scenes.told(one) for one in helpers} == {"Rows prepared for the import: 0."}
    assert len(helpers) > 1 and project.pairs.count() == 8
