"""Applying the Judicial Yuan's list of withdrawn judgments. Every judgment and id is fictional."""

import json
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from annotate.tasks.gist.formats import withdrawn_lists
from annotate.tasks.gist.models import Judgment
from annotate.tasks.gist.withdrawn.find_listed import find_listed
from annotate.tasks.gist.withdrawn.request_erasures import request_erasures
from tests.api.conftest import api, script
from tests.formats.samples import delimited, saved, workbook
from tests.support import open_data, scenes

HEADER = ["刪除日期", "裁判日期年月", "法院名稱", "裁判ID"]
CRIMINAL, CIVIL, ADMINISTRATIVE, HIGH, BRANCH, DISTRICT, SUMMARY = open_data.FILED


def rows(*identifiers):
    folders = {jid[:4]: folder for jid, (folder, _) in open_data.FILED.items()}
    return [HEADER, *(["20240116", "202305", folders[jid[:4]], jid] for jid in identifiers)]


def upload(table, name="Delete-Infor.csv"):
    return SimpleUploadedFile(name, delimited(table).encode("utf-8-sig"))


def read(path):
    columns = withdrawn_lists.usual_columns(withdrawn_lists.top_of_list(path, path.name))
    return list(withdrawn_lists.read_withdrawn(path, path.name, columns))


def left(project):
    return set(project.documents.values_list("external_id", flat=True))


@pytest.fixture
def month(owner, colleague):
    project = scenes.project("gist", owner, colleague)
    scenes.add(project, open_data.records())
    return project


TWO = rows(CRIMINAL, SUMMARY)
SAVED = {
    "as published": delimited(TWO).encode("utf-8-sig"),
    "Big5": delimited(TWO).encode("cp950"),
    "Unicode text": delimited(TWO, "\t").encode("utf-16"),
    "semicolons and a title": delimited([["應刪除資訊"], [], *TWO, [""] * 4], ";"),
    "a workbook": workbook(Sheet1=TWO),
    "other headers": delimited([["id", "b", "c", "d"], *TWO[1:]], ";"),
    "no header": delimited(TWO[1:]),
    "ids alone": delimited([row[3:] for row in TWO]),
    "ids with no quotation marks": "\r\n".join(map(",".join, TWO)),
    "the same, with the ids first": "\n".join(",".join(row[::-1]) for row in TWO),
    "the same, with no header": "\n".join(map(",".join, TWO[1:])),
    "the same, with ids alone": "\n".join(row[3] for row in TWO),
    "the same, saved from Excel": workbook(Sheet1=[",".join(row).split(",") for row in TWO]),
    "retyped": delimited(rows(f"{CRIMINAL}, ", SUMMARY.replace(",", "，"))),
}


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_the_list_is_read_however_it_was_saved(tmp_path, content):
    listed = read(saved(tmp_path, content, "list.csv"))
    assert [f"{one.decision},{one.serial}" for one in listed] == [CRIMINAL, SUMMARY]


def test_which_judgments_a_list_names(month, tmp_path):
    keys = dict(Judgment.objects.values_list("pk", "item__document__external_id"))

    def named(table):
        found = find_listed(month, read(saved(tmp_path, delimited(table), "list.csv")))
        assert not found.problems
        return [keys[key] for key in found.sure], [keys[key] for key in found.unsure]

    assert named(rows(CRIMINAL, HIGH[:-2], BRANCH[:-1] + "2")) == ([CRIMINAL, HIGH], [BRANCH])
    assert named(rows(CIVIL.replace("0504", "0505"), DISTRICT.replace("9004", "900"))) == ([], [])
    own = ["法院", "案號", "日期"]
    assert named([own, ["台北地院", "112年度訴字第9004號", "112/5/4"]]) == ([DISTRICT], [])
    assert named([own, ["台北地院", "112年度訴字第9004號", ""]]) == ([], [DISTRICT])
    assert named([own, ["新北地院", "112年度訴字第9004號", ""]]) == ([], [])

    # As if they had come from PDFs, with no id.
    month.documents.update(external_id="")
    assert named(rows(CRIMINAL, SUMMARY, HIGH)) == ([CRIMINAL, HIGH], [SUMMARY, BRANCH])


