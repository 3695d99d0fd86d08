import re
from zoneinfo import ZoneInfo

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from annotate.actions.queue.claim_items import claim_next_items
from annotate.models import Decision
from annotate.tasks.causal.cards import next_cards
from tests.support import scenes
from tests.support.scenes import member, send
from tests.views.routes import IN_A_PROJECT, paths

MARKUP = "</script><script>alert(1)</script>"


@pytest.fixture
def client(colleague):
    return scenes.browser(colleague)


def test_a_decision_returns_the_next_cards_and_a_retry_is_harmless(client, pairs):
    first, *rest = scenes.hand(client, pairs)["cards"]
    replies = [send(client, pairs, first, label="causal", key="a" * 32).json() for _ in range(2)]
    assert replies[0] == replies[1]
    assert replies[0] == {"revision": 1, "cards": rest}
    refreshed = scenes.hand(client, pairs)
    assert refreshed["recent"] == [first | {"choice": "causal", "revision": 1}]
    assert refreshed["standing"]["done"] == Decision.objects.count() == 1
    stale = send(client, pairs, first, label="not_causal")
    assert stale.status_code == 409
    assert "another tab" in stale.json()["error"]


def test_when_others_hold_the_rest_the_page_says_when_to_look_again(client, pairs, gists, owner):
    for project in (pairs, gists):
        scenes.adjust(project, labels_required=1)
        claim_next_items(member(project, owner), 12)
    told = scenes.hand(client, pairs)
    assert (told["cards"], told["standing"]["left"]) == ([], 12)
    assert told["release"]
    assert "held by other people" in client.get(scenes.url("review", gists)).text


def test_under_common_sense_a_card_holds_the_clauses_alone(client, pairs):
    stated = scenes.hand(client, pairs)["cards"][0]
    assert stated["connective"] in scenes.CONNECTIVES
    scenes.adjust(pairs, meaning="common_sense")
    plain = scenes.hand(client, pairs)["cards"][0]
    assert stated.keys() - plain.keys() == {"before", "connective", "after", "cut"}


def test_approving_a_gist_sends_no_document_back_and_moves_on(client, gists):
    page = client.get(scenes.url("review", gists), follow=True)
    script, item = page.context["script"], page.context["judgment"].item
    card = {"id": script["review"], "revision": script["revision"]}
    for _ in range(2):
        reply = send(client, gists, card, spans=scenes.sentences(item, 3), key="b" * 32)
        assert reply.json() == {"revision": 1}
    assert client.get(scenes.url("review", gists), follow=True).context["judgment"].item != item


@pytest.mark.slow
def test_bad_requests_get_a_reason_and_store_nothing(client, pairs, gists):
    [card, *_] = scenes.hand(client, pairs)["cards"]
    for raw in (b" ", b"{", b"[]", b"null", b"\xff\xfe\xfd", b"[" * 100_000, b" " * 300_000):
        reply = client.post(scenes.url("decision", pairs, card["id"]), raw, "application/json")
        assert reply.status_code == 400
        assert "request" in reply.json()["error"]

    odd = [[1], {"a": 1}, 10**400, -1, float("nan"), float("inf"), "\0", "x" * 2001]
    for field in ("key", "revision", "action", "label", "seconds", "comment", "replaces"):
        for value in odd:
            reply = send(client, pairs, card, **{"label": "causal", field: value})
            assert (reply.status_code, bool(reply.json()["error"])) == (400, True), (field, value)

    script = client.get(scenes.url("review", gists), follow=True).context["script"]
    for value in [*odd, [[0, 10**17]], [[0, 10**30]]]:
        reply = send(client, gists, {"id": script["review"], "revision": 0}, spans=value)
        assert reply.status_code == 400
        reply = client.post(scenes.url("refresh", gists), {"review": value}, "application/json")
        assert reply.status_code in (200, 400)
    assert not Decision.objects.exists()


def test_half_a_surrogate_pair_and_an_endless_wait_are_made_storable(client, pairs):
    card = scenes.hand(client, pairs)["cards"][0]
    send(client, pairs, card, label="causal", comment="𠮷\ud842", seconds=1e300)
    assert Decision.objects.values_list("comment", "seconds").get() == ("𠮷?", 3600)


@pytest.mark.parametrize("kind", ["causal", "gist"])
@pytest.mark.slow
def test_what_people_write_stays_text_on_every_page(owner, colleague, kind):
    project = scenes.project(kind, owner, colleague, name=MARKUP, guidelines=f"# {MARKUP}")
    [row] = scenes.judgments(1) if project.kind == "gist" else scenes.corpus(1)
    text = row["text"].replace("。", f"{MARKUP}。")
    scenes.add(project, [{"id": MARKUP, "title": MARKUP, "court": MARKUP, "text": text}])
    [item] = scenes.items(project)
    choices = (
        (scenes.sentences(item, 3), []) if project.kind == "gist" else ("causal", "not_causal")
    )
    for user, choice in zip((owner, colleague), choices, strict=True):
        scenes.answer(user, item, choice, comment=MARKUP)
    client = scenes.browser(owner)
    pages = [client.get(scenes.url("judgment", project, item.pk)).text]
    client.post(scenes.url("discuss", project, item.pk), {"text": MARKUP})
    keys = {"item_id": [item.pk], "job_id": [], "review_id": [], "member_id": []}
    for name in IN_A_PROJECT:
        for path in paths(name, project.pk, **keys):
            if not (response := client.get(path, follow=True)).streaming:
                pages.append(response.text)
    assert "&lt;script&gt;alert" in "".join(pages)
    assert not [page for page in pages if "<script>alert" in page]


