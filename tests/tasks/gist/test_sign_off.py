"""A senior signs, mends or sends back a junior's gist."""

import json

import pytest
from django.core.exceptions import PermissionDenied

from annotate.actions.disputes.settle_item import last_decision_id, post_message
from annotate.actions.refusals import Refusal, Stale
from annotate.models import Item
from annotate.tasks.base.answers import SentAnswer
from annotate.tasks.gist.digest.edit_issue import new_judgments
from annotate.tasks.gist.sign_off.queues import list_for_senior, sent_back_to
from annotate.tasks.gist.sign_off.sign_gist import (
    revise_gist,
    send_gist_back,
    sign_gist,
    withdraw_signature,
)
from tests.api.conftest import api, script
from tests.support import scenes
from tests.support.scenes import answer, member, sentences, url


@pytest.fixture
def project(owner, colleague):
    made = scenes.project("gist", owner, colleague, labels_required=1, sign_off=True)
    scenes.add(made, scenes.judgments(3))
    return made


@pytest.fixture
def item(project, colleague):
    first = scenes.items(project)[0]
    answer(colleague, first, sentences(first, 3))
    return first


def fresh(item):
    return Item.objects.get(pk=item.pk)


def form(item, *numbers):
    return {"seen": last_decision_id(item), "spans": json.dumps(sentences(item, *numbers))}


def test_only_a_signed_gist_goes_out_and_the_digest_names_who_signed(project, item, owner):
    senior, pages = member(project, owner), scenes.browser(owner)
    assert list(list_for_senior(senior)) == [item] and not new_judgments(senior)
    page = pages.post(url("sign_gist", project, item.pk), form(item, 3), follow=True)
    assert "You signed" in page.text and not list_for_senior(senior)
    assert fresh(item).settlement is None
    printed = pages.post(url("export_digest", project), {"printable": ""}).text
    assert "核定人：colleague" in printed and "簽核人：owner（民國" in printed
    withdraw_signature(senior, item)
    assert list(list_for_senior(senior)) == [item] and not new_judgments(senior)


def test_a_mend_is_published_and_a_later_change_needs_a_new_signature(project, item, owner):
    senior, seen = member(project, owner), last_decision_id(item)
    sign_gist(senior, item, seen, SentAnswer(spans=sentences(item, 3, 4)))
    assert "自難遽以該罪相繩" in new_judgments(senior).get().gist
    with pytest.raises(Stale):
        sign_gist(senior, item, seen)
    scenes.rule(owner, item, sentences(item, 4))
    assert not new_judgments(senior) and list(list_for_senior(senior)) == [item]


def test_a_note_tops_the_junior_s_queue_until_they_revise(project, item, owner, colleague):
    junior, senior = scenes.browser(colleague), member(project, owner)
    note = {"seen": last_decision_id(item), "note": "請補上<下一句>"}
    scenes.browser(owner).post(url("send_gist_back", project, item.pk), note)
    assert list(list_for_senior(senior, "sent_back")) == [item] and not list_for_senior(senior)
    assert "請補上&lt;下一句&gt;" in junior.get(url("review", project), follow=True).text
    page = junior.post(url("revise_gist", project, item.pk), form(item, 3, 4), follow=True)
    assert page.context["judgment"].pk != item.pk
    assert "自難遽以該罪相繩" in fresh(item).judgment.gist
    assert list(list_for_senior(senior)) == [item] and not new_judgments(senior)
    sign_gist(senior, item, last_decision_id(item))
    assert junior.post(url("revise_gist", project, item.pk), form(item, 4)).status_code == 403


