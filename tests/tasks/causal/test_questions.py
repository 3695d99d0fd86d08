"""Questions to the causality database, and the events behind them. All text is fictional."""

import csv
from html import escape
from urllib.parse import urlencode
from xml.etree import ElementTree

import pytest
from django.core.files.base import ContentFile

from annotate.actions.files.upload_files import start_import
from annotate.actions.queue.claim_items import claim_next_items
from annotate.models import Item
from annotate.tasks.causal.database import triggers
from annotate.tasks.causal.database.link_counts import LinkCounts
from annotate.tasks.causal.database.models import FiledPair, Tally
from annotate.tasks.causal.database.pairs import matching_pairs
from annotate.tasks.causal.formats.dates import read_date
from tests.api.conftest import api, script
from tests.support import scenes

TEXTS = {
    "a": ("2019-10", "台風の影響で、客が減った。"),
    "b": ("2019/12/05", "大型の台風により、来客数が減少している。"),
    "c": ("2020-01", "台風の影響で、野菜の価格が上がった。"),
    "d": ("2020-02", "客が減ったため、売上が落ちた。"),
    "e": (None, "売上が落ちたので、賞与が減った。"),
}
FEWER = "来客数＋減少"


@pytest.fixture
def project(owner, colleague):
    made = scenes.project("causal", owner, colleague)
    scenes.add(made, [{"id": name, "date": on, "text": text} for name, (on, text) in TEXTS.items()])
    return made


def item(project, name):
    return project.items.get(document__external_id=name)


def ask(user, project, route="ask_causes", **query):
    response = script(user).get(api(route, project.pk), query)
    assert response.status_code == 200, response.content
    return response.json()


def counted(rows):
    return [(one["name"], one["confirmed"], one["proposed"]) for one in rows]


def answers(user, project, **query):
    return counted(ask(user, project, **query)["answers"])


def key_of(project, name):
    return project.clause_events.get(name=name).pk


def test_both_questions_and_their_chains(project, colleague):
    found = ask(colleague, project, about="台風")
    assert counted(found["answers"])[0] == (FEWER, 0, 2)
    assert len(found["answers"]) == 2
    assert [[step["name"] for step in chain["steps"]] for chain in found["chains"]] == [
        [FEWER, "売上＋減少"],
        [FEWER, "売上＋減少", "賞与＋減少"],
    ]
    for words in ("客が減る", FEWER, "客"):
        assert answers(colleague, project, about=words, direction="causes") == [("台風", 0, 2)]
    assert answers(colleague, project, about="客が減らない", direction="causes") == []
    assert answers(colleague, project)[0] == ("台風", 0, 3)


@pytest.mark.slow
def test_dates_source_files_and_the_course_of_a_link(project, owner):
    later = [{"date": "2021", "text": "台風のせいで、お客様が減ってしまった。"}]
    start_import(project, [ContentFile(scenes.json_lines(later), "later.jsonl")])
    scenes.work()
    assert answers(owner, project, about="台風", since="2019-11", until="2019") == [(FEWER, 0, 1)]
    assert answers(owner, project, about="台風", source="later.jsonl") == [(FEWER, 0, 1)]
    assert answers(owner, project, about="売上", until="2030") == []
    link = {"about": "台風", "other": key_of(project, FEWER)}
    months = ask(owner, project, "link_course", **link, source="fiction.jsonl")["periods"]
    assert counted(months) == [("2019-10", 0, 1), ("2019-11", 0, 0), ("2019-12", 0, 1)]
    years = ask(owner, project, "link_course", **link)["periods"]
    assert counted(years) == [("2019", 0, 2), ("2020", 0, 0), ("2021", 0, 1)]
    rows = ask(owner, project, "link_pairs", **link)["results"]
    assert [row["date"] for row in rows] == ["2021", "2019-12-05", "2019-10"]
    for bad in ({"since": "2019-13"}, {"since": "2021", "until": "2020"}):
        assert script(owner).get(api("ask_causes", project.pk), bad).status_code == 400
    scenes.add(project, [{"date": "2022-03", "text": TEXTS["e"][1]}])
    assert answers(owner, project, about="売上", since="2022") == [("賞与＋減少", 0, 1)]


