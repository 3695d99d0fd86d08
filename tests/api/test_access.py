"""Who may call what, for every route of the API."""

import json
from itertools import product

import pytest
from django.core.files.base import ContentFile
from django.db import transaction
from django.test import Client

from annotate.actions.disputes.settle_item import last_decision_id
from annotate.actions.people import rate_limits
from annotate.actions.people.accept_link import accept_link, find_link
from annotate.actions.people.issue_links import invite_member, issue_password_link
from annotate.actions.queue.claim_items import claim_item
from annotate.api import guards, urls
from annotate.models import AccessLink
from annotate.tasks.gist.sign_off.sign_gist import send_gist_back, sign_gist
from tests.api.conftest import api, script
from tests.support import scenes
from tests.views.routes import walk

RANKS = ["anonymous", "outsider", "annotator", "practitioner", "admin", "site admin"]
LEAST_ALLOWED = {
    "anonymous": "get:schema get:docs",
    "outsider": "get:projects",
    "annotator": (
        "get:ask_causes get:link_pairs post:link_pairs get:link_course get:link_file "
        "get:project get:items get:item get:answers post:messages post:queue get:decisions "
        "post:decisions get:disputes post:suggest_gist post:score_pair post:check_wording "
        "post:gist_wording post:nearest_gists get:sign_off post:revision "
        "post:no_gist post:undo_no_gist"
    ),
    "practitioner": (
        "post:imports get:jobs get:job post:cancel post:exports get:exported_file patch:details "
        "get:digest_issues post:digest_issues get:digest_issue patch:digest_issue "
        "delete:digest_issue"
    ),
    "admin": (
        "patch:event post:merge_event delete:merge_event post:split_event "
        "patch:project get:members post:invitations post:settlement delete:settlement "
        "get:invitations delete:invitation post:undo_import patch:evaluation_set "
        "delete:evaluation_set get:agreement get:evaluation_sets post:evaluation_sets "
        "get:models post:train put:in_use put:member delete:member post:assign post:hand_over "
        "get:new_starter post:new_starter post:preview_withdrawn post:erase_withdrawn "
        "post:signature delete:signature post:send_back"
    ),
    "site admin": "post:projects",
}
TABLE = {
    tuple(call.split(":")): who for who, calls in LEAST_ALLOWED.items() for call in calls.split()
}
ROUTES = {route.name: route for route in walk(urls.urlpatterns)}
IN_A_PROJECT = {route.name for route in urls.in_a_project}
IN_GISTS = {
    *("sign_off", "signature", "send_back", "revision"),
    *("details", "digest_issues", "digest_issue", "no_gist", "undo_no_gist"),
    *("preview_withdrawn", "erase_withdrawn"),
    "suggest_gist",
    "check_wording",
    "gist_wording",
    "nearest_gists",
    "imports",
    "exports",
    "exported_file",
    "job",
    "cancel",
    "evaluation_sets",
}


def test_the_table_has_every_call():
    def methods(route):
        view = getattr(route.callback, "cls", None)
        return [one for one in view.http_method_names if hasattr(view, one)] if view else ["get"]

    calls = {(method, name) for name, route in ROUTES.items() for method in methods(route)}
    assert {call for call in calls if call[0] != "options"} == TABLE.keys()


def valid_requests(gists, pairs, owner, colleague):
    """The keys for the routes' parameters, and for each call a body that should succeed."""
    admin, third = scenes.member(pairs, owner), scenes.join(pairs, "third")
    imported = scenes.add(pairs, scenes.corpus(1, start=500))
    item, other, *_ = [one for one in scenes.items(pairs) if not one.document.held_out]
    scenes.answer(owner, item, "causal"), scenes.answer(colleague, item, "not_causal")
    scenes.rule(owner, item, "causal")
    review = claim_item(scenes.member(pairs, colleague), other)
    scenes.draw(pairs, owner, third, size=1)
    invite_member(admin, "annotator")
    *_, sent_back, judgment = scenes.items(gists)
    for user, one in product((owner, colleague), (sent_back, judgment)):
        scenes.answer(user, one, scenes.sentences(one, 3))
    scenes.adjust(gists, sign_off=True)
    senior, seen = scenes.member(gists, owner), last_decision_id(judgment)
    sign_gist(senior, judgment, seen)
    send_gist_back(senior, sent_back, last_decision_id(sent_back), "Shorter.")
    digest = {"format": "docx"}
    export = script(owner).post(api("exports", gists.pk), digest, "application/json").json()["id"]
    scenes.work()
    gists.lineage.jobs.filter(pk=export).update(started_by=colleague)
    pairs.lineage.versions.update(fingerprint="earlier")
    member = scenes.member(pairs, third).pk
    keys = {
        "item_id": item.pk,
        "job_id": export,
        "issue_id": gists.digest_issues.create(title="彙編", month="2024-01-01").pk,
        "link_id": AccessLink.objects.latest("pk").pk,
        "member_id": member,
        "number": 1,
        "event_id": item.filed.cause_event_id,
    }
    bodies = {
        "projects": {"name": "Another", "kind": "gist"},
        "messages": {"text": "Why?"},
        "decisions": {"review": review.pk, "revision": 0, "label": "causal"},
        "suggest_gist": {"text": scenes.judgments(1, start=50)[0]["text"]},
        "gist_wording": {"text": scenes.judgments(1)[0]["text"], "spans": [[60, 90]]},
        "check_wording": {"item": scenes.items(gists)[0].pk, "wording": "上訴駁回。"},
        "nearest_gists": {"item": scenes.items(gists)[0].pk, "wording": "上訴駁回。"},
        "score_pair": {"cause": "霧が出た", "effect": "船が欠航した"},
        "imports": {"rows": scenes.judgments(1, start=50)},
        "invitations": {"role": "annotator"},
        "member": {"role": "practitioner"},
        "settlement": {"seen": last_decision_id(item), "label": "causal"},
        "evaluation_set": {"labellers": [admin.pk, member]},
        "evaluation_sets": {"labellers": [one.pk for one in gists.memberships.all()], "size": 1},
        "exports": digest,
        "digest_issues": {"title": "彙編", "month": "2024-02"},
        "no_gist": {"items": [scenes.items(gists)[0].pk]},
        "erase_withdrawn": {"items": [judgment.pk]},
        "undo_no_gist": {"items": [judgment.pk]},
        "signature": {"seen": seen},
        "send_back": {"seen": seen, "note": "Longer."},
        "revision": {"seen": last_decision_id(sent_back), "spans": []},
        "event": {"name": "架空"},
        "merge_event": {"name": item.filed.effect_event.name},
        "split_event": {"word": item.pair.clauses.cause, "name": "架空"},
        "in_use": {"number": 0},
    }
    own_keys = {name: {"item_id": judgment.pk} for name in ("signature", "send_back", "details")}
    own_keys |= {"revision": {"item_id": sent_back.pk}, "undo_import": {"job_id": imported.pk}}
    return keys, own_keys, bodies


