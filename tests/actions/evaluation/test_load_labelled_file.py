import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.api.conftest import api, script
from tests.support import scenes

TABLE = """cause,connective,effect,label,annotator
霧が出た,ため,船が欠航した,causal,NAME
切符を買う,ため,駅へ行った,not_causal,NAME
雪が積もった,ので,道が混んだ,,
"""


@pytest.mark.parametrize("name", ["", "mio"])
@pytest.mark.slow
def test_a_labelled_file_becomes_a_frozen_set_that_never_trains(owner, name):
    project = scenes.project("causal", owner)
    file = SimpleUploadedFile("set.csv", TABLE.replace("NAME", name).encode())
    scenes.browser(owner).post(scenes.url("add", project), {"files": file, "as_set": ""})
    scenes.work()
    evaluation = project.evaluations.get()
    assert evaluation.frozen_at and evaluation.size == 2
    assert sorted(evaluation.items.values_list("label", flat=True)) == ["causal", "not_causal"]
    assert evaluation.scores.filter(version__number=0).exists()
    assert not project.task.training.trainable_items(project).exists()
    assert project.items.filter(evaluation=None, status="open").count() == 1


def test_only_an_admin_loads_a_set_and_it_needs_labels(owner):
    project = scenes.project("causal", owner)
    body = {"rows": scenes.corpus(1), "as_evaluation_set": True}
    for user, status in ((scenes.join(project, "clerk", "practitioner"), 403), (owner, 202)):
        sent = script(user).post(api("imports", project.pk), body, "application/json")
        assert sent.status_code == status
    scenes.work()
    assert "No evaluation set" in scenes.told(project.lineage.jobs.get(pk=sent.json()["id"]))