@pytest.mark.parametrize(
    ("written", "read"),
    [
        *[("2024/3/5", "2024-03-05"), ("２０２４年３月", "2024-03"), (202403, "2024-03")],
        *[("令和元年10月1日", "2019-10-01"), ("2024-03-05T09:00", "2024-03-05"), (2024.0, "2024")],
        *[("2024-02-30", ""), ("0000", ""), ("春", ""), (None, ""), ([2024], "")],
    ],
)
def test_dates_are_read_as_precisely_as_they_were_written(written, read):
    assert read_date(written) == read


@pytest.mark.slow
def test_browsing_hides_an_outcome_and_leaves_the_answer_open(project, owner, colleague):
    third = scenes.join(project, "third")
    for name, other in (("a", "causal"), ("c", "not_causal")):
        scenes.answer(colleague, item(project, name), "causal")
        scenes.answer(owner, item(project, name), other)
    assert answers(third, project, about="台風")[0] == (FEWER, 1, 1)
    for query in ({}, {"since": "2019"}):
        assert answers(colleague, project, about="台風", **query) == [(FEWER, 0, 1)]
    pages = scenes.browser(colleague)
    for name in ("question", "link_pairs", "causes"):
        page = pages.get(scenes.url(name, project), {"about": "台風"}).text
        assert "野菜" not in page
        assert "change your answer to them: 2." in page
    assert not project.reviews.filter(final=True).exists()
    pages.post(scenes.url("show_outcomes", project))
    assert answers(colleague, project, about="台風") == answers(third, project, about="台風")
    assert {one.user for one in project.reviews.filter(final=True)} == {colleague}


@pytest.mark.slow
def test_kept_counts_follow_every_change(drawable, owner, colleague):
    third, seen = scenes.join(drawable, "third"), set()

    def check():
        reader = scenes.member(drawable, third)
        rows = Tally.objects.values_list("columns", "asked", "answer", "confirmed", "total")
        kept = sorted(rows.all())
        listed = {pair.pk for pair in matching_pairs(reader, "", "", "", None)}
        assert {pair.pk for pair in LinkCounts(reader, {}).pairs(None)} == listed
        triggers.install_triggers()
        assert kept == sorted(rows.all())
        assert str(kept) not in seen
        seen.add(str(kept))

    check()
    scenes.draw(drawable, owner, colleague)
    check()
    for one, label in zip(scenes.items(drawable), ["causal", "not_causal"], strict=False):
        for user in (owner, colleague):
            scenes.answer(user, one, label)
    check()
    scenes.adjust(drawable, blind_percent=40)
    check()
    claim_next_items(scenes.member(drawable, owner), 40)
    scenes.adjust(drawable, blind_percent=0)
    check()
    drawable.items.filter(pair__family="から").update(probability=0.2)
    check()
    scenes.adjust(drawable, connectives=["から", "ので"])
    check()
    Item.objects.filter(pair__family="ので", evaluation=None).delete()
    check()


@pytest.mark.slow
def test_events_are_merged_split_and_renamed_for_later_text_too(project, owner):
    fewer = key_of(project, FEWER)

    def send(method, route, key, **body):
        return getattr(script(owner), method)(api(route, project.pk, key), body, "application/json")

    def effects():
        return {name: count for name, _, count in answers(owner, project, about="台風")}

    dearer = next(name for name in effects() if name != FEWER)
    assert send("patch", "event", fewer, name="客足＋減少").status_code == 200
    assert send("patch", "event", fewer, name=dearer).status_code == 400
    assert send("post", "merge_event", fewer, name=FEWER).status_code == 400
    assert send("post", "split_event", fewer, word="雪", name="雪").status_code == 400
    part = send("post", "split_event", fewer, word="来客数", name="入店＋減少").json()["id"]
    assert send("post", "merge_event", key_of(project, dearer), name=FEWER).json()["id"] == fewer
    later = ["台風のせいで、来客数が落ち込んだ。", "台風を受けて、野菜の価格が上昇している。"]
    scenes.add(project, [{"text": text} for text in later])
    assert effects() == {"客足＋減少": 3, "入店＋減少": 2}
    send("post", "merge_event", part, name="客足＋減少")
    assert effects() == {"客足＋減少": 5}
    assert answers(owner, project, about="入店＋減少") == [("売上＋減少", 0, 1)]
    for key in (part, key_of(project, dearer)):
        assert send("delete", "merge_event", key).status_code == 204
    assert effects() == {"客足＋減少": 1, "入店＋減少": 2, dearer: 2}
    other = scenes.project("causal", owner)
    assert script(owner).get(api("ask_causes", other.pk), {"event": fewer}).status_code == 404


