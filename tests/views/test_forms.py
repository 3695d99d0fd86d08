"""The admin's forms, from the request to its effect."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from annotate.actions.disputes.settle_item import last_decision_id
from annotate.models import Project
from tests.support import scenes
from tests.support.scenes import member, url
from tests.views.routes import CAUSAL_ONLY, IN_A_PROJECT, paths


@pytest.fixture
def client(owner):
    return scenes.browser(owner)


def test_a_new_project_takes_uploads_and_pasted_text_through_the_worker(client):
    client.post(reverse("new_project"), {"name": "虛構", "kind": "gist", "labels_required": 1})
    project = Project.objects.get()
    assert "Choose a file" in client.post(url("add", project)).text
    first, second, pasted = (row["text"] for row in scenes.judgments(3))
    files = [
        SimpleUploadedFile("../一.txt", first.encode()),
        SimpleUploadedFile("二.txt", second.encode("utf-16")),
    ]
    client.post(url("add", project), {"files": files, "text": pasted})
    assert not project.documents.exists()
    scenes.work()
    assert set(project.documents.values_list("text", flat=True)) == {first, second, pasted}


def test_a_practitioner_cancels_their_own_import(gists):
    client = scenes.browser(scenes.join(gists, "lawyer", "practitioner"))
    client.post(url("add", gists), {"text": scenes.judgments(1, start=5)[0]["text"]})
    client.post(url("cancel_job", gists, gists.lineage.jobs.latest("pk").pk))
    assert gists.lineage.jobs.latest("pk").status == "cancelled"


def test_unedited_guidelines_follow_the_meaning_of_causal(client, pairs):
    shown = client.get(url("settings", pairs)).context["form"].initial
    client.post(url("settings", pairs), shown | {"meaning": "common_sense"})
    changed = client.get(url("settings", pairs)).context["form"].initial
    assert changed["guidelines"] != shown["guidelines"]
    client.post(url("settings", pairs), changed | {"guidelines": "# 迷ったら飛ばす"})
    assert "迷ったら飛ばす" in client.get(url("review", pairs)).text


@pytest.mark.parametrize(
    ("query", "count"),
    [
        ({"words": "臺上 ９００１"}, 1),
        ({"court": "最高法院", "case_type": "criminal", "status": "open"}, 3),
        ({"case_type": "civil"}, 0),
        ({"since": "2023-05-04", "until": "2023-05-04"}, 3),
        ({"since": "2023-05-05"}, 0),
        ({"since": "soon"}, 0),
    ],
)
@pytest.mark.slow
def test_the_list_of_judgments_filters(client, gists, query, count):
    assert len(client.get(url("judgments", gists), query).context["page"]) == count


def test_a_set_is_drawn_disputed_and_settled_through_the_pages(client, gists, owner, colleague):
    asked = {"labellers": [one.pk for one in gists.memberships.all()], "seed": 1}
    assert "3 of the 4 wanted" in client.post(url("evaluations", gists), asked | {"size": 4}).text
    client.post(url("evaluations", gists), asked | {"size": 2})
    first, second = scenes.drawn(gists.evaluations.get())
    for item in (first, second):
        scenes.answer(owner, item, scenes.sentences(item, 3))
        scenes.answer(colleague, item, [])

    def settle(item):
        verdict = {"seen": last_decision_id(item), "spans": json.dumps(scenes.sentences(item, 3))}
        return client.post(url("settle", gists, item.pk), verdict, follow=True)

    assert settle(first).context["item"] == second
    reopened = client.post(url("reopen", gists, first.pk), follow=True)
    assert reopened.context["item"].status == "disputed"
    assert settle(first).context["freezes_set"]
    assert "settled and frozen" in settle(second).text


def test_someone_who_only_looked_is_not_listed_as_a_labeller(client, gists, colleague):
    third = scenes.join(gists, "third")
    item = scenes.drawn(scenes.draw(gists, colleague, third))[0]
    scenes.answer(colleague, item, [])
    scenes.answer(third, item, scenes.sentences(item, 3))
    assert client.get(item.get_absolute_url()).status_code == 200
    [shown] = client.get(url("evaluations", gists)).context["sets"]
    assert shown["people"] == [(colleague, 1, 2), (third, 1, 2)]


def test_items_are_assigned_and_handed_over_through_the_pages(client, gists, owner, colleague):
    leaver, heir = member(gists, colleague), member(gists, owner)
    client.post(url("assign", gists), {"members": [leaver.pk], "count": 1})
    ticked = [scenes.items(gists)[2].pk, "x", 10**30]
    client.post(url("assign_chosen", gists), {"member": leaver.pk, "item": ticked})
    client.post(url("hand_over", gists), {"leaver": leaver.pk, "heir": heir.pk})
    client.post(url("remove", gists, leaver.pk))
    assert (heir.reviews.owed().count(), gists.memberships.count()) == (2, 1)


@pytest.mark.parametrize("value", ["", "-1", "9" * 30, "9" * 5000, "²", "\0", "nan"], ids=len)
@pytest.mark.slow
def test_no_odd_value_in_any_field_is_a_server_error(client, gists, pairs, owner, colleague, value):
    item = scenes.items(gists)[0]
    scenes.answer(owner, item, [])
    review = scenes.answer(colleague, item, scenes.sentences(item, 3))
    names = (
        "page show set first second cell person stretch court words since status seen label spans "
        "text role members member count item leaver heir labellers seed size name labels_required "
        "cause effect connective least recipe changes review_size about event other most until"
    )
    fields = dict.fromkeys(names.split(), value)
    keys = {"item_id": [item.pk], "review_id": [review.pk], "job_id": [], "member_id": []}
    for name in [name for name in IN_A_PROJECT if name != "erase"]:
        for path in paths(name, gists.pk, **keys):
            assert client.get(path, fields | {"set": "all"}).status_code < 500
            assert client.post(f"{path}?set={value}", fields).status_code < 500
    for path in (url(name, pairs) for name in CAUSAL_ONLY):
        for given in (fields, {"cause": value}):
            assert client.get(path, given, follow=True).status_code < 500
            assert client.post(path, given, follow=True).status_code < 500
