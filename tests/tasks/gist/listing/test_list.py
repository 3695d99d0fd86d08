"""The list of judgments, the archive, and correcting a judgment's details."""

from datetime import date

import pytest

from annotate.actions.disputes.settle_item import last_decision_id, settle_item
from annotate.tasks.base.answers import SentAnswer
from annotate.tasks.gist.listing.date_fields import read_period
from annotate.tasks.gist.models import Judgment
from tests.api.conftest import api, script
from tests.support import scenes
from tests.support.scenes import answer, sentences, url


@pytest.fixture
def project(owner, colleague):
    made = scenes.project("gist", owner, colleague, labels_required=1)
    scenes.add(made, scenes.judgments(3))
    return made


def in_order(project):
    return list(project.items.order_by("pk"))


def listed(user, project, page="judgments", **asked):
    rows = scenes.browser(user).get(url(page, project), asked).context["rows"]
    return {row.judgment.pk: row for row in rows}


def test_the_list_tells_no_gist_from_a_gist_and_shows_its_opening(project, owner, colleague):
    items = in_order(project)
    answer(colleague, items[0], sentences(items[0], 3))
    answer(colleague, items[1], [])
    rows = listed(owner, project)
    states = [rows[item.pk].state[1] for item in items]
    assert states == ["Gist approved", "Has no gist", "To review"]
    assert rows[items[0].pk].gist.text.startswith("所謂")
    assert list(listed(owner, project, outcome="no_gist")) == [items[1].pk]


@pytest.mark.parametrize("agrees", [False, True])
@pytest.mark.slow
def test_no_outcome_shows_while_one_s_own_answer_can_change(gists, owner, colleague, agrees):
    item = scenes.items(gists)[0]
    answer(colleague, item, sentences(item, 3) if agrees else [])
    assert listed(owner, gists)[item.pk].gist is None
    own = answer(owner, item, sentences(item, 3))
    row = listed(owner, gists)[item.pk]
    assert (row.state[1], row.gist) == ("To compare", None)
    assert not listed(owner, gists, outcome="gist") and not listed(owner, gists, "archive")
    own.refresh_from_db()
    assert not own.final


def test_whoever_was_shown_a_gist_is_not_asked_for_a_second_answer(project, owner, colleague):
    item = in_order(project)[0]
    answer(colleague, item, sentences(item, 3))
    listed(owner, project)
    scenes.adjust(project, labels_required=2)
    assert not scenes.claim_item(scenes.member(project, owner), item)


@pytest.mark.parametrize(
    "typed", ["112台上9001", "１１２ 臺上 9001", "112年台上9001號", "112,台上,9001"]
)
def test_a_case_is_found_by_its_short_number(project, owner, typed):
    assert list(listed(owner, project, words=typed)) == [in_order(project)[1].pk]


def test_dates_are_read_in_either_calendar(project, owner):
    day, month = (date(2023, 5, 4),) * 2, (date(2024, 2, 1), date(2024, 2, 29))
    for written in ("112/5/4", "112.05.04", "民國112年5月4日", "1120504", "2023-05-04"):
        assert read_period(written) == day
    assert read_period("113/2") == read_period("113年2月") == read_period("2024-02") == month
    assert read_period("113/13") is read_period("112/2/30") is read_period("0") is None
    assert len(listed(owner, project, since="112", until="112/5")) == 3
    assert not listed(owner, project, since="112/5/5")


def test_the_archive_is_browsed_by_keyword_and_statute(project, owner, colleague):
    items = in_order(project)[:2]
    given = [(["沒收", "故意"], "刑法第38條之1。"), (["故意"], "刑法第13條。民法第1條。")]
    for item, (keywords, statutes) in zip(items, given, strict=True):
        answer(colleague, item, sentences(item, 3))
        edits = {"keywords": keywords, "statutes": statutes}
        sent = SentAnswer(spans=sentences(item, 3), edits=edits)
        settle_item(scenes.member(project, owner), item, last_decision_id(item), sent)
    page = scenes.browser(colleague).get(url("archive", project), {"law": "刑法"}).context
    assert list(page["keywords"]) == [("故意", 2), ("沒收", 1)]
    assert [article for _, article, _ in page["articles"]] == ["第13條", "第38條之1"]
    assert list(listed(owner, project, "archive", keyword="沒收")) == [items[0].pk]
    found = script(owner).get(api("items", project.pk), {"statute": "民法第1條"}).json()
    assert [one["id"] for one in found["results"]] == [items[1].pk]


def test_a_correction_reaches_the_citation_and_the_search(project, owner):
    item, pages = in_order(project)[0], scenes.browser(owner)
    path = url("correct_judgment", project, item.pk)
    assert 'value="112/5/4"' in pages.get(path).text
    details = {
        "court": "台灣高等法院",
        "case_type": "civil",
        "date": "106/3/2",
        "title": "返還借款",
    }
    refused = pages.post(path, details | {"number": "第七號"})
    assert "Write the case number" in refused.text and "返還借款" in refused.text
    pages.post(path, details | {"number": "106上116"})
    judgment = Judgment.objects.get(pk=item.pk)
    assert judgment.citation == "臺灣高等法院106年度上字第116號民事判決"
    assert (judgment.level, judgment.date) == ("high", date(2017, 3, 2))
    assert list(listed(owner, project, words="返還借款")) == [item.pk]
    assert "Corrected the details" in str(project.events.latest("pk"))
