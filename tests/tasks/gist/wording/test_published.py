"""One gist, everywhere."""

from uuid import uuid4

import pytest
from django.core.files.base import ContentFile

from annotate.actions.decisions.submit_decision import submit_decision
from annotate.actions.files.export_files import export_labels, exported_file
from annotate.actions.files.upload_files import start_import
from annotate.actions.outcomes.store_outcome import store_outcome
from annotate.actions.refusals import Refusal
from annotate.models import Decision
from annotate.tasks.base.answers import Submission
from annotate.tasks.gist.models import GistTerm, Judgment, SearchEntry
from annotate.tasks.gist.search.find_judgments import list_judgments
from annotate.tasks.gist.search.index import index_missing
from tests.api.conftest import api, script
from tests.support import scenes
from tests.support.decisions import undo_decision, withdraw_answer
from tests.tasks.gist.wording.fictional import HOLDING, MASKED, SPANS, STYLED, TEXT, published

EDITS = {"mask": ["阿構"], "statutes": "刑法第23條。", "keywords": ["殺意"], "headline": "王虛明案"}


def is_found(project, owner, words):
    asked = {"words": words, "within": "gists"}
    return list_judgments(scenes.member(project, owner), asked).exists()


def as_an_earlier_release_left_it():
    Decision.objects.update(details={})
    Judgment.objects.update(published={})
    GistTerm.objects.all().delete(), SearchEntry.objects.all().delete()
    index_missing()


def test_spans_alone_give_a_styled_gist_that_is_masked_when_it_leaves(project, item, owner):
    review = scenes.answer(owner, item, SPANS)
    gist = published(item)
    assert (review.spans, gist.text, gist.statutes) == (SPANS, STYLED, "刑法第271條。")
    assert "正當防衛" in gist.keywords and gist.headline
    assert published(item, masked=True).text == MASKED
    assert GistTerm.objects.get(category="statute").value == "刑法第271條"
    assert is_found(project, owner, "要件。王虛明") and not is_found(project, owner, "本院卷")


def test_edits_are_published_and_undo_brings_all_of_them_back(project, item, owner):
    scenes.answer(owner, item, SPANS, edits=EDITS)
    edited = published(item, masked=True)
    assert (edited.text, edited.headline) == (MASKED.replace("阿構", "阿○"), "王○○案")
    assert is_found(project, owner, "刑法第23條")
    review = scenes.answer(owner, item, SPANS, edits={"unmask": ["王虛明"]})
    assert published(item, masked=True).text == STYLED
    member = scenes.member(project, owner)
    review = undo_decision(member, Submission(review.pk, review.revision))
    assert published(item, masked=True) == edited
    withdraw_answer(member, Submission(review.pk, review.revision))
    assert published(item) is None and not GistTerm.objects.exists()


def test_statutes_and_search_follow_a_wording_and_not_its_highlights(project, item, owner):
    scenes.answer(owner, item, SPANS, wording="依刑事訴訟法第395條，本件上訴應予駁回。")
    assert published(item).statutes == "刑事訴訟法第395條。"
    assert is_found(project, owner, "刑訴法395") and not is_found(project, owner, "刑法271")


def test_a_retry_is_stored_once_and_other_edits_under_its_key_are_refused(project, item, owner):
    key = uuid4()
    review = scenes.answer(owner, item, SPANS, edits=EDITS, key=key)
    member = scenes.member(project, owner)
    submit_decision(member, Submission(review.pk, 0, spans=SPANS, edits=EDITS, key=key))
    with pytest.raises(Refusal, match="another decision"):
        submit_decision(member, Submission(review.pk, 0, spans=SPANS, key=key))
    assert item.decisions.count() == 1


@pytest.mark.parametrize(
    "edits",
    [[], {"colour": "red"}, {"keywords": "殺意"}, {"mask": [1]}, {"headline": "字" * 201}],
    ids=str,
)
def test_wrong_edits_are_refused(item, owner, edits):
    with pytest.raises(Refusal):
        scenes.answer(owner, item, SPANS, edits=edits)
    assert not item.decisions.exists()


def test_an_old_gist_keeps_its_text_until_someone_changes_that(project, item, owner):
    scenes.answer(owner, item, SPANS)
    as_an_earlier_release_left_it()
    assert published(item, masked=True).text == HOLDING.replace("王虛明", "王○○")
    assert published(item).statutes == "刑法第271條。" and is_found(project, owner, "本院卷")
    store_outcome(item)
    assert published(item).text == HOLDING
    scenes.answer(owner, item, SPANS, edits={"keywords": ["殺意"]})
    assert (published(item).text, published(item).keywords) == (HOLDING, ("殺意",))
    scenes.answer(owner, item, SPANS, edits={"taken_back": []})
    assert published(item).text == STYLED


