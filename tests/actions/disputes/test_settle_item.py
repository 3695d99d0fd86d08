import pytest
from django.core.exceptions import PermissionDenied

from annotate.actions.disputes.settle_item import (
    last_decision_id,
    post_message,
    reopen_settlement,
    settle_item,
)
from annotate.actions.refusals import Refusal, Stale
from annotate.reports.report import Report
from annotate.tasks.base.answers import SentAnswer
from tests.support import scenes
from tests.support.scenes import answer, member


@pytest.fixture
def dispute(pairs, owner, colleague):
    item = scenes.items(pairs)[0]
    answer(owner, item, "causal")
    answer(colleague, item, "not_causal")
    return item


def test_settling_and_reopening_are_recorded_with_their_author(pairs, dispute, owner):
    scenes.rule(owner, dispute, "not_causal")
    assert (dispute.status, dispute.label) == ("confirmed", "not_causal")
    reopen_settlement(member(pairs, owner), dispute)
    dispute.refresh_from_db()
    assert (dispute.status, dispute.label, dispute.settlement) == ("disputed", "", None)
    rulings = dispute.decisions.order_by("pk").values_list("action", "user")[2:]
    assert list(rulings) == [("settle", owner.pk), ("reopen", owner.pk)]
    with pytest.raises(Refusal, match="no settlement"):
        reopen_settlement(member(pairs, owner), dispute)


@pytest.mark.slow
def test_adjudication_leaves_kappa_unchanged(pairs, owner, colleague):
    yes, no = "causal", "not_causal"
    table = [(yes, yes)] * 4 + [(yes, no)] + [(no, yes)] * 2 + [(no, no)] * 3
    for item, (first, second) in zip(scenes.items(pairs), table, strict=False):
        answer(owner, item, first)
        answer(colleague, item, second)
    before = Report(member(pairs, owner), "all").summary
    assert (before.observed.value, before.cohen.value) == pytest.approx((0.7, 0.4))
    for item, label in zip(
        pairs.items.filter(status="disputed"), (yes, no, "bad_split"), strict=True
    ):
        scenes.rule(owner, item, label)
    assert Report(member(pairs, owner), "all").summary == before


def test_answers_are_final_once_discussed(pairs, dispute, colleague):
    post_message(member(pairs, colleague), dispute, "目的だと思います。")
    with pytest.raises(Refusal, match="can no longer change"):
        answer(colleague, dispute, "causal")


def test_a_settlement_from_an_outdated_page_is_refused(pairs, dispute, owner, colleague):
    seen = last_decision_id(dispute)
    answer(colleague, dispute, "bad_split")
    with pytest.raises(Stale):
        settle_item(member(pairs, owner), dispute, seen, SentAnswer(label="causal"))


def test_only_an_admin_settles_and_only_a_finished_item(pairs, dispute, owner, colleague):
    with pytest.raises(PermissionDenied):
        scenes.rule(colleague, dispute, "causal")
    with pytest.raises(Refusal, match="causal, not causal or badly split"):
        scenes.rule(owner, dispute, "gist")
    begun = scenes.items(pairs)[0]
    answer(owner, begun, "causal")
    with pytest.raises(Refusal, match="Only a disputed or confirmed"):
        scenes.rule(owner, begun, "causal")


def test_an_annotator_discusses_only_what_they_answered(pairs, dispute):
    with pytest.raises(PermissionDenied):
        post_message(member(pairs, scenes.join(pairs, "third")), dispute, "何の話ですか。")


def test_a_gist_is_settled_with_the_adjudicator_s_own_spans(gists, owner, colleague):
    item = scenes.items(gists)[0]
    answer(owner, item, scenes.sentences(item, 3))
    answer(colleague, item, [])
    scenes.rule(owner, item, scenes.sentences(item, 4))
    assert (item.status, item.judgment.unsettled) == ("confirmed", [])
    assert item.judgment.spans == [item.judgment.sentences[4]]
    assert sorted(item.reviews.values_list("unlike_outcome", flat=True)) == [1, 2]
