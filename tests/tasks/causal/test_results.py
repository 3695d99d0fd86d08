import csv
import io
import shutil
import subprocess
from zipfile import ZipFile

import pytest

from annotate.models import Event
from annotate.tasks.causal.runs.control_bootstrap import start_bootstrap
from models_app.causal.model import CausalModel
from tests.api.conftest import api, script
from tests.models_app.causal.fiction import corpus
from tests.support import scenes
from tests.support.scenes import answer, member


def ask(user, project, **asked):
    body = {"format": "results", **asked}
    return script(user).post(api("exports", project.pk), body, "application/json")


def download(user, project):
    scenes.work()
    job = project.lineage.jobs.filter(task="export").latest("pk")
    response = script(user).get(api("exported_file", project.pk, job.pk))
    return ZipFile(io.BytesIO(response.getvalue()))


def rows(archive, name):
    return list(csv.DictReader(io.StringIO(archive.read(name).decode("utf-8-sig"))))


def freeze(evaluation, owner, colleague):
    """Half are causal. The two people differ on the first alone."""
    for at, item in enumerate(items := scenes.drawn(evaluation)):
        answer(owner, item, "not_causal" if at % 2 else "causal")
        answer(colleague, item, "not_causal" if at % 2 or not at else "causal")
    scenes.rule(owner, items[0], "causal")
    return items


@pytest.mark.slow
def test_a_set_gives_its_tables_and_every_prediction(drawable, owner, colleague):
    evaluation = scenes.draw(drawable, owner, colleague, seed=7)
    assert ask(owner, drawable, evaluation_set=1).status_code == 403
    items = freeze(evaluation, owner, colleague)
    assert ask(colleague, drawable, evaluation_set=1).status_code == 403
    for wrong in ({}, {"evaluation_set": 2}, {"bootstrap": 1}, {"format": "docx"}):
        assert ask(owner, drawable, **wrong).status_code == 400
    client = scenes.browser(owner)
    assert "Results for a paper" in client.get(scenes.url("evaluations", drawable)).text
    client.post(scenes.url("export_results", drawable), {"evaluation_set": 1})
    archive = download(owner, drawable)

    chances = CausalModel.load(drawable.lineage.starter.path).predict(
        [item.pair.clauses for item in items]
    )
    predicted = {row["id"]: float(row["Version 0"]) for row in rows(archive, "predictions.csv")}
    assert [predicted[item.pair.key] for item in items] == pytest.approx(chances)
    stored = evaluation.scores.get(version__number=0).scores
    scores = rows(archive, "tables/versions-accuracy.csv")[0]
    assert [float(scores[name]) for name in ("Accuracy", "Accuracy low", "AUC")] == pytest.approx(
        [stored[name] for name in ("accuracy", "accuracy_low", "auc")], abs=1e-4
    )
    [couple] = rows(archive, "tables/annotators.csv")
    assert list(couple.values())[:5] == ["A1, A2", "2", "1", "0", "3"]
    assert float(couple["Kappa"]) == pytest.approx(2 / 3, abs=1e-4)
    assert (
        "6 pairs (2 kara, 2 node, 2 tame), drawn with seed 7" in archive.read("method.txt").decode()
    )
    assert Event.objects.filter(category=Event.Category.EXPORT).count() == 2


@pytest.mark.slow
def test_a_bootstrap_gives_its_rounds_and_latex_that_compiles(owner, colleague, tmp_path):
    project = scenes.project("causal", owner, colleague)
    scenes.add(project, [{"text": text} for text in corpus()])
    both = [member(project, user) for user in (owner, colleague)]
    freeze(scenes.draw_set(both[0], both, {"ので": 2, "ため": 2}, 1), owner, colleague)
    run = start_bootstrap(both[0], "fast,rounds=1,stop_when_worse=no,agreement=no", 5, 0)
    assert ask(owner, project, bootstrap=1).status_code == 400
    scenes.work()
    run.refresh_from_db()
    assert scenes.browser(owner).get(run.get_absolute_url()).text.count('role="img"') == 3
    assert ask(owner, project, bootstrap=1).status_code == 202
    archive = download(owner, project)

    predictions = rows(archive, "predictions.csv")
    for one in run.rounds:
        said = [float(row[f"Round {one['round']}"]) >= 0.5 for row in predictions]
        assert sum(said) == one["evaluation"]["counts"]["tp"] + one["evaluation"]["counts"]["fp"]
    tested = {(row["A"], row["B"]) for row in rows(archive, "tables/paired-tests.csv")}
    assert {("Round 1", "Round 0"), ("Version 1", "Version 0")} <= tested
    assert "seed 5" in archive.read("method.txt").decode()
    latex = [name for name in archive.namelist() if name.endswith(".tex")]
    assert [name for name in latex if not archive.read(name).isascii()] == ["tables/examples.tex"]
    archive.extractall(tmp_path)
    if pdflatex := shutil.which("pdflatex"):
        command = [pdflatex, "-halt-on-error", "-interaction=batchmode", "results.tex"]
        subprocess.run(command, cwd=tmp_path, check=True)