@pytest.mark.slow
def test_names_stay_text_in_pages_and_files(project, owner):
    pages, name = scenes.browser(owner), '=<b>&"\x01'
    edit = scenes.url("event", project, key_of(project, FEWER))
    assert "No event is named 霧" in pages.post(edit, {"change": "merge", "name": "霧"}).text
    page = pages.post(edit, {"change": "rename", "name": name}, follow=True).text
    assert "来客数が減少している" in page
    assert "<b>" not in page + pages.get(scenes.url("question", project), {"about": "台風"}).text
    table = pages.get(scenes.url("links_csv", project), {"about": "台風"}).getvalue()
    head, first, _ = csv.reader(table.decode("utf-8-sig").splitlines())
    assert (head[2:], first) == (["confirmed", "proposed"], ["台風", f"'{name}", "0", "2"])
    graph = ElementTree.fromstring(pages.get(scenes.url("links_graphml", project)).getvalue())
    labels = {node.get("id"): node[0].text for node in graph.findall(".//{*}node")}
    edges = graph.findall(".//{*}edge")
    assert (len(labels), len(edges)) == (5, 4)
    assert [labels[edges[0].get(end)] for end in ("source", "target")] == ["台風", '=<b>&"\ufffd']


@pytest.mark.slow
def test_what_was_found_is_labelled_next(project, colleague):
    pages = scenes.browser(colleague)
    pages.post(scenes.url("label_search", project) + "?effect=賞与")
    assert project.items.get(picked=True) == item(project, "e")
    assert scenes.hand(pages, project)["cards"][0]["effect"] == "賞与が減った"
    scenes.expire_claims(project)
    pages.post(scenes.url("label_link", project) + "?about=台風")
    assert {one.item.document.external_id for one in project.reviews.holding()} == set("abc")
    refused = script(colleague).post(api("link_pairs", project.pk) + "?about=霧")
    assert refused.status_code == 400


@pytest.mark.slow
def test_an_upgrade_files_the_pairs_that_a_project_had(project, owner):
    before = answers(owner, project, about="台風")
    FiledPair.objects.exclude(item=item(project, "d")).delete()
    project.pairs.filter(item=item(project, "b")).update(family="")
    assert answers(owner, project, about="台風") == []
    project.task.upkeep.after_migrating()
    assert "being filed" in scenes.browser(owner).get(scenes.url("question", project)).text
    scenes.work()
    assert answers(owner, project, about="台風") == before
    assert item(project, "b").pair.family == "により"


@pytest.mark.slow
def test_undoing_an_import_takes_its_counts_and_names_away(project, owner):
    before = answers(owner, project), project.clause_events.count()
    rows = scenes.json_lines([{"text": "濃霧の影響で、客が減った。"}])
    job = start_import(project, [ContentFile(rows, "fog.jsonl")])
    scenes.work()
    assert answers(owner, project, about="濃霧") == [(FEWER, 0, 1)]
    assert script(owner).post(api("undo_import", project.pk, job.pk)).status_code == 202
    scenes.work()
    assert (answers(owner, project), project.clause_events.count()) == before
    assert [one.name for one in project.source_files.all()] == ["fiction.jsonl"]


def test_a_split_off_event_answers_alone_and_a_plain_plus_will_do(project, owner):
    def post(route, key, **body):
        return script(owner).post(api(route, project.pk, key), body, "application/json").json()

    part = post("split_event", key_of(project, "台風"), word="大型", name="台風15号")["id"]
    assert answers(owner, project, about="台風15号") == [(FEWER, 0, 1)]
    assert post("merge_event", part, name="来客数+減少")["id"] == key_of(project, FEWER)


def test_an_answer_is_headed_by_what_was_found_and_leads_to_a_search(project, owner):
    asked = {"about": "売上 台風", "since": "2019"}
    page = scenes.browser(owner).get(scenes.url("question", project), asked)
    assert '<span lang="ja">台風</span> leads to' in page.text
    search = scenes.url("causes", project) + "?" + urlencode({"since": 2019, "cause": "売上 台風"})
    assert escape(search) in page.text