def test_a_revision_leaves_the_answers_and_their_agreement_alone(gists, owner, colleague):
    scenes.adjust(gists, sign_off=True)
    item, second = scenes.items(gists)[0], scenes.join(gists, "second")
    for user in (colleague, second):
        answer(user, item, sentences(item, 3))

    def first_answers():
        given = item.reviews.answered().values_list("user", "decision", "label")
        return list(given), list(item.comparisons.values())

    before = first_answers()
    send_gist_back(member(gists, owner), item, last_decision_id(item), "No rule here.")
    with pytest.raises(PermissionDenied):
        revise_gist(member(gists, second), item, last_decision_id(item), SentAnswer(spans=[]))
    reworded = SentAnswer(spans=sentences(item, 3), wording="另寫。", checked=True)
    with pytest.raises(Refusal, match="Only practitioners"):
        revise_gist(member(gists, colleague), item, last_decision_id(item), reworded)
    revise_gist(member(gists, colleague), item, last_decision_id(item), SentAnswer(spans=[]))
    assert first_answers() == before and fresh(item).label == "no_gist"
    assert list(list_for_senior(member(gists, owner))) == [item]


def test_a_senior_is_shown_nothing_that_could_sway_their_own_answer(gists, owner, colleague):
    scenes.adjust(gists, sign_off=True)
    item, pages = scenes.items(gists)[0], scenes.browser(owner)
    answer(colleague, item, sentences(item, 3))
    assert pages.get(url("sign_off_gist", gists, item.pk)).status_code == 403
    own = answer(owner, item, sentences(item, 3))
    assert not pages.get(url("sign_off", gists)).context["rows"]
    own.refresh_from_db()
    assert not own.final
    assert pages.get(url("sign_off_gist", gists, item.pk)).status_code == 200
    own.refresh_from_db()
    assert own.final


def test_a_comment_does_not_lock_the_junior_out(project, item, owner, colleague):
    post_message(member(project, owner), item, "The next sentence belongs too.")
    assert "belongs too" in scenes.browser(colleague).get(item.get_absolute_url()).text
    answer(colleague, item, sentences(item, 3, 4))
    assert "自難遽以該罪相繩" in fresh(item).judgment.gist


def test_a_script_takes_the_same_turns(project, item, owner, colleague):
    def step(user, name, **body):
        path = api(name, project.pk, item.pk)
        body["seen"] = last_decision_id(item)
        return script(user).post(path, body, "application/json").json()

    assert step(owner, "send_back", note="Longer.")["state"] == "sent_back"
    [mine] = script(colleague).get(api("sign_off", project.pk)).json()["results"]
    assert (mine["id"], mine["note"]) == (item.pk, "Longer.")
    assert step(colleague, "revision", spans=sentences(item, 3, 4))["state"] == "waiting"
    assert not sent_back_to(member(project, colleague))
    signed = step(owner, "signature")
    assert (signed["state"], signed["by"]) == ("signed", "owner") and "相繩" in signed["gist"]


@pytest.mark.parametrize("is_settled", [False, True])
@pytest.mark.parametrize(("numbers", "said"), [((), "has no gist."), ((4,), "You signed")])
def test_withdrawing_restores_the_gist(project, item, owner, is_settled, numbers, said):
    if is_settled:
        scenes.rule(owner, item, sentences(item, 3, 4))
    pages, before = scenes.browser(owner), fresh(item).judgment.published
    page = pages.post(url("sign_gist", project, item.pk), form(item, *numbers), follow=True)
    assert said in page.text and fresh(item).judgment.published != before
    pages.post(url("withdraw_signature", project, item.pk))
    assert fresh(item).judgment.published == before
    assert list(list_for_senior(member(project, owner))) == [item]


def test_withdrawing_leaves_a_settlement_that_came_before_the_signature(project, item, owner):
    scenes.rule(owner, item, sentences(item, 4))
    senior, before = member(project, owner), fresh(item).settlement
    sign_gist(senior, item, last_decision_id(item), SentAnswer(spans=sentences(item, 4)))
    withdraw_signature(senior, item)
    assert fresh(item).settlement == before


def test_a_script_sends_a_gist_back_with_a_mend(project, item, owner, colleague):
    body = {"seen": last_decision_id(item), "note": "Longer.", "spans": sentences(item, 3, 4)}
    sent = script(owner).post(api("send_back", project.pk, item.pk), body, "application/json")
    assert "相繩" in sent.json()["gist"]
    assert list(sent_back_to(member(project, colleague))) == [item]
