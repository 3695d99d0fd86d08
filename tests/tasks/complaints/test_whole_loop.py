"""The loop runs a task that it has never heard of. The messages are fictional."""

import io
import json
import re
from zipfile import ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from annotate.models import Project
from tests.api.conftest import api, script
from tests.support import scenes
from tests.support.scenes import url
from tests.tasks.complaints.model import WordCounts
from tests.tasks.complaints.task import ComplaintTask

pytestmark = pytest.mark.slow
YES, NO = "complaint", "other"
# What the two people answer to each message.
ANSWERS = {
    **{f"broken kettle {number}": (YES, YES) for number in range(4)},
    "late parcel": (YES, NO),
    "slow reply": (NO, YES),
    "odd smell": (NO, YES),
    **{f"lovely teapot {number}": (NO, NO) for number in range(4, 7)},
}


@pytest.fixture
def project(settings, monkeypatch, tmp_path, owner, colleague):
    settings.TASKS = [*settings.TASKS, "tests.tasks.complaints.task.ComplaintTask"]
    WordCounts.fit([("awful", True), ("fine", False)]).save(tmp_path / "starter")
    monkeypatch.setattr(ComplaintTask, "starter", tmp_path / "starter", raising=False)
    asked = {"name": "Messages", "kind": "complaint", "labels_required": 2}
    scenes.browser(owner).post("/projects/new", asked)
    made = Project.objects.get()
    made.memberships.create(user=colleague)
    return made


def upload(client, project, texts):
    table = "id,text\n" + "".join(f"{text},{text}\n" for text in texts)
    client.post(url("add", project), {"files": SimpleUploadedFile("a.csv", table.encode())})
    scenes.work()


def review_everything(client, project, which):
    while review := (page := client.get(url("review", project))).context["review"]:
        text = review.item.document.text
        assert text in page.text
        sent = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', page.text))
        sent |= {"review": review.pk, "revision": review.revision, "label": ANSWERS[text][which]}
        assert client.post(url("review", project), sent).status_code == 302


def test_import_review_kappa_dispute_retraining_and_export(project, owner, colleague):
    admin, program = scenes.browser(owner), script(owner)
    upload(admin, project, ANSWERS)
    review_everything(admin, project, 0)
    review_everything(scenes.browser(colleague), project, 1)
    kappa = program.get(api("agreement", project.pk)).json()["cohen"]["value"]
    assert kappa == pytest.approx(0.4)
    assert "Something else" in admin.get(url("agreement", project)).text

    disputed = admin.get(url("disputes", project)).context["rows"]
    assert len(disputed) == 3
    for item in disputed:
        seen = admin.get(url("item", project, item.pk)).context["seen"]
        admin.post(url("settle", project, item.pk), {"seen": seen, "label": YES})

    admin.post(url("retrain", project))
    upload(admin, project, ["broken lid", "lovely cups"])
    assert "It has learnt from 10 confirmed labels" in admin.get(url("models", project)).text
    proposed = {item.document.text: item.proposed_label for item in scenes.items(project)}
    assert proposed == {"broken lid": YES, "lovely cups": NO}

    job = program.post(api("exports", project.pk), {"format": "jsonl"}, "application/json").json()
    scenes.work()
    exported = program.get(api("exported_file", project.pk, job["id"]))
    archive = ZipFile(io.BytesIO(exported.getvalue()))
    [name] = [name for name in archive.namelist() if name.endswith(".jsonl")]
    labels = {row["text"]: row["label"] for row in map(json.loads, archive.open(name))}
    assert labels == {text: YES if YES in given else NO for text, given in ANSWERS.items()}
