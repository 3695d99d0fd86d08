from functools import partial

import pytest

from annotate.actions.decide import decide, skip, undo
from annotate.actions.refusals import Refusal, Stale
from annotate.actions.submit import Submission
from annotate.actions.take import take
from annotate.models import Decision
from tests import scenes
from tests.scenes import member


def test_undo_and_a_change_of_mind_are_new_rows(pairs, owner):
    who = member(pairs, owner)
    [review] = take(who, 1)
    decide(who, Submission(review.pk, 0, seconds=2.5, comment="迷う", unsure=True), "causal")
    [first] = Decision.objects.values()
    undo(who, Submission(review.pk, 1))
    decide(who, Submission(review.pk, 2), "not_causal")

    rows = list(Decision.objects.order_by("pk").values())
    assert rows[0] == first
    assert [(row["action"], row["label"]) for row in rows] == [
        ("answer", "causal"),
        ("undo", ""),
        ("answer", "not_causal"),
    ]
    assert (first["seconds"], first["comment"], first["unsure"]) == (2.5, "迷う", True)
    with pytest.raises(TypeError, match="never changes"):
        Decision.objects.first().save()


def test_a_decision_names_the_model_only_if_its_proposal_was_on_screen(pairs, owner):
    assisted, blind, *_ = scenes.items(pairs)
    assert scenes.answer(owner, assisted, "causal").decision.proposed_by == pairs.lineage.active
    scenes.adjust(pairs, blind_percent=100)
    assert scenes.answer(owner, blind, "causal").decision.proposed_by is None


def test_a_double_click_is_stored_once(transactional_db, pairs, owner):
    [review] = take(member(pairs, owner), 1)
    submission = Submission(review.pk, 0)
    scenes.at_once(*(partial(decide, member(pairs, owner), submission, "causal") for _ in "abc"))
    assert Decision.objects.count() == 1


def test_two_answers_at_once_confirm_the_item(transactional_db, pairs, owner, colleague):
    item = scenes.items(pairs)[0]
    scenes.at_once(*(partial(scenes.answer, user, item, "causal") for user in (owner, colleague)))
    item.refresh_from_db()
    assert (item.answers, item.status) == (2, "confirmed")


def test_a_key_cannot_acknowledge_a_different_decision(pairs, owner):
    who = member(pairs, owner)
    first, second = take(who, 2)
    used = Submission(first.pk, 0)
    decide(who, used, "causal")
    for review, label in ((first, "not_causal"), (second, "causal")):
        with pytest.raises(Refusal, match="belongs to another decision"):
            decide(who, Submission(review.pk, 0, key=used.key), label)


def test_a_stale_tab_is_told(pairs, owner):
    who = member(pairs, owner)
    [review] = take(who, 1)
    decide(who, Submission(review.pk, 0), "causal")
    with pytest.raises(Stale):
        skip(who, Submission(review.pk, 0))
    assert Decision.objects.count() == 1


def test_nobody_decides_in_another_person_s_seat(pairs, owner, colleague):
    [review] = take(member(pairs, owner), 1)
    with pytest.raises(Refusal, match="no longer yours"):
        decide(member(pairs, colleague), Submission(review.pk, 0), "causal")
