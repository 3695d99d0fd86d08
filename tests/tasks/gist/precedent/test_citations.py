import pytest

from annotate.actions.files.undo_import import undo_import
from annotate.actions.queue.claim_items import claim_item
from annotate.models import Item
from annotate.tasks.gist.erase_judgment import erase_judgment
from annotate.tasks.gist.precedent.models import CaseCitation, CaseName, CitationLink, GistKey
from annotate.tasks.gist.precedent.shown import precedent_of
from annotate.tasks.gist.precedent.store import rename_case
from annotate.tasks.gist.triage.models import Triage
from annotate.tasks.gist.triage.shown import triage_of
from tests.api.conftest import api, script
from tests.support import scenes
from tests.support.precedent import citing, holding_of, judgment_of

pytestmark = pytest.mark.slow

[FIRST] = scenes.judgments(1)
LATER = citing(0, 1)


@pytest.fixture
def project(owner, colleague):
    return scenes.project("gist", owner, colleague)


def priority(project, row):
    return triage_of(judgment_of(project, row)).priority


@pytest.mark.parametrize("imports", [[[FIRST], [LATER]], [[LATER], [FIRST]], [[LATER, FIRST]]])
def test_a_quotation_is_linked_whichever_judgment_comes_first(project, imports):
    for rows in imports:
        scenes.add(project, rows)
    first, later = judgment_of(project, FIRST), judgment_of(project, LATER)

    [citation] = (shown := precedent_of(later)).citations
    assert (citation.case, citation.item) == ("最高法院112年度台上字第9000號", first.pk)
    assert shown.quoting[-1].citations == [citation]
    [source] = precedent_of(first).cited_by
    assert source.item == later.pk
    assert source.quoted == scenes.sentences(first.item, 3, 4)


def test_other_projects_and_other_case_types_are_not_linked(project, owner):
    scenes.add(scenes.project("gist", owner), [FIRST])
    scenes.add(project, [LATER])
    assert not CitationLink.objects.exists()
    civil = citing(0, 2, "本院112年度台上字第9000號民事判決")
    scenes.add(project, [FIRST, civil])
    cited_by = precedent_of(judgment_of(project, FIRST)).cited_by
    assert [one.item for one in cited_by] == [judgment_of(project, LATER).pk]


@pytest.mark.parametrize("way", ["erase", "undo"])
def test_being_quoted_raises_the_priority_until_the_quoting_judgment_goes(project, owner, way):
    scenes.add(project, [FIRST])
    before, admin = priority(project, FIRST), scenes.member(project, owner)
    job = scenes.add(project, [LATER | {"gist": holding_of(LATER)}])
    assert priority(project, FIRST) > before
    assert GistKey.objects.exists()

    if way == "erase":
        erase_judgment(admin, judgment_of(project, LATER))
    else:
        undo_import(admin, job)
    scenes.work()

    assert priority(project, FIRST) == pytest.approx(before)
    tables = CaseName, Triage, CaseCitation, CitationLink, GistKey
    assert [table.objects.count() for table in tables] == [1, 1, 0, 0, 0]


def test_an_opened_judgment_keeps_its_priority_and_still_shows_who_cites_it(project, owner):
    scenes.add(project, [FIRST])
    before = priority(project, FIRST)
    claim_item(scenes.member(project, owner), judgment_of(project, FIRST).item)
    scenes.add(project, [LATER])
    assert priority(project, FIRST) == before
    assert precedent_of(judgment_of(project, FIRST)).cited_by_count == 1


def test_a_blind_judgment_is_not_named_among_those_that_cite_another(project):
    scenes.add(project, [FIRST, LATER])
    Item.objects.filter(pk=judgment_of(project, LATER).pk).update(opened=True, blind=True)
    assert precedent_of(judgment_of(project, LATER)) is None
    assert precedent_of(judgment_of(project, FIRST)).cited_by_count == 0


def test_a_corrected_number_moves_the_links(project):
    scenes.add(project, [FIRST, LATER])
    first = judgment_of(project, FIRST)
    for number, count in [("112年度台上字第1號", 0), (first.number, 1)]:
        first.number = number
        first.save()
        rename_case(first)
        scenes.work()
        assert precedent_of(first).cited_by_count == count


def test_the_api_gives_triage_and_precedent(project, owner):
    scenes.add(project, [FIRST, LATER])
    client, first = script(owner), judgment_of(project, FIRST)
    seats = client.post(api("queue", project.pk), {"count": 2}, "application/json").json()["seats"]
    [later] = [seat for seat in seats if seat["item"] != first.pk]
    assert later["citations"][0]["item"] == first.pk
    detail = client.get(api("item", project.pk, first.pk)).json()
    assert detail["cited_by"][0]["item"] == later["item"]
    assert detail["priority"] == priority(project, FIRST)

    sent = {"text": LATER["text"]}
    suggested = client.post(api("suggest_gist", project.pk), sent, "application/json").json()
    assert suggested["priority"] == pytest.approx(later["priority"], abs=1e-6)
    assert suggested["alternatives"] == later["alternatives"]
    assert [row[:2] for row in suggested["sentences"]] == later["sentences"]
    assert suggested["citations"][0]["case"] == "最高法院112年度台上字第9000號"


def test_a_judgment_without_a_heading_says_what_it_lacks(project, owner):
    row = FIRST | {"text": FIRST["text"].split("\n", 2)[2]}
    assert "without a court, a number or a date: 1." in scenes.told(scenes.add(project, [row]))
    detail = script(owner).get(api("item", project.pk, judgment_of(project, row).pk)).json()
    assert [reason[:8] for reason in detail["missing_details"]] == ["No court", "No case "]
