"""The causality database, the trial box and re-cutting. All text is fictional."""

import json

import pytest

from annotate.actions.queue.claim_items import claim_next_items
from annotate.models import Decision
from tests.support import scenes

TEXTS = {
    "=rain": "大雨が降ったので、客が減った。",
    "snow": "𠮷野は晴れ、雪が\n積もったため、<b>ＢＵＳ</b>が遅れた。",
    "aim": "切符を買うために、駅へ行く。",
}


@pytest.fixture
def project(owner, colleague):
    made = scenes.project("causal", owner, colleague, labels_required=1)
    scenes.add(made, [{"id": name, "text": text} for name, text in TEXTS.items()])
    return made


def sources(user, project, **query):
    response = scenes.browser(user).get(scenes.url("causes_jsonl", project), query)
    return [json.loads(line)["source"] for line in response.streaming_content]


def test_search_and_filters(project, owner, colleague):
    assert sorted(sources(colleague, project)) == ["=rain", "snow"]
    assert sources(colleague, project, cause="積もる 雪", effect="bus") == ["snow"]
    assert sources(colleague, project, cause="客") == sources(colleague, project, cause="%") == []
    assert sources(colleague, project, least=99) == []
    assert len(sources(colleague, project, show="all")) == 3
    for name, label in (("aim", "causal"), ("=rain", "not_causal")):
        scenes.answer(owner, project.items.get(document__external_id=name), label)
    assert sources(colleague, project) == ["aim", "snow"]
    assert sources(colleague, project, show="confirmed") == ["aim"]
    assert sources(colleague, project, show="rejected") == ["=rain"]


def test_text_stays_text_and_a_bad_filter_is_named(project, owner):
    client, url = scenes.browser(owner), scenes.url("causes", project)
    assert "雪が積もった<mark>ため</mark>、&lt;b&gt;" in client.get(url).text
    assert b",'=rain" in client.get(scenes.url("causes_csv", project)).getvalue()
    assert "less than or equal to 100" in client.get(url, {"least": 400}).text


def test_two_clauses_can_be_tried(project, colleague):
    client, url = scenes.browser(colleague), scenes.url("trial", project)
    asked = {"cause": "切符を買う", "connective": "ために", "effect": "駅へ行く"}
    assert "<strong>Not causal." in client.post(url, asked).text
    assert "<strong>Causal." in client.post(url, asked | {"connective": "せいで"}).text
    assert "at most 300" in client.post(url, asked | {"cause": "雨" * 301}).text


def test_nothing_here_unblinds_anyone(drawable, owner, colleague):
    third = scenes.join(drawable, "third")
    evaluation = scenes.draw(drawable, owner, colleague)
    for name in ("causes", "causes_csv", "causes_jsonl", "trial"):
        assert scenes.browser(owner).get(scenes.url(name, drawable)).status_code == 403
    listed = sources(third, drawable, show="all")
    assert len(listed) == 90 - evaluation.items.count()
    scenes.adjust(drawable, blind_percent=50)
    listed = sources(third, drawable, show="all")
    opened = [review.item for review in claim_next_items(scenes.member(drawable, third), 90)]
    assert {str(item.document) for item in opened if not item.blind} == set(listed)
    assert 20 < len(listed) < len(opened) - 20


@pytest.fixture
def recut(project, colleague):
    client = scenes.browser(colleague)
    [card] = [one for one in scenes.hand(client, project)["cards"] if "雪" in one["cause"]]
    assert card["cut"] == [6, 12, 15, 29]
    return lambda **body: scenes.send(client, project, card, action="recut", **body)


def test_a_new_cut_is_a_new_item_at_the_front_and_a_retry_adds_nothing(project, recut):
    for _ in range(2):
        hand = recut(cause=[0, 12], effect=[15, 29], key="1" * 32).json()
    assert hand["cards"][0]["cause"] == "𠮷野は晴れ、雪が積もった"
    assert "probability" not in hand["cards"][0]
    new = project.pairs.exclude(recut_from=None).get()
    assert (new.cause, new.recut_from.status, Decision.objects.count()) == ([0, 13], "recut", 1)


@pytest.mark.parametrize(
    "cause", [[6, 12], [6, 13], [6, 6], [-1, 5], [5, 6], [0, 99], [0.5, 3], "雪", None, [1, 2, 3]]
)
def test_a_cut_that_is_no_new_clause_is_refused_whole(project, recut, cause):
    assert recut(cause=cause, effect=[15, 29]).status_code == 400
    assert (project.pairs.count(), Decision.objects.count()) == (3, 0)