def test_the_upload_page_leads_to_a_preview_and_only_that_is_erased(month, owner, colleague):
    labelled = month.items.get(document__external_id=CRIMINAL)
    for user in (owner, colleague):
        scenes.answer(user, labelled, scenes.sentences(labelled, 3))
    issue = month.digest_issues.create(title="虛構彙編", month="2024-01-01", sent_at=timezone.now())
    issue.places.create(judgment=labelled.judgment, position=1)
    copy = open_data.records()[3]["JFULL"].replace("貨物", "物品")
    scenes.add(month, [{"id": "copy", "text": copy}])
    Judgment.objects.filter(item__document__external_id="copy").update(date=None)
    table = [*rows(HIGH, CRIMINAL, DISTRICT[:-1] + "2"), ["20240116", "", "", "不明"]]

    client = scenes.browser(owner)
    page = client.post(scenes.url("add", month), {"files": upload(table, "a.csv")}, follow=True)
    words = " ".join(page.text.split())
    assert "Rows read from a.csv: 3. Texts of this project to erase: 3." in words
    assert "answers: 1. With an approved or official gist: 1. Sent out in a digest: 1." in words
    assert "Sent out in 虛構彙編" in words and "a.csv:5: &quot;不明&quot; is neither" in words
    assert len(left(month)) == 8

    sure, _unticked = re.findall(r'name="items" value="([^"]*)"', page.text)
    client.post(scenes.url("erase_withdrawn", month), {"items": sure})
    scenes.work()
    assert left(month) == set(open_data.FILED) - {CRIMINAL, HIGH}
    assert "Judgments erased: 2." in scenes.told(month.lineage.jobs.get(task="erase_withdrawn"))
    assert "they were erased: 2" in scenes.told(scenes.add(month, open_data.records()))


def test_a_list_beside_an_archive_and_a_list_from_a_practitioner(owner):
    project = scenes.project("gist", owner)
    junior = scenes.browser(scenes.join(project, "junior", "practitioner"))
    page = junior.post(scenes.url("add", project), {"files": upload(TWO)}, follow=True)
    assert "Only an admin can apply it" in page.text

    client, archive = scenes.browser(owner), SimpleUploadedFile("202305.zip", open_data.month())
    page = client.post(scenes.url("add", project), {"files": [upload(TWO), archive]}, follow=True)
    assert "An import is under way" in page.text
    scenes.work()
    assert "lists withdrawn judgments" in scenes.told(project.lineage.jobs.earliest("pk"))
    assert len(client.get(scenes.url("preview_withdrawn", project)).context["found"].erased) == 2
    chosen = client.get(scenes.url("preview_withdrawn", project), {"id": "法院名稱"})
    assert "Choose the column of the ids" in chosen.text


def test_a_list_that_excel_saved_under_another_name_is_known(month, owner):
    client, before = scenes.browser(owner), left(month)
    book = SimpleUploadedFile("撤下.xlsx", SAVED["a workbook"])
    page = client.post(scenes.url("add", month), {"files": book}, follow=True)
    assert len(page.context["found"].erased) == 2
    text = SimpleUploadedFile("撤下.txt", SAVED["Unicode text"])
    client.post(scenes.url("add", month), {"files": text})
    scenes.work()
    assert "lists withdrawn judgments" in scenes.told(month.lineage.jobs.latest("pk"))
    assert left(month) == before


def test_the_api_previews_and_erases_within_its_project(month, gists, owner):
    client = script(owner)
    table = [["old", "new"], [CIVIL, ADMINISTRATIVE]]
    sent = {"file": upload(table), "columns": json.dumps({"id": "new"})}
    found = client.post(api("preview_withdrawn", month.pk), sent).json()
    assert [one["citation"] for one in found["erased"]] == ["最高行政法院112年度上字第9002號判決"]

    body = {"items": found["items"]}
    elsewhere = client.post(api("erase_withdrawn", gists.pk), body, "application/json")
    here = client.post(api("erase_withdrawn", month.pk), body, "application/json")
    scenes.work()
    assert (elsewhere.status_code, here.status_code) == (400, 202)
    assert left(month) == set(open_data.FILED) - {ADMINISTRATIVE}


def test_someone_who_is_no_longer_an_admin_erases_nothing(gists, owner):
    job = request_erasures(scenes.member(gists, owner), [scenes.items(gists)[0].pk])
    gists.memberships.update(role="annotator")
    scenes.work()
    assert "no longer an admin" in scenes.told(job) and gists.documents.count() == 3
