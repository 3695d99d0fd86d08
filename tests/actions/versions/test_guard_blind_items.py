"""No model is asked about an item that the asker labels blind. All text is fictional."""

import pytest
from django.core.exceptions import PermissionDenied

from annotate.actions.queue.claim_items import claim_item
from annotate.tasks.base.answers import Submission
from annotate.tasks.causal.score_pair import score_pair
from annotate.tasks.gist.suggest_gist import suggest_gist
from models_app.causal.pairs import Pair
from tests.api.conftest import api, script
from tests.support import scenes
from tests.support.decisions import skip_item
from tests.support.scenes import member, url

HELD = Pair("台風で3本の橋が壊れた", "ので", "隣町へのバスが止まった")
RESPELT = [
    HELD,
    Pair("台風で３本の 橋が\u200b壊れた", "", "隣町へのﾊﾞｽが止まった。"),
    Pair("たいふうで三本のはしがこわれた", "から", "となりまちへのばすがとまった"),
    Pair("台風で5本の橋も壊れました", "ため", "隣町へのバスは止まりました"),
    Pair(
        "報道によれば夜遅くに台風で3本の橋が壊れた",
        "ので",
        "隣町へのバスが止まったと役場は発表した",
    ),
    Pair("橋が壊れた", "ので", "バスが止まった"),
    Pair("台風で3本の橋が壊れたので隣町への", "", "バスが止まった"),
    Pair(HELD.effect, "ので", HELD.cause),
]
OTHERS = [Pair("雨が降った", "ので", "道が混んだ"), Pair(HELD.cause, "ので", "工事の人が集まった")]


@pytest.fixture
def blind(owner, colleague):
    project = scenes.project("causal", owner, colleague, labels_required=1, blind_percent=100)
    scenes.add(project, [{"text": f"{HELD.cause}{HELD.connective}、{HELD.effect}。"}])
    return project


def is_refused(ask, who, given):
    try:
        ask(who, given)
    except PermissionDenied:
        return True
    return False


def test_a_pair_held_blind_is_refused_however_it_is_respelt(blind, owner, colleague):
    claim_item(who := member(blind, colleague), scenes.items(blind)[0])
    assert [pair for pair in RESPELT + OTHERS if is_refused(score_pair, who, pair)] == RESPELT
    assert not is_refused(score_pair, member(blind, owner), HELD)
    page = scenes.browser(colleague).post(url("trial", blind), vars(HELD))
    assert page.context["probability"] is None
    assert "very like" in page.text and HELD.cause in page.text
    sent = script(colleague).post(api("score_pair", blind.pk), vars(HELD), "application/json")
    assert (page.status_code, sent.status_code) == (403, 403)


def test_a_pair_that_a_colleague_had_blind_is_refused_before_it_is_dealt(blind, owner, colleague):
    scenes.adjust(blind, labels_required=2)
    scenes.answer(colleague, scenes.items(blind)[0], "causal")
    assert is_refused(score_pair, member(blind, owner), HELD)


def test_a_skip_an_expired_claim_and_another_project_are_no_way_round(blind, owner, colleague):
    review = claim_item(who := member(blind, colleague), scenes.items(blind)[0])
    assert is_refused(
        score_pair, member(scenes.project("causal", owner, colleague), colleague), HELD
    )
    scenes.expire_claims(blind)
    assert is_refused(score_pair, who, HELD)
    skip_item(who, Submission(review.pk, review.revision))
    assert is_refused(score_pair, who, HELD)


def test_a_pair_held_with_its_proposal_is_scored(blind, colleague):
    scenes.adjust(blind, blind_percent=0)
    claim_item(who := member(blind, colleague), item := scenes.items(blind)[0])
    assert score_pair(who, HELD)[1] == pytest.approx(item.probability)


def test_a_blind_answer_cannot_change_once_the_model_s_is_known(blind, colleague):
    def listed():
        return script(colleague).get(api("items", blind.pk)).json()["results"][0]

    review = scenes.answer(colleague, scenes.items(blind)[0], "causal")
    score_pair(who := member(blind, colleague), OTHERS[0])
    assert "probability" not in listed()
    assert (
        b'"probability": null'
        in scenes.browser(colleague).get(url("causes_jsonl", blind)).getvalue()
    )
    probability = score_pair(who, HELD)[1]
    review.refresh_from_db()
    assert review.final and listed()["probability"] == pytest.approx(probability)


def test_agreement_with_the_model_closes_a_blind_answer(blind, owner):
    review = scenes.answer(owner, scenes.items(blind)[0], "causal")
    scenes.browser(owner).get(url("agreement", blind))
    review.refresh_from_db()
    assert review.final


def test_a_judgment_to_label_blind_gets_no_suggestion(owner):
    project = scenes.project("gist", owner, blind_percent=100)
    row, *others = scenes.sample_judgments()
    scenes.add(project, [row])
    who, text = member(project, owner), row["text"]
    assert is_refused(suggest_gist, who, text)
    claim_item(who, scenes.items(project)[0])
    respelt = [
        "".join(text.split()).replace("，", ","),
        "".join("某" if at % 4 == 0 else letter for at, letter in enumerate(text)),
        text[len(text) // 2 :],
        others[0]["text"] * 3 + text,
    ]
    assert [is_refused(suggest_gist, who, one) for one in respelt] == [True] * 4
    assert not any(is_refused(suggest_gist, who, one["text"]) for one in others)