@pytest.mark.slow
def test_each_person_reaches_their_calls_and_no_others(gists, drawable, owner, colleague):
    keys, own_keys, bodies = valid_requests(gists, drawable, owner, colleague)
    for who in reversed(RANKS):
        colleague.memberships.update(role=who.removeprefix("site ")[:12])
        if who == "outsider":
            colleague.memberships.all().delete()
        colleague.is_superuser = who == "site admin"
        colleague.save()
        # A browser's session opens nothing here.
        client = scenes.browser(colleague) if who == "anonymous" else script(colleague)
        for (method, name), least in TABLE.items():
            project = [(gists if name in IN_GISTS else drawable).pk] * (name in IN_A_PROJECT)
            known = keys | own_keys.get(name, {})
            path = api(name, *project, *map(known.get, ROUTES[name].pattern.converters))
            body = json.dumps(bodies.get(name, {}))
            with transaction.atomic():
                if name == "preview_withdrawn":
                    response = client.post(path, {"file": ContentFile("裁判ID\n".encode(), "a")})
                else:
                    response = client.generic(method.upper(), path, body, "application/json")
                transaction.set_rollback(True)
            status = response.status_code
            if RANKS.index(who) >= RANKS.index(least):
                assert status in (200, 201, 202, 204), (who, method, name, response.getvalue())
            else:
                hidden = who == "outsider" and project
                refusal = 401 if who == "anonymous" else 404 if hidden else 403
                assert status == refusal, (who, method, name)


def test_a_token_is_shown_once_and_ends_when_revoked_or_reset(owner):
    pages = scenes.browser(owner)
    for end in ("revoke", "reset"):
        secret = pages.post("/account", {"name": "nightly"}).context["secret"]
        client = Client(headers={"Authorization": f"Token {secret}"})
        assert secret not in pages.get("/account").text + str(list(owner.tokens.values()))
        assert client.get(api("projects")).status_code == 200
        if end == "revoke":
            pages.post(f"/account/tokens/{owner.tokens.get().pk}/revoke")
        else:
            accept_link(find_link(issue_password_link(None, owner).split("/")[-1]), owner)
        assert client.get(api("projects")).status_code == 401


def test_too_many_requests_are_told_when_to_come_back(owner, monkeypatch):
    monkeypatch.setattr(guards, "API_REQUESTS", rate_limits.Rate("test", 2, 1))
    client = script(owner)
    responses = [client.get(api("projects")) for _ in range(3)]
    assert [one.status_code for one in responses] == [200, 200, 429]
    assert responses[2]["Retry-After"] == "60"


@pytest.mark.parametrize(
    "body", ["[" * 100_000, '{"kind": "\\ud800"}', '{"name": NaN}', "[]"], ids=range(4)
)
def test_bad_json_is_refused(owner, body):
    assert script(owner).post(api("projects"), body, "application/json").status_code == 400


def test_a_blind_seat_has_no_proposal_and_the_model_is_not_to_be_asked(
    drawable, owner, colleague, post
):
    scenes.draw(drawable, owner, colleague)
    seats = post(colleague, api("queue", drawable.pk), count=7).json()["seats"]
    assert ["probability" in seat for seat in seats] == [False] * 6 + [True]
    pair = {name: seats[0][name] for name in ("cause", "effect")}
    assert post(colleague, api("score_pair", drawable.pk), **pair).status_code == 403


@pytest.mark.parametrize("way", ["items", "item"])
def test_an_answer_that_is_listed_as_disputed_is_final(gists, owner, colleague, way):
    item = scenes.items(gists)[0]
    (
        scenes.answer(owner, item, item.judgment.sentences[:1]),
        scenes.answer(colleague, item, item.judgment.sentences[1:2]),
    )
    assert item.status == "disputed"
    script(colleague).get(api(way, gists.pk, *[item.pk] * (way == "item")))
    assert [one.user for one in item.reviews.filter(final=True)] == [colleague]
