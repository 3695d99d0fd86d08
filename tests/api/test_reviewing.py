from uuid import uuid4

import pytest

from tests.api.conftest import api


@pytest.fixture
def queue(post, pairs, colleague):
    return lambda **wish: post(colleague, api("queue", pairs.pk), **wish).json()


@pytest.fixture
def decide(post, pairs, colleague):
    def send(seat, **body):
        where = {"review": seat["review"], "revision": seat["revision"]}
        return post(colleague, api("decisions", pairs.pk), **where, **body).json()

    return send


def test_a_script_replaces_withdraws_and_restores_an_answer(queue, decide, pairs):
    [seat], lost = queue()["seats"], str(uuid4())
    decide(seat, label="causal", key=lost)
    withdrawn = decide(decide(seat, label="not_causal", replaces=[lost]), action="withdraw")
    assert withdrawn["state"] == "waiting"
    assert decide(withdrawn, action="undo")["state"] == "answered"
    assert pairs.reviews.get().label == "not_causal"


def test_a_script_opens_what_it_skipped(queue, decide):
    seat = queue(count=3)["seats"][2]
    decide(seat, action="skip")
    assert queue()["skipped_items"] == [seat["item"]]
    assert queue(item=seat["item"])["seats"] == [seat | {"revision": 1}]


def test_a_script_s_new_cut_is_its_next_seat(queue, decide):
    seat = queue(count=3)["seats"][2]
    start = seat["sentence"].index(seat["effect"])
    effect = [start, start + len(seat["effect"])]
    decide(seat, action="recut", cause=[2, len(seat["cause"])], effect=effect)
    assert queue()["seats"][0]["cause"] == seat["cause"][2:]


def test_a_script_checks_a_generated_wording_and_stores_it_as_such(post, gists, owner):
    [seat] = post(owner, api("queue", gists.pk)).json()["seats"]
    asked = {"review": seat["review"], "wording": "依刑法第999條"}
    assert post(owner, api("check_wording", gists.pk), **asked).json()["flags"]
    answer = asked | {"revision": 0, "spans": seat["sentences"][3:4], "generated": True}
    assert post(owner, api("decisions", gists.pk), **answer).status_code == 400
    assert post(owner, api("decisions", gists.pk), **answer, checked=True).status_code == 201
    assert owner.decisions.get().generated