@pytest.mark.slow
def test_queries_do_not_grow_with_the_number_of_items(drawable, owner, colleague):
    client = scenes.browser(owner)

    def queries_after_disputing(count):
        for item in scenes.items(drawable)[:count]:
            scenes.answer(owner, item, "causal")
            scenes.answer(colleague, item, "not_causal", unsure=True)
        scenes.hand(client, drawable)
        with CaptureQueriesContext(connection) as queries:
            for name in ("project", "review", "disputes", "cell", "people", "evaluations"):
                assert client.get(scenes.url(name, drawable)).status_code == 200
        return len(queries)

    assert queries_after_disputing(2) == queries_after_disputing(10)


def test_a_page_made_for_one_account_is_refused_under_another(client, pairs, owner):
    page = client.get(scenes.url("review", pairs))
    headers = {"X-Riyu-Account": re.search(r'data-account="(.*?)"', page.text)[1]}
    body = {"key": "c" * 32, "revision": 0, "action": "answer", "label": "causal"}
    decision = scenes.url("decision", pairs, page.context["hand"]["cards"][0]["id"])
    for path in (scenes.url("refresh", pairs), decision):
        reply = scenes.browser(owner).post(path, body, "application/json", headers=headers)
        assert reply.status_code == 401
    assert not Decision.objects.exists() and not member(pairs, owner).reviews.exists()
    assert client.post(decision, body, "application/json", headers=headers).status_code == 200


def test_reading_a_judgment_claims_nothing_and_a_first_edit_does(client, gists, owner):
    scenes.adjust(gists, labels_required=1)
    first, second, _ = scenes.items(gists)
    seats = [
        client.get(scenes.url("judgment", gists, one.pk)).context["review"]
        for one in (first, second)
    ]
    assert [review.item for review in claim_next_items(member(gists, owner), 1)] == [first]
    edits = [{"review": seat.pk, "revision": 0, "edited": True} for seat in seats]
    replies = [client.post(scenes.url("refresh", gists), one, "application/json") for one in edits]
    assert [reply.json()["lost"] for reply in replies] == [True, False]
    assert second not in [review.item for review in claim_next_items(member(gists, owner), 3)]


@pytest.mark.slow
def test_going_back_walks_through_answers_and_skips(client, gists):
    decided = []
    for body in ({"spans": []}, {"action": "skip"}, {"spans": []}):
        review = client.get(scenes.url("review", gists), follow=True).context["review"]
        send(client, gists, {"id": review.pk, "revision": 0}, **body)
        decided.append(review)
    last = client.get(scenes.url("review", gists)).context["last"]
    while decided:
        assert last == decided.pop()
        last = client.get(scenes.url("judgment", gists, last.item_id)).context["last"]
    assert last is None


def test_an_answer_that_can_no_longer_change_keeps_its_place_and_says_why(client, pairs, colleague):
    first, second, *_ = scenes.hand(client, pairs)["cards"]
    for card in (first, second):
        send(client, pairs, card, label="causal")
    pairs.reviews.filter(pk=second["id"]).update(final=True)
    last, earlier = scenes.hand(client, pairs)["recent"]
    assert (last["id"], earlier["id"]) == (second["id"], first["id"])
    assert "compared" in last["locked"] and "locked" not in earlier


def test_skipped_pairs_are_listed_and_one_is_opened_first(client, pairs):
    card = scenes.hand(client, pairs)["cards"][3]
    send(client, pairs, card, action="skip", comment="後で")
    page = client.get(scenes.url("skipped", pairs))
    assert card["cause"] in page.text and "後で" in page.text
    chosen = {"item": page.context["rows"][0]["review"].item_id}
    opened = client.post(scenes.url("revisit", pairs), chosen, follow=True)
    assert opened.context["hand"]["cards"][0]["id"] == card["id"]


def test_the_time_to_look_again_is_the_reader_s(pairs, owner, colleague):
    scenes.adjust(pairs, labels_required=1)
    release = claim_next_items(member(pairs, owner), 12)[0].held_until
    with timezone.override("Asia/Tokyo"):
        shown = next_cards(member(pairs, colleague))["release"]
    assert shown.startswith(f"{release.astimezone(ZoneInfo('Asia/Tokyo')):%H:%M}")
