import pytest

from annotate.actions.people.change_members import change_role, remove_member
from annotate.actions.queue.assign_items import assign_next_items
from annotate.actions.queue.claim_items import claim_next_items
from annotate.actions.refusals import Refusal
from tests.support import scenes
from tests.support.scenes import member


def test_a_project_always_keeps_an_admin(pairs, owner, colleague):
    admin = member(pairs, owner)
    with pytest.raises(Refusal, match="needs an admin"):
        change_role(admin, admin, "annotator")
    with pytest.raises(Refusal, match="needs an admin"):
        remove_member(admin, admin)
    change_role(admin, member(pairs, colleague), "admin")
    change_role(admin, admin, "annotator")
    assert pairs.memberships.get(role="admin").user == colleague


def test_a_leaver_s_answers_stay_and_their_claims_end(pairs, owner, colleague):
    scenes.answer(colleague, scenes.items(pairs)[0], "causal")
    claim_next_items(member(pairs, colleague), 3)
    remove_member(member(pairs, owner), member(pairs, colleague))
    assert (pairs.reviews.answered().count(), pairs.reviews.holding().count()) == (1, 0)


def test_a_leaver_s_assigned_items_go_back_to_the_queue(pairs, owner, colleague):
    assign_next_items(member(pairs, owner), [member(pairs, colleague)], 1)
    assert pairs.reviews.owed().count() == 1
    remove_member(member(pairs, owner), member(pairs, colleague))
    assert not pairs.reviews.owed().exists()
