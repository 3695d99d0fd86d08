from contextlib import suppress
from functools import partial
from uuid import uuid4

import pytest
from django.utils import timezone

from annotate.actions.queue.claim_items import claim_next_items
from annotate.actions.refusals import Refusal, Stale
from annotate.models import Decision
from annotate.tasks.base.answers import Submission
from annotate.tasks.gist.models import Judgment
from tests.support import scenes
from tests.support.decisions import (
    approve_gist,
    label_item,
    skip_item,
    undo_decision,
    withdraw_answer,
)
from tests.support.scenes import member


def test_undo_and_a_change_of_mind_are_new_rows(pairs, owner):
    who = member(pairs, owner)
    [review] = claim_next_items(who, 1)
    label_item(who, Submission(review.pk, 0, seconds=2.5, comment="迷う", unsure=True), "causal")
    [first] = Decision.objects.values()
    undo_decision(who, Submission(review.pk, 1))
    label_item(who, Submission(review.pk, 2), "not_causal")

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
    [review] = claim_next_items(member(pairs, owner), 1)
    submission = Submission(review.pk, 0)
    scenes.at_once(
        *(partial(label_item, member(pairs, owner), submission, "causal") for _ in "abc")
    )
    assert Decision.objects.count() == 1


def test_two_answers_at_once_confirm_the_item(transactional_db, pairs, owner, colleague):
    item = scenes.items(pairs)[0]
    scenes.at_once(*(partial(scenes.answer, user, item, "causal") for user in (owner, colleague)))
    item.refresh_from_db()
    assert (item.answers, item.status) == (2, "confirmed")


def test_a_key_cannot_acknowledge_a_different_decision(pairs, owner):
    who = member(pairs, owner)
    first, second = claim_next_items(who, 2)
    used = Submission(first.pk, 0)
    label_item(who, used, "causal")
    for review, label in ((first, "not_causal"), (second, "causal")):
        with pytest.raises(Refusal, match="belongs to another decision"):
            label_item(who, Submission(review.pk, 0, key=used.key), label)


def test_a_stale_tab_is_told(pairs, owner):
    who = member(pairs, owner)
    [review] = claim_next_items(who, 1)
    label_item(who, Submission(review.pk, 0), "causal")
    with pytest.raises(Stale):
        skip_item(who, Submission(review.pk, 0))
    assert Decision.objects.count() == 1


def test_nobody_decides_in_another_person_s_seat(pairs, owner, colleague):
    [review] = claim_next_items(member(pairs, owner), 1)
    with pytest.raises(Refusal, match="no longer yours"):
        label_item(member(pairs, colleague), Submission(review.pk, 0), "causal")


def next_on(review, **fields):
    review.refresh_from_db()
    return Submission(review.pk, review.revision, **fields)


def test_each_undo_restores_the_answer_before_with_its_remarks(pairs, owner):
    who, item = member(pairs, owner), scenes.items(pairs)[0]
    scenes.adjust(pairs, labels_required=1)
    review = scenes.answer(owner, item, "causal", comment="理由", unsure=True)
    scenes.answer(owner, item, "not_causal")
    skip_item(who, next_on(review))
    seen = []
    for _ in range(4):
        review = undo_decision(who, next_on(review))
        item.refresh_from_db()
        seen.append((review.state, item.label, review.decision.comment, review.decision.unsure))
    assert seen == [
        ("answered", "not_causal", "", False),
        ("answered", "causal", "理由", True),
        *[("waiting", "", "理由", False)] * 2,
    ]
    undos = Decision.objects.filter(action="undo").order_by("pk")
    assert [one.label for one in undos] == ["not_causal", "causal", "", ""]


@pytest.mark.parametrize("slip", [withdraw_answer, partial(approve_gist, spans=[])])
def test_undo_restores_a_gist_s_highlights_and_wording(gists, owner, slip):
    scenes.adjust(gists, labels_required=1)
    who, item = member(gists, owner), scenes.items(gists)[0]
    spans = scenes.sentences(item, 3, 4)
    review = scenes.answer(owner, item, spans, wording="明知而為之。", checked=True, comment="註")
    assert slip(who, next_on(review)).spans == []
    review = undo_decision(who, next_on(review))
    judgment = Judgment.objects.get(pk=item.pk)
    assert (judgment.gist, review.decision.comment) == ("明知而為之。", "註")
    assert review.spans == [(spans[0][0], spans[1][1])]


@pytest.mark.parametrize("was_stored", [False, True])
@pytest.mark.parametrize(
    "lost_act", [partial(label_item, label="bad_split"), skip_item, undo_decision, withdraw_answer]
)
@pytest.mark.slow
def test_an_answer_replaces_one_that_got_no_reply(pairs, owner, lost_act, was_stored):
    who = member(pairs, owner)
    review = scenes.answer(owner, scenes.items(pairs)[0], "causal")
    lost = Submission(review.pk, 1)
    if was_stored:
        lost_act(who, lost)
    label_item(who, Submission(review.pk, 1, replaces=[lost.key], comment="目的"), "not_causal")
    # The lost request may yet arrive.
    with suppress(Stale):
        lost_act(who, lost)
    review.refresh_from_db()
    assert (review.label, review.decision.comment) == ("not_causal", "目的")
    assert undo_decision(who, next_on(review)).label == "causal"


def test_replacing_does_not_override_another_tab(pairs, owner):
    who = member(pairs, owner)
    review = scenes.answer(owner, scenes.items(pairs)[0], "causal")
    with pytest.raises(Stale):
        label_item(who, Submission(review.pk, 0, replaces=[uuid4()]), "not_causal")


def test_a_key_cannot_acknowledge_a_comment_that_was_not_stored(pairs, owner):
    who = member(pairs, owner)
    review = scenes.answer(owner, scenes.items(pairs)[0], "causal")
    with pytest.raises(Refusal, match="belongs to another decision"):
        label_item(
            who, Submission(review.pk, 0, key=review.decision.key, comment="後から"), "causal"
        )


def test_an_answer_s_day_is_the_site_s_wherever_the_reader_is(pairs, owner):
    days = set()
    for zone, item in zip(("Etc/GMT-14", "Etc/GMT+12"), scenes.items(pairs), strict=False):
        with timezone.override(zone):
            days.add(scenes.answer(owner, item, "causal").day)
    assert len(days) == 1
