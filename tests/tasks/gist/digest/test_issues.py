"""Issues of the digest, and what is printed in them. The people here are fictional."""

import io
from datetime import date

import pytest
from docx import Document

from annotate.actions.disputes.settle_item import last_decision_id, settle_item
from annotate.actions.files.export_files import exported_file
from annotate.actions.refusals import Refusal
from annotate.tasks.base.answers import SentAnswer
from annotate.tasks.gist.digest import edit_issue
from annotate.tasks.gist.digest.document import chinese_number
from annotate.tasks.gist.digest.models import DigestIssue
from annotate.tasks.gist.erase_judgment import erase_judgment
from models_app.gist.text.dates import read_number
from tests.api.conftest import api, script
from tests.support import scenes
from tests.support.scenes import answer, member, sentences, url

NAMED = (
    "最高法院民事判決\n112年度台上字第1號\n上　訴　人　虛構明\n主　文\n上訴駁回。\n理　由\n"
    "一、按刑法第二百七十一條第一項之故意，於虛構\nPage 2 of \n"
    "    明之情形亦同。\n中華民國112年5月4日\n"
)
MONTH = date(2024, 1, 1)


@pytest.fixture
def project(owner, colleague):
    made = scenes.project("gist", owner, colleague, labels_required=1)
    scenes.add(made, scenes.judgments(4))
    return made


def approve(project, user, count):
    chosen = sorted(scenes.items(project), key=lambda item: item.pk)[:count]
    for item in chosen:
        answer(user, item, sentences(item, 3))
    return [item.pk for item in chosen]


@pytest.mark.slow
def test_the_next_issue_offers_exactly_what_is_new(project, owner, colleague):
    editor, pages = member(project, owner), scenes.browser(owner)
    first, second, third = approve(project, colleague, 3)
    pages.post(url("digest_issues", project), {"title": "虛構彙編", "month": "113年1月"})
    issue = DigestIssue.objects.get()
    change = url("change_digest_issue", project, issue.pk)
    for pressed, order in [
        ({"first": third}, [third, first, second]),
        ({"down": third}, [first, third, second]),
        ({"up": first}, [first, third, second]),
        ({"remove": first}, [third, second]),
        ({"send": ""}, [third, second]),
        ({"add": "", "item": first}, [third, second]),
    ]:
        pages.post(change, pressed)
        assert edit_issue.placed_keys(issue) == order
    assert issue.month == MONTH and "Mark as not sent" in pages.get(issue.get_absolute_url()).text
    [fourth] = approve(project, colleague, 1)
    following = edit_issue.create_issue(editor, "虛構彙編", MONTH)
    assert edit_issue.placed_keys(following) == [first, fourth]
    with pytest.raises(Refusal, match="another issue"):
        edit_issue.add_gists(editor, following, [second])


@pytest.mark.slow
def test_a_gist_that_is_no_longer_approved_holds_the_issue_up(project, owner, colleague):
    editor, (first, second, third) = member(project, owner), approve(project, colleague, 3)
    issue = edit_issue.create_issue(editor, "虛構彙編", MONTH)
    answer(colleague, project.items.get(pk=first), [])
    erase_judgment(editor, project.items.get(pk=second).judgment)
    assert "is left out" in scenes.browser(owner).get(issue.get_absolute_url()).text
    with pytest.raises(Refusal, match="cannot go out"):
        edit_issue.mark_issue_sent(editor, issue)
    edit_issue.remove_gists(editor, issue, [first])
    edit_issue.mark_issue_sent(editor, issue)
    assert edit_issue.placed_keys(issue) == [third]


@pytest.fixture
def named_issue(project, owner, colleague):
    """A criminal gist, and a civil one that has a name in each of its parts."""
    approve(project, colleague, 1)
    scenes.add(project, [{"text": NAMED, "title": "虛構明請求損害賠償"}])
    item = project.items.latest("pk")
    spans = [(NAMED.index("一、按"), NAMED.index("\n中華"))]
    answer(colleague, item, spans)
    edits = {"headline": "虛構明之故意", "keywords": ["虛構明案"]}
    sent = SentAnswer(spans=spans, edits=edits)
    settle_item(member(project, owner), item, last_decision_id(item), sent)
    return edit_issue.create_issue(member(project, owner), "虛構彙編", MONTH)


def word_file(project, owner, **options):
    body = {"format": "docx", **options}
    job = script(owner).post(api("exports", project.pk), body, "application/json").json()
    scenes.work()
    _, file = exported_file(member(project, owner), project.lineage.jobs.get(pk=job["id"]))
    with file:
        return Document(io.BytesIO(file.read()))


@pytest.mark.slow
def test_the_word_file_is_set_out_as_the_court_s_are(project, named_issue, owner):
    document = word_file(project, owner, issue=named_issue.pk, full_texts=True)
    lines = [line.strip() for one in document.paragraphs for line in one.text.splitlines()]
    criminal, civil = "最高法院112年度台上字第9000號刑事判決", "最高法院112年度台上字第1號民事判決"
    assert lines[:12] == [
        *("虛構彙編暨裁判全文", "目錄", "裁判要旨（刑事）", f"一、{criminal}"),
        *("裁判要旨（民事）", f"二、{civil}", "裁判全文", criminal, civil),
        *("虛構彙編", "113年1月", "刑事"),
    ]
    start = lines.index(f"二、{civil}（裁判書全文）")
    assert lines[start + 1 : start + 7] == [
        "虛○○之故意",
        "刑法第二百七十一條第一項之故意，於虛○○之情形亦同。",
        "參考法條：刑法第271條。",
        "裁判日期：民國112年5月4日",
        "裁判案由：虛○○請求損害賠償",
        "關鍵詞：虛○○案",
    ]
    assert "上　訴　人　虛○○" in lines and "虛構明" not in document.element.xml
    assert not any("Page" in line for line in lines)
    assert lines[-2] == "一、按刑法第二百七十一條第一項之故意，於虛○○之情形亦同。"
    body = document.element.body
    assert set(body.xpath("//w:hyperlink/@w:anchor")) == set(
        body.xpath("//w:bookmarkStart/@w:name")
    )


@pytest.mark.slow
def test_every_way_out_is_masked_until_that_is_turned_off(project, named_issue, owner):
    def printed(**options):
        posted = {"printable": "", "full_texts": "on", **options}
        return scenes.browser(owner).post(url("export_digest", project), posted).text

    for text in (printed(), printed(issue=named_issue.pk), word_file(project, owner).element.xml):
        assert "虛構明" not in text and "虛○○之故意" in text
    for text in (printed(unmasked="on"), word_file(project, owner, mask=False).element.xml):
        assert "虛構明之故意" in text and "虛○○" not in text


def test_a_script_makes_orders_and_sends_an_issue(project, owner, colleague):
    keys, client = approve(project, colleague, 2), script(owner)
    body = {"title": "虛構彙編", "month": "2024-01"}
    made = client.post(api("digest_issues", project.pk), body, "application/json").json()
    assert made == body | {"id": made["id"], "items": keys, "sent": False}
    path, changes = api("digest_issue", project.pk, made["id"]), {"items": keys[::-1], "sent": True}
    assert client.patch(path, changes, "application/json").json() == made | changes
    assert client.delete(path).status_code == 400


def test_gists_are_numbered_in_chinese():
    written = [chinese_number(number) for number in (1, 10, 11, 20, 101, 110, 1005)]
    assert written == ["一", "十", "十一", "二十", "一百零一", "一百一十", "一千零五"]
    assert all(read_number(chinese_number(number)) == number for number in range(1, 5001))
