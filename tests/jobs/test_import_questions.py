"""An import that would have to guess stores nothing, and asks."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.api.conftest import api, script
from tests.formats.samples import delimited
from tests.jobs.test_import_labels import answers
from tests.support import scenes

pytestmark = pytest.mark.slow

RAIN, STUDY = ["雨が降った", "道が混んだ"], ["合格する", "毎日勉強する"]
WIDE = [["原因", "結果", "田中", "佐藤"], [*RAIN, "○", "○"], [*STUDY, "○", "×"]]
BOTH = [(f"{name} (imported)", "causal") for name in ("田中", "佐藤", "田中")]
BOTH.append(("佐藤 (imported)", "not_causal"))


@pytest.fixture
def project(owner):
    return scenes.project("causal", owner)


def file(rows):
    return {"files": SimpleUploadedFile("表.csv", delimited(rows).encode("cp932"))}


def by_api(project, owner, rows, **replies):
    client = script(owner)
    sent = client.post(api("imports", project.pk), file(rows) | replies)
    assert sent.status_code == 202
    scenes.work()
    return client.get(api("job", project.pk, sent.json()["id"])).json()


def test_a_script_is_told_why_and_can_reply(project, owner):
    job = by_api(project, owner, WIDE)
    assert job["status"] == "failed" and not project.documents.exists()
    assert '表.csv: the column "田中" looks like labels' in job["problems"][0]
    assert by_api(project, owner, WIDE, people=["田中", "佐藤"])["status"] == "done"
    assert answers(project) == BOTH
    assert project.items.filter(status="disputed").count() == 1


def test_of_two_unnamed_labels_that_differ_neither_settles(project, owner):
    rows = [["cause", "effect", "判定"], [*RAIN, 1], [*STUDY, 1], [*RAIN, 1], [*STUDY, 0]]
    assert "表.csv:2 and 表.csv:4" in by_api(project, owner, rows)["problems"][0]
    job = by_api(project, owner, rows, unnamed="nobody")
    assert [one[:7] for one in job["problems"]] == ["表.csv:3", "表.csv:5"]
    assert list(project.items.order_by("pk").values_list("label", flat=True)) == ["causal", ""]


def test_the_page_asks_until_every_doubt_has_its_reply(project, owner):
    client, address = scenes.browser(owner), scenes.url("columns", project)
    page = client.post(scenes.url("add", project), file(WIDE), follow=True).text
    assert page.count("looks like labels") == 2 and "<td>合格する</td>" in page
    clauses = {"cause": "原因", "effect": "結果"}
    page = client.post(address, clauses | {"people": ["田中"]}, follow=True).text
    assert page.count("looks like labels") == 1 and not project.lineage.jobs.exists()
    client.post(address, clauses | {"people": ["田中", "佐藤"]})
    scenes.work()
    assert answers(project) == BOTH


def test_a_reply_can_raise_the_next_question(project, owner):
    rows = [
        {"cause": RAIN[0], "effect": RAIN[1], "係": name, "可否": label}
        for name, label in (("田中", "○"), ("佐藤", "×"))
    ]
    client, address = scenes.browser(owner), scenes.url("columns", project)
    sent = {"files": SimpleUploadedFile("a.json", json.dumps(rows).encode())}
    assert "<th>可否</th>" in client.post(scenes.url("add", project), sent, follow=True).text
    chosen = {"cause": "cause", "effect": "effect", "label": "可否"}
    assert "label the same item, and name nobody" in client.post(address, chosen, follow=True).text
    client.post(address, chosen | {"annotator": "係"})
    scenes.work()
    assert answers(project) == [BOTH[0], BOTH[3]]


def test_a_column_a_person_labels_texts_that_are_here(project, owner):
    by_api(project, owner, [["id", "cause", "effect"], [1, *RAIN], [2, *STUDY]])
    rows = [["編號", "田中", "佐藤"], [1, "○", "○"], [2, "○", "×"]]
    browser = scenes.browser(owner)
    browser.post(scenes.url("add", project), file(rows))
    browser.post(scenes.url("columns", project), {"id": "編號", "people": ["田中", "佐藤"]})
    scenes.work()
    assert answers(project) == BOTH


def test_a_lawyer_s_gist_is_an_answer_and_not_the_court_s(owner):
    project, [row] = scenes.project("gist", owner), scenes.judgments(1, official=True)
    table = delimited([["編號", "全文", "標註者", "要旨"], [1, row["text"], "王", row["gist"]]])
    sent = {"files": SimpleUploadedFile("a.csv", table.encode())}
    scenes.browser(owner).post(scenes.url("add", project), sent)
    scenes.work()
    item, [(name, [[start, end]])] = project.items.get(), answers(project)
    assert (item.status, item.judgment.official_gist, name) == ("open", "", "王 (imported)")
    assert row["text"][start:end].endswith(row["gist"])


def test_of_two_unnamed_gists_that_differ_neither_is_the_court_s(owner):
    project, [row] = scenes.project("gist", owner), scenes.judgments(1, official=True)
    rows = [{"text": row["text"], "gist": gist} for gist in (row["gist"], row["gist"][3:])]
    sent = {"files": SimpleUploadedFile("a.json", json.dumps(rows).encode()), "unnamed": "nobody"}
    script(owner).post(api("imports", project.pk), sent)
    scenes.work()
    item = project.items.get()
    assert (item.status, item.judgment.official_gist) == ("open", "")


def test_a_second_unnamed_file_is_not_blamed_on_the_admin(project, owner):
    for label in "○×":
        job = by_api(project, owner, [["原因", "結果", "判定"], [*RAIN, label]])
    assert "undo both imports and add the files together" in job["problems"][0]


def test_an_import_tells_nothing_of_answers_that_are_hidden_from_its_maker(owner, colleague):
    project = scenes.project("causal", owner, colleague, labels_required=2)
    by_api(project, owner, [["原因", "結果"], RAIN, STUDY])
    for item, label in zip(scenes.items(project), ["causal", "not_causal"], strict=True):
        scenes.answer(colleague, item, label)
    guesses = [[*pair, colleague.username, "○"] for pair in (RAIN, STUDY)]
    job = by_api(project, owner, [["原因", "結果", "担当者", "判定"], *guesses])
    told = [one.split(": ")[1] for one in job["problems"]]
    assert told == [f"{colleague} has answered here already, and that stays."] * 2


def test_a_label_that_was_confirmed_here_is_not_settled_again(owner):
    project = scenes.project("causal", owner, labels_required=1)
    by_api(project, owner, [["原因", "結果"], RAIN])
    scenes.answer(owner, project.items.get(), "causal")
    assert not by_api(project, owner, [["原因", "結果", "判定"], [*RAIN, "○"]])["problems"]
    assert not project.items.get().settlement


def test_a_gist_too_long_to_look_for_costs_no_more_than_its_row(owner, monkeypatch):
    monkeypatch.setattr("models_app.gist.align._MOST_COMPARISONS", 1)
    project, rows = scenes.project("gist", owner), scenes.judgments(2, official=True)
    sent = {"rows": [rows[0], rows[1] | {"annotator": "王"}]}
    script(owner).post(api("imports", project.pk), json.dumps(sent), "application/json")
    scenes.work()
    told = scenes.told(project.lineage.jobs.get(task="import_judgments"))
    assert "rows:1: the official gist was not found" in told and "rows:2: The gist is too" in told
    assert project.items.count() == 1