def test_an_official_gist_is_the_courts_words(owner):
    project = scenes.project("gist", owner)
    official = "刑法第271條第1項之殺人罪，以有殺意為要件。王○○持刀追砍阿構，自與正當防衛不合。"
    scenes.add(project, [{"id": "虛構", "text": TEXT, "gist": official}])
    item = project.items.get(status="official")
    page = scenes.browser(owner).get(scenes.url("judgment", project, item.pk))
    copied = page.context["script"]["gist"]["copies"]["masked"]
    assert copied.startswith(official) and "參考法條：刑法第271條。" in copied


@pytest.mark.parametrize(
    ("first", "second", "status"),
    [
        (None, None, "confirmed"),
        (None, EDITS, "confirmed"),
        (EDITS, {"statutes": "刑法第271條。"}, "disputed"),
        (None, {"taken_back": [f"marker:{SPANS[0][0]}"]}, "disputed"),
    ],
)
def test_defaults_agree_and_two_changes_must_be_alike(project, item, owner, first, second, status):
    scenes.adjust(project, labels_required=2)
    scenes.answer(owner, item, SPANS, edits=first)
    # A keyword that the project learns in between changes what the second person is offered.
    scenes.add(project, [{"id": "另案", "text": TEXT.replace("9901", "9902") + "附記。"}])
    other = project.items.exclude(pk=item.pk).get()
    GistTerm.objects.create(judgment=other.judgment, category="keyword", value="持刀")
    scenes.answer(scenes.join(project, "lawyer", "practitioner"), item, SPANS, edits=second)
    assert item.status == status
    if status == "confirmed":
        assert published(item).text == STYLED
        assert published(item).statutes == (second or {}).get("statutes", "刑法第271條。")


def test_a_name_stays_masked_unless_everyone_unticks_it(project, item, owner, colleague):
    scenes.adjust(project, labels_required=2)
    scenes.answer(owner, item, SPANS, edits={"unmask": ["王虛明"]})
    scenes.answer(colleague, item, SPANS, edits={"mask": ["阿構"]})
    assert published(item, masked=True).text == MASKED.replace("阿構", "阿○")


def test_an_old_answer_and_a_new_one_agree(project, item, owner):
    scenes.adjust(project, labels_required=2)
    scenes.answer(owner, item, SPANS)
    as_an_earlier_release_left_it()
    scenes.answer(scenes.join(project, "lawyer", "practitioner"), item, SPANS)
    assert published(item).text == STYLED


@pytest.mark.slow
@pytest.mark.parametrize("is_old", [False, True])
@pytest.mark.parametrize("file_format", ["jsonl", "xlsx", "label_studio", "doccano"])
def test_the_whole_gist_survives_an_export_and_an_import(project, item, owner, file_format, is_old):
    scenes.answer(owner, item, SPANS, edits=EDITS)
    if is_old:
        as_an_earlier_release_left_it()
    job = export_labels(scenes.member(project, owner), file_format, everyone=False)
    scenes.work()
    job.refresh_from_db()
    with exported_file(scenes.member(project, owner), job)[1] as file:
        content = file.read()
    copy = scenes.project("gist", owner, labels_required=1)
    start_import(copy, [ContentFile(content, "export.zip")], owner)
    scenes.work()
    assert published(copy.items.get()) == published(item)


def test_the_api_composes_a_gist_and_gives_the_approved_one(project, item, owner):
    client, url = script(owner), api("gist_wording", project.pk)
    found = client.post(url, {"text": TEXT, "spans": SPANS}, "application/json").json()
    assert (found["wording"], found["names"]) == (MASKED, ["王虛明"])
    assert client.post(url, {"text": "短", "spans": SPANS}, "application/json").status_code == 400
    scenes.answer(owner, item, SPANS)
    shown = client.get(api("item", project.pk, item.pk)).json()
    assert (shown["gist"], shown["masked_gist"]) == (STYLED, MASKED)
    for name in ("names", "statutes", "keywords", "headline"):
        assert shown[name] == found[name]


def test_a_query_may_cite_several_paragraphs(project, item, owner):
    scenes.answer(owner, item, SPANS, edits={"statutes": "民法第217條第1項、第3項。"})
    assert is_found(project, owner, "民法第217條第1、3項")
    assert not is_found(project, owner, "民法第217條第1、2項")
