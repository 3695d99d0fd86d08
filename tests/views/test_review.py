import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from annotate.actions.take import take
from annotate.models import Decision
from tests import scenes
from tests.scenes import member, send
from tests.views.routes import IN_A_PROJECT, paths

MARKUP = "</script><script>alert(1)</script>"


@pytest.fixture
def client(colleague):
    return scenes.browser(colleague)


def test_a_decision_returns_the_next_cards_and_a_retry_is_harmless(client, pairs):
    first, *rest = scenes.hand(client, pairs)["cards"]
    replies = [send(client, pairs, first, label="causal", key="a" * 32).json() for _ in range(2)]
    assert replies[0] == replies[1]
    assert replies[0]["cards"][:5] == rest
    assert replies[0]["recent"] == [first | {"choice": "causal", "revision": 1}]
    assert replies[0]["standing"]["done"] == Decision.objects.count() == 1
    stale = send(client, pairs, first, label="not_causal")
    assert stale.status_code == 409
    assert "another tab" in stale.json()["error"]


def test_when_others_hold_the_rest_the_page_says_when_to_look_again(client, pairs, gists, owner):
    for project in (pairs, gists):
        scenes.adjust(project, labels_required=1)
        take(member(project, owner), 12)
    hand = scenes.hand(client, pairs)
    assert (hand["cards"], hand["standing"]["left"]) == ([], 12)
    assert hand["release"]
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
    assert send(client, gists, card, spans=scenes.sentences(item, 3), key="b" * 32).json() == {}
    assert send(client, gists, card, spans=scenes.sentences(item, 3), key="b" * 32).json() == {}
    assert client.get(scenes.url("review", gists), follow=True).context["judgment"].item != item


def test_bad_requests_get_a_reason_and_store_nothing(client, pairs, gists):
    [card, *_] = scenes.hand(client, pairs)["cards"]
    for raw in (b" ", b"{", b"[]", b"null", b"\xff\xfe\xfd", b"[" * 100_000, b" " * 300_000):
        reply = client.post(scenes.url("decision", pairs, card["id"]), raw, "application/json")
        assert reply.status_code == 400
        assert "request" in reply.json()["error"]

    odd = [[1], {"a": 1}, 10**400, -1, float("nan"), float("inf"), "\0", "x" * 2001]
    for field in ("key", "revision", "action", "label", "seconds", "comment"):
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
def test_what_people_write_stays_text_on_every_page(owner, colleague, kind):
    project = scenes.project(kind, owner, colleague, name=MARKUP, guidelines=f"# {MARKUP}")
    [row] = scenes.judgments(1) if project.is_gist else scenes.corpus(1)
    text = row["text"].replace("。", f"{MARKUP}。")
    scenes.add(project, [{"id": MARKUP, "title": MARKUP, "court": MARKUP, "text": text}])
    [item] = scenes.items(project)
    choices = (scenes.sentences(item, 3), []) if project.is_gist else ("causal", "not_causal")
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
