import pytest

from annotate.actions.evaluation.change_set import cancel_set, change_labellers
from annotate.actions.people.change_members import remove_member
from annotate.actions.queue.assign_items import hand_over_items
from annotate.actions.refusals import Refusal
from annotate.models import Event
from models_app.problems import spell_out
from tests.support import scenes
from tests.support.scenes import answer, drawn, member


@pytest.fixture
def third(drawable):
    return scenes.join(drawable, "third")


@pytest.fixture
def admin(drawable, owner):
    return member(drawable, owner)


def owed(project, user):
    return {review.item for review in member(project, user).reviews.owed()}


def finish(project, *users):
    for user in users:
        for item in owed(project, user):
            answer(user, item, "causal")


def page(admin):
    return scenes.browser(admin.user).get(scenes.url("evaluations", admin.project)).text


@pytest.mark.slow
def test_a_leaver_goes_though_nobody_is_free_and_the_set_waits_for_a_newcomer(
    drawable, admin, colleague, third
):
    evaluation = scenes.draw(drawable, colleague, third)
    done, *rest = drawn(evaluation)
    answer(third, done, "causal")
    remove_member(admin, member(drawable, third))
    finish(drawable, colleague)
    assert not owed(drawable, admin.user)
    assert "Items that still need a second person: 5." in page(admin)

    newcomer = scenes.join(drawable, "newcomer")
    change_labellers(admin, evaluation, [member(drawable, one) for one in (colleague, newcomer)])
    assert owed(drawable, newcomer) == set(rest)
    finish(drawable, newcomer)
    evaluation.refresh_from_db()
    assert evaluation.frozen_at


@pytest.mark.slow
def test_two_go_on_without_the_third_whose_dissent_still_counts(drawable, admin, colleague, third):
    evaluation = scenes.draw(drawable, admin.user, colleague, third)
    contested = drawn(evaluation)[0]
    answer(third, contested, "not_causal")
    finish(drawable, admin.user, colleague)
    remove_member(admin, member(drawable, third))
    assert [item.status for item in drawn(evaluation)] == ["disputed"] + ["confirmed"] * 5


@pytest.mark.slow
def test_someone_added_labels_all_but_what_they_may_have_seen(drawable, admin, colleague, third):
    evaluation = scenes.draw(drawable, colleague, third)
    agreed, *rest = drawn(evaluation)
    answer(colleague, agreed, "causal"), answer(third, agreed, "causal")
    fourth = scenes.join(drawable, "fourth")
    change_labellers(admin, evaluation, list(drawable.memberships.all()))
    assert (owed(drawable, admin.user), owed(drawable, fourth)) == (set(rest), {agreed, *rest})
    finish(drawable, admin.user, colleague, third, fourth)
    evaluation.refresh_from_db()
    assert evaluation.frozen_at
    with pytest.raises(Refusal, match="frozen"):
        cancel_set(admin, evaluation)


@pytest.mark.slow
def test_a_cancelled_set_keeps_its_answers_and_can_be_drawn_again(
    drawable, admin, colleague, third
):
    mistaken = scenes.draw(drawable, colleague, third)
    begun, *rest = drawn(mistaken)
    answer(colleague, begun, "causal")
    cancel_set(admin, mistaken)
    scenes.work()
    assert not owed(drawable, colleague) and not mistaken.items.exists()
    assert len(scenes.items(drawable)) == 90
    assert all(one.probability is not None for one in scenes.items(drawable) if one != begun)
    answer(third, begun, "causal")
    assert (begun.status, begun.evaluation) == ("confirmed", None)

    again = drawn(scenes.draw(drawable, colleague, admin.user))
    assert set(rest) < set(again) and begun not in again
    assert "Cancelled" in page(admin)


@pytest.mark.slow
def test_the_log_has_draws_hand_overs_and_freezes(drawable, admin, colleague, third):
    scenes.draw(drawable, admin.user, colleague)
    hand_over_items(admin, member(drawable, colleague), member(drawable, third))
    finish(drawable, admin.user, third)
    events = Event.objects.filter(category__in=["evaluation", "people"]).order_by("pk")
    assert [spell_out(event.note) for event in events][-3:] == [
        "Drew evaluation set 1, of 6 items, for owner, colleague.",
        "Handed items of colleague over to third: 6.",
        "Evaluation set 1 froze, with every item settled.",
    ]
