"""An import reports the same, and scores each row once, however often it is killed."""

from datetime import timedelta

import pytest
from django.core.files.base import ContentFile
from django.utils import timezone

from annotate.actions.files.upload_files import start_import, upload_files
from annotate.tasks.causal import import_corpus, mining
from annotate.tasks.gist import import_judgments
from models_app.causal.model import CausalModel
from models_app.gist.model import GistModel
from models_app.jobs.leases import MOST_DEATHS, cancel, revive_lost_jobs
from models_app.jobs.perform import Run, perform
from models_app.models import Job
from tests.support import scenes

RESUMED = "Taken up again after an interruption. "


class Killed(BaseException):
    pass


@pytest.fixture
def scored(monkeypatch):
    """Every text or pair that a model is asked about. A batch is one row."""
    monkeypatch.setattr(import_judgments.JudgmentImporter, "batch_size", 1)
    monkeypatch.setattr(mining, "BATCH", 1)
    monkeypatch.setattr(import_corpus.CorpusImporter, "batch_size", 1)
    monkeypatch.setattr(import_corpus, "GIVEN_AT_ONCE", 1)
    asked = []
    for model in (GistModel, CausalModel):

        def predict(self, rows, *others, real=model.predict):
            asked.extend(rows)
            return real(self, rows, *others)

        monkeypatch.setattr(model, "predict", predict)
    return asked


def kill_after_a_batch(job):
    """Its share of progress stays as it was, as in a very large file."""
    real, stored = Run.storing_batch, []

    def storing_batch(run):
        if stored:
            raise Killed
        # What an import saves before it has read any row is no batch of rows.
        if "position" in run.job.resume_point or run.job.task not in Job.IMPORTS:
            stored.append(True)
        return real(run)

    with pytest.MonkeyPatch.context() as patch, pytest.raises(Killed):
        patch.setattr(Run, "storing_batch", storing_batch)
        perform(job.pk)
    Job.objects.filter(pk=job.pk).update(alive_at=timezone.now() - timedelta(hours=1), progress=0)
    revive_lost_jobs()


@pytest.mark.parametrize("kind", ["gist", "causal"])
@pytest.mark.slow
def test_kills_change_nothing_in_an_import_that_advances(owner, scored, kind):
    kills = MOST_DEATHS + 1
    rows = (scenes.judgments if kind == "gist" else scenes.corpus)(kills + 2)
    files = [b'{"text": \n' + scenes.json_lines(rows[:3]), scenes.json_lines(rows[3:] + rows[1:2])]
    jobs = []
    for times in (0, kills):
        scenes.add(project := scenes.project(kind, owner), rows[:1])
        scored.clear()
        jobs.append(job := start_import(project, [ContentFile(one, "a.jsonl") for one in files]))
        for _ in range(times):
            kill_after_a_batch(job)
            assert job.uploads.exists()
        perform(job.pk)
        # A kill costs the batch that was in hand.
        assert len(scored) == len(rows) - 1 + times
        assert project.documents.count() == len(rows)
    assert scenes.told(jobs[1]) == RESUMED + scenes.told(jobs[0])
    for part in (f"added: {len(rows) - 1}.", "as they were: 1.", "added once: 1.", "a.jsonl:1"):
        assert part in scenes.told(jobs[1])
    assert jobs[1].status == "done"


def test_a_file_that_reads_differently_on_resuming_loses_no_row(owner, scored):
    project, rows = scenes.project("gist", owner), scenes.judgments(3)
    kill_after_a_batch(job := scenes.queue_import(project, rows))
    (job.uploads / "0").write_bytes(scenes.json_lines(rows[::-1]))
    perform(job.pk)
    assert project.documents.count() == 3
    assert "Already here" not in scenes.told(job)


def test_a_cancelled_import_counts_only_what_it_stored(owner, scored, monkeypatch):
    project, real = scenes.project("gist", owner), GistModel.predict
    job = scenes.queue_import(project, scenes.judgments(3))

    def predict(model, texts, progress):
        if scored:
            cancel(job)
        return real(model, texts)

    monkeypatch.setattr(GistModel, "predict", predict)
    perform(job.pk)
    assert (scenes.told(job), project.documents.count()) == ("Judgments added: 1.", 1)


@pytest.mark.parametrize("kind", ["gist", "causal"])
def test_a_row_for_each_person_is_not_already_here(owner, scored, kind):
    project = scenes.project(kind, owner)
    pair = {"cause": "雨が降った", "connective": "ので", "effect": "道が混んだ", "label": "causal"}
    row = scenes.judgments(1)[0] | {"label": "no_gist"} if kind == "gist" else pair
    table = scenes.json_lines(row | {"annotator": name} for name in ("aki", "haru", "fuyu"))
    first, second = (
        upload_files(scenes.member(project, owner), [ContentFile(table, "a.jsonl")])
        for _ in range(2)
    )
    kill_after_a_batch(first)
    perform(first.pk), perform(second.pk)
    assert "Already here" not in scenes.told(first) and "Repeated" not in scenes.told(first)
    assert "answers added: 3." in scenes.told(first)
    assert "Already here, and left as they were: 1." in scenes.told(second)
    assert len(scored) == 1
