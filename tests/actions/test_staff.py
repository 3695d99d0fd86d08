import pytest

from annotate.actions.assign import assign
from annotate.actions.refusals import Refusal
from annotate.actions.staff import change_role, remove_member
from annotate.actions.take import take
from tests import scenes
from tests.scenes import member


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
    take(member(pairs, colleague), 3)
    remove_member(member(pairs, owner), member(pairs, colleague))
    assert (pairs.reviews.answered().count(), pairs.reviews.holding().count()) == (1, 0)


def test_assigned_items_must_be_handed_over_first(pairs, owner, colleague):
    assign(member(pairs, owner), [member(pairs, colleague)], 1)
    with pytest.raises(Refusal, match="Hand them over"):
        remove_member(member(pairs, owner), member(pairs, colleague))
