import pytest

from annotate.actions.disputes.settle_item import reopen_settlement
from annotate.actions.people.change_members import remove_member
from annotate.actions.queue.assign_items import hand_over_items
from annotate.actions.refusals import Refusal
from annotate.reports.report import Report
from tests.support import scenes
from tests.support.scenes import answer, drawn, member


@pytest.fixture
def evaluation(drawable, owner, colleague):
    return scenes.draw(drawable, owner, colleague)


def substitute(evaluation, before):
    [new] = set(drawn(evaluation)) - set(before)
    return new


def seated(item):
    return {review.user for review in item.reviews.owed()}


def all_say(label, item, *users):
    for user in users:
        answer(user, item, label)


@pytest.mark.slow
def test_one_person_cannot_take_a_pair_out_of_a_set(evaluation, owner, colleague):
    bad, *_ = before = drawn(evaluation)
    answer(owner, bad, "bad_split")
    assert (drawn(evaluation), seated(bad)) == (before, {colleague})
    answer(colleague, bad, "causal")
    assert (drawn(evaluation), bad.status) == (before, "disputed")


@pytest.mark.slow
def test_all_its_labellers_swap_a_pair_for_one_of_its_connective(
    drawable, evaluation, owner, colleague
):
    bad, *_ = before = drawn(evaluation)
    all_say("bad_split", bad, owner, colleague)
    new = substitute(evaluation, before)
    assert (bad.status, len(drawn(evaluation))) == ("replaced", 6)
    assert (new.pair.family, seated(new)) == (bad.pair.family, {owner, colleague})
    for item in drawn(evaluation):
        all_say("causal", item, owner, colleague)
    report = Report(member(drawable, owner), "1")
    assert (report.summary.items, report.bad_splits) == (6, 1)
    with pytest.raises(Refusal, match="frozen"):
        answer(owner, bad, "causal")


@pytest.mark.slow
def test_a_change_of_mind_brings_the_pair_back_and_loses_no_answer(evaluation, owner, colleague):
    bad, *_ = before = drawn(evaluation)
    all_say("bad_split", bad, owner, colleague)
    first = substitute(evaluation, before)
    all_say("bad_split", first, owner, colleague)
    second = substitute(evaluation, before)
    answer(owner, second, "causal")

    answer(colleague, bad, "causal")
    assert (drawn(evaluation), bad.status) == (before, "disputed")
    answer(colleague, bad, "bad_split")
    assert (substitute(evaluation, before), seated(second)) == (second, {colleague})


@pytest.mark.slow
def test_an_adjudicator_s_verdict_replaces_a_pair_until_it_is_reopened(
    drawable, evaluation, owner, colleague
):
    bad, *_ = before = drawn(evaluation)
    for item in before:
        answer(owner, item, "causal")
        answer(colleague, item, "bad_split" if item == bad else "causal")
    scenes.rule(owner, bad, "bad_split")
    new = substitute(evaluation, before)
    assert seated(new) == {owner, colleague}
    answer(owner, new, "not_causal")
    reopen_settlement(member(drawable, owner), bad)
    assert (drawn(evaluation), bad.status) == (before, "disputed")
    scenes.rule(owner, bad, "causal")
    assert bad.is_frozen


@pytest.mark.slow
def test_after_a_hand_over_the_heir_gets_the_substitute(drawable, evaluation, owner, colleague):
    bad, *_ = before = drawn(evaluation)
    answer(colleague, bad, "bad_split")
    scenes.join(drawable, "bystander")
    heir = scenes.join(drawable, "heir")
    hand_over_items(*(member(drawable, user) for user in (owner, colleague, heir)))
    answer(owner, bad, "bad_split")
    assert seated(substitute(evaluation, before)) == {owner, heir}


@pytest.mark.slow
def test_a_substitute_makes_nobody_a_labeller(drawable, owner, colleague):
    leaver = scenes.join(drawable, "leaver")
    evaluation = scenes.draw(drawable, leaver, colleague)
    bad, *_ = before = drawn(evaluation)
    answer(leaver, bad, "bad_split")
    remove_member(member(drawable, owner), member(drawable, leaver))
    answer(colleague, bad, "bad_split")
    assert seated(substitute(evaluation, before)) == {colleague}


@pytest.mark.slow
def test_with_the_reserve_used_up_the_set_ends_short_and_says_so(
    drawable, evaluation, owner, colleague
):
    for _ in range(evaluation.items.filter(status="set_aside").count() + 1):
        all_say("bad_split", drawn(evaluation)[0], owner, colleague)
    for item in drawn(evaluation):
        all_say("causal", item, owner, colleague)
    [shown] = scenes.browser(owner).get(scenes.url("evaluations", drawable)).context["sets"]
    assert shown["short"] == 1
    assert shown["evaluation"].frozen_at
