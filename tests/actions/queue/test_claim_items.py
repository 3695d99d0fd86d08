from datetime import timedelta
from functools import partial

import pytest
from django.db import connection
from django.utils import timezone

from annotate.actions.queue.assign_items import assign_next_items
from annotate.actions.queue.claim_items import (
    claim_item,
    claim_next_items,
    claimable_items,
    next_release,
    reopen_skipped,
    revisit_skipped,
    skipped_reviews,
)
from annotate.actions.refusals import Refusal
from annotate.tasks.base.answers import Submission
from tests.support import scenes
from tests.support.decisions import label_item, skip_item, undo_decision
from tests.support.scenes import member


def items_of(reviews):
    return [review.item_id for review in reviews]


def test_of_three_who_ask_at_once_two_hold_the_item_until_a_claim_expires(
    transactional_db, owner, colleague
):
    project = scenes.project("causal", owner, colleague)
    scenes.join(project, "third")
    scenes.add(project, scenes.corpus(1))
    members = list(project.memberships.all())

    hands = scenes.at_once(*(partial(claim_next_items, one, 1) for one in members))

    assert sorted(map(len, hands)) == [0, 1, 1]
    latecomer = members[hands.index([])]
    assert next_release(latecomer) == min(one.held_until for one in project.reviews.all())
    scenes.expire_claims(project)
    assert len(claim_next_items(latecomer, 1)) == 1


def test_asking_again_gives_the_same_items(pairs, owner):
    assert claim_next_items(member(pairs, owner), 3) == claim_next_items(member(pairs, owner), 3)


def test_the_next_item_is_found_without_sorting_the_queue(pairs, owner):
    if connection.vendor == "postgresql":
        # So small a queue is cheap to sort. Now the planner sorts only if no index gives the order.
        connection.cursor().execute("SET LOCAL enable_sort = off")

    plan = claimable_items(pairs, owner)[:1].explain()

    assert "queue" in plan
    assert "Sort Key: annotate_item" not in plan
    assert "FOR ORDER BY" not in plan


def test_items_that_others_have_begun_come_first(pairs, owner, colleague):
    last = scenes.items(pairs)[-1]
    scenes.answer(owner, last, "causal")
    assert items_of(claim_next_items(member(pairs, colleague), 1)) == [last.pk]


def test_an_answer_after_the_claim_ran_out_still_counts(pairs, owner, colleague):
    scenes.adjust(pairs, labels_required=1)
    [late] = claim_next_items(member(pairs, colleague), 1)
    scenes.expire_claims(pairs)
    scenes.answer(owner, late.item, "causal")
    label_item(member(pairs, colleague), Submission(late.pk, 0), "not_causal")
    late.item.refresh_from_db()
    assert (late.item.answers, late.item.status) == (2, "disputed")


def test_a_skipped_item_returns_only_on_request(pairs, owner):
    who = member(pairs, owner)
    [review] = claim_next_items(who, 1)
    skip_item(who, Submission(review.pk, 0))
    assert review not in claim_next_items(who, 12)
    revisit_skipped(who)
    assert review in claim_next_items(who, 12)


def test_a_skip_cannot_be_taken_back_once_another_has_the_seat(pairs, owner, colleague):
    scenes.adjust(pairs, labels_required=1)
    who = member(pairs, owner)
    first, second = claim_next_items(who, 2)
    for review in (first, second):
        skip_item(who, Submission(review.pk, 0))
    assert items_of(claim_next_items(member(pairs, colleague), 1)) == [first.item_id]

    with pytest.raises(Refusal, match="Other people have taken"):
        undo_decision(who, Submission(first.pk, 1))
    assert claim_item(who, first.item) is None
    assert undo_decision(who, Submission(second.pk, 1)).state == "waiting"


@pytest.mark.parametrize(("percent", "fewest", "most"), [(0, 0, 0), (30, 12, 42), (100, 90, 90)])
def test_the_blind_share_is_the_same_items_for_everyone(
    drawable, owner, colleague, percent, fewest, most
):
    scenes.adjust(drawable, blind_percent=percent)
    first, second = (
        {
            one.item_id
            for one in claim_next_items(member(drawable, user), 90)
            if not one.item.shows_proposal
        }
        for user in (owner, colleague)
    )
    assert first == second
    assert fewest <= len(first) <= most


def test_a_skipped_card_of_a_set_returns_at_its_end_before_other_work(drawable, owner, colleague):
    who = member(drawable, colleague)
    assign_next_items(member(drawable, owner), [who], 2)
    scenes.draw(drawable, owner, colleague)
    first, second, *rest = claim_next_items(who, 9)
    for review in (second, first):
        skip_item(who, Submission(review.pk, 0))
    assert claim_next_items(who, 9) == [*rest[:4], second, first, *rest[4:]]
    assert list(skipped_reviews(who)) == [first, second]


def test_a_skipped_item_can_be_made_the_next_while_it_has_a_seat(pairs, owner, colleague):
    scenes.adjust(pairs, labels_required=1)
    who = member(pairs, owner)
    *_, taken, free = claim_next_items(who, 6)
    for review in (taken, free):
        skip_item(who, Submission(review.pk, 0))
    claim_item(member(pairs, colleague), taken.item)
    claim_next_items(who, 6)
    reopen_skipped(who, free.item_id)
    assert claim_next_items(who, 1) == [free]
    with pytest.raises(Refusal, match="Other people have taken"):
        reopen_skipped(who, taken.item_id)


def test_a_claim_from_before_the_clock_was_set_back_blocks_nobody(pairs, owner, colleague):
    scenes.adjust(pairs, labels_required=1)
    claim_next_items(member(pairs, owner), 12)
    assert not claim_next_items(member(pairs, colleague), 1)
    pairs.reviews.update(held_until=timezone.now() + timedelta(days=1))
    assert claim_next_items(member(pairs, colleague), 1)
    assert len(claim_next_items(member(pairs, owner), 12)) == 11
