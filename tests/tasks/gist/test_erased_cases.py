"""Erasing takes every text of a decision, and it stays out until an admin lifts that."""

from importlib import import_module

import pytest
from django.apps import apps
from django.core.exceptions import PermissionDenied
from django.core.files.base import ContentFile

from annotate.actions.files.upload_files import start_import
from annotate.tasks.gist.erase_judgment import erase_judgment, lift_erasure
from annotate.tasks.gist.models import Erasure, Judgment, SearchEntry
from models_app.gist.model import GistModel
from tests.support import scenes
from tests.support.scenes import member

pytestmark = pytest.mark.slow

[ROW] = scenes.judgments(1, start=40)
TEXT, CITATION = ROW["text"], "最高法院112年度台上字第9040號刑事判決"
OTHER = scenes.judgments(1, start=41)[0]["text"].replace("9041", "9040")
CLOSING = "中華民國112年5月4日"
RULING = OTHER.replace("刑事判決", "刑事裁定").replace("5月4日", "3月1日")
SAME = {
    "corrected": TEXT.replace("貨物", "現金"),
    "undated": TEXT.replace(CLOSING, ""),
    "wrapped": TEXT.replace("。", "。\n"),
}
DIFFERENT = {
    "ruling": RULING,
    "civil": OTHER.replace("刑事", "民事"),
    "other court": OTHER.replace("最高法院", "臺灣高等法院"),
}


def saved_page():
    body = "".join(f"<p>{line}</p>" for line in [*TEXT.splitlines(), "書記官　林某"])
    return ContentFile(f"<!doctype html><html><body>{body}</body></html>".encode(), "page.html")


def rows(texts):
    return [{"text": text} for text in texts.values()]


def texts_in(project):
    return set(project.documents.values_list("text", flat=True))


@pytest.fixture
def project(owner, colleague):
    scenes.add(made := scenes.project("gist", owner, colleague), [ROW])
    return made


def erase_first(project, owner):
    return erase_judgment(member(project, owner), project.items.earliest("pk").judgment)


def test_every_text_of_it_goes_and_other_decisions_stay(project, owner):
    start_import(project, [saved_page()])
    scenes.add(project, rows(SAME | DIFFERENT | {"misdated": TEXT.replace("5月4日", "5月9日")}))
    scenes.add(elsewhere := scenes.project("gist", owner), [ROW])
    assert project.documents.count() == 8

    erasure = erase_first(project, owner)

    assert (texts_in(project), texts_in(elsewhere)) == (set(DIFFERENT.values()), {TEXT})
    assert SearchEntry.objects.count() == 4
    page = scenes.browser(owner).get(erasure.get_absolute_url())
    assert [one.text for one in page.context["others"]] == [RULING]


def test_an_undated_text_does_not_stand_for_a_case_s_every_judgment(owner):
    earlier = OTHER.replace("5月4日", "3月1日")
    project = scenes.project("gist", owner)
    scenes.add(project, [{"text": text} for text in (SAME["undated"], TEXT, earlier)])
    erase_first(project, owner)
    assert texts_in(project) == {earlier}


def test_waiting_and_later_imports_leave_it_out_until_that_is_lifted(project, owner, colleague):
    waiting = start_import(project, [saved_page()])
    erasure = erase_first(project, owner)
    later = scenes.add(project, [ROW, *rows(SAME | DIFFERENT)])
    assert f"page.html is left out: {CITATION} was erased." in scenes.told(waiting)
    assert "because they were erased: 4." in scenes.told(later)
    assert texts_in(project) == set(DIFFERENT.values())
    assert "貨物" not in str([*Erasure.objects.values(), *project.lineage.jobs.values()])

    with pytest.raises(PermissionDenied):
        lift_erasure(member(project, colleague), erasure)
    for _ in range(2):
        scenes.browser(owner).post(scenes.url("lift_erasure", project, erasure.pk))
    assert [str(event) for event in project.events.filter(category="erasure").order_by("pk")] == [
        f"Erased {CITATION}.",
        f"Allowed {CITATION} to be imported again.",
    ]
    scenes.add(project, [ROW])
    assert TEXT in texts_in(project)


def test_a_text_with_no_case_number_is_known_by_its_wording(owner):
    project, bare = scenes.project("gist", owner), TEXT.split("理　由\n")[1]
    scenes.add(project, [{"id": "1", "text": bare}])
    erase_first(project, owner)
    other = OTHER.split("理　由\n")[1]
    scenes.add(project, [{"text": bare.replace("。", "。\n")}, {"id": "1", "text": other}])
    assert texts_in(project) == {other}


def test_an_erasure_while_a_batch_is_scored_holds(project, owner, monkeypatch):
    real = GistModel.predict

    def predict(*arguments):
        erase_first(project, owner)
        return real(*arguments)

    monkeypatch.setattr(GistModel, "predict", predict)
    scenes.add(project, [{"text": SAME["corrected"]}])
    assert not Judgment.objects.exists()


def test_an_earlier_release_s_erasure_holds_by_its_citation(project, owner):
    erase_first(project, owner)
    Erasure.objects.update(cases=[], wording_digests=[])
    migration = import_module("annotate.migrations.0009_import_changes_and_erased_cases")
    migration.read_cases_from_citations(apps, None)
    scenes.add(project, [ROW, *rows(SAME | DIFFERENT)])
    assert texts_in(project) == set(DIFFERENT.values())


def test_a_copy_with_no_heading_goes_too_but_not_a_text_that_only_resembles_it(project, owner):
    body = TEXT[len(TEXT) // 8 :]
    similar = body + "至於另案被告所涉之虛構犯行，業經原審另行審結，與本件無關，附此敘明。"
    scenes.add(project, [{"text": body}, {"text": similar}])
    erase_first(project, owner)
    assert texts_in(project) == {similar}
