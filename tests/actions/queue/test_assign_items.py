import pytest

from annotate.actions.queue.assign_items import (
    assign_chosen_items,
    assign_next_items,
    hand_over_items,
)
from annotate.actions.queue.claim_items import claim_next_items
from annotate.actions.refusals import Refusal
from annotate.blindness import items_with_visible_answers
from annotate.tasks.base.answers import Submission
from tests.support import scenes
from tests.support.decisions import skip_item, undo_decision
from tests.support.scenes import answer, member


def owed(project, user):
    return set(member(project, user).reviews.owed().values_list("item", flat=True))


def test_assigned_items_come_first_and_wait_for_their_holder(pairs, owner, colleague):
    scenes.adjust(pairs, labels_required=1)
    last = scenes.items(pairs)[-1]
    assert assign_chosen_items(member(pairs, owner), member(pairs, colleague), [last.pk]) == 1
    scenes.expire_claims(pairs)
    assert last.pk not in [one.item_id for one in claim_next_items(member(pairs, owner), 12)]
    assert [one.item_id for one in claim_next_items(member(pairs, colleague), 6)] == [last.pk]


def test_people_share_as_many_items_as_there_are_seats(pairs, owner, colleague):
    users = owner, colleague, scenes.join(pairs, "third")
    given = assign_next_items(member(pairs, owner), [member(pairs, user) for user in users], 8)
    assert list(given.values()) == [8, 8, 4]
    assert owed(pairs, owner) == owed(pairs, colleague)


def test_another_project_s_items_cannot_be_assigned(pairs, gists, owner):
    admin = member(gists, owner)
    assert assign_chosen_items(admin, admin, [scenes.items(pairs)[0].pk]) == 0


def test_an_assignment_ends_when_the_item_needs_no_more_answers(pairs, owner, colleague):
    admin, item = member(pairs, owner), scenes.items(pairs)[0]
    assign_chosen_items(admin, admin, [item.pk])
    answer(colleague, item, "causal")
    scenes.adjust(pairs, labels_required=1)
    assert item in items_with_visible_answers(admin)


def test_a_hand_over_moves_what_is_owed_and_keeps_answers(drawable, owner, colleague):
    done, skipped, *rest = scenes.drawn(scenes.draw(drawable, owner, colleague))
    leaver, heir = member(drawable, colleague), scenes.join(drawable, "heir")
    answer(colleague, done, "causal")
    skip_item(leaver, Submission(skipped.reviews.get(user=colleague).pk, 0))

    assert hand_over_items(member(drawable, owner), leaver, member(drawable, heir)) == (5, 0)
    assert owed(drawable, heir) == {item.pk for item in [skipped, *rest]}
    assert not owed(drawable, colleague)
    assert leaver.reviews.answered().get().item == done


def test_an_answer_withdrawn_after_a_hand_over_is_owed_again(drawable, owner, colleague):
    item = scenes.drawn(scenes.draw(drawable, owner, colleague))[0]
    leaver, heir = member(drawable, colleague), member(drawable, scenes.join(drawable, "heir"))
    review = answer(colleague, item, "causal")
    hand_over_items(member(drawable, owner), leaver, heir)
    undo_decision(leaver, Submission(review.pk, 1))
    assert owed(drawable, colleague) == {item.pk}


def test_a_set_s_items_go_neither_to_the_queue_nor_to_a_fellow_labeller(drawable, owner, colleague):
    scenes.draw(drawable, owner, colleague)
    admin, leaver = member(drawable, owner), member(drawable, colleague)
    assign_next_items(admin, [leaver], 3)
    assert hand_over_items(admin, leaver, None) == (3, 6)
    assert hand_over_items(admin, leaver, admin) == (0, 6)
    with pytest.raises(Refusal, match="someone else"):
        hand_over_items(admin, leaver, leaver)
