import pytest

from annotate.actions.assign import hand_over
from annotate.actions.staff import remove_member
from annotate.reports.report import Report
from tests import scenes
from tests.scenes import answer, drawn, member


@pytest.fixture
def evaluation(drawable, owner, colleague):
    return scenes.draw(drawable, owner, colleague)


def substitute(evaluation, before):
    [new] = set(drawn(evaluation)) - set(before)
    return new


def seated(item):
    return {review.user for review in item.reviews.owed()}


def test_a_badly_split_pair_gives_way_to_one_of_its_connective(evaluation, owner, colleague):
    bad, *_ = before = drawn(evaluation)
    answer(owner, bad, "bad_split")
    new = substitute(evaluation, before)
    assert (bad.status, len(drawn(evaluation))) == ("replaced", 6)
    assert (new.pair.family, seated(new)) == (bad.pair.family, {owner, colleague})


def test_a_second_verdict_on_a_replaced_pair_is_kept_and_counted_apart(
    drawable, evaluation, owner, colleague
):
    bad = drawn(evaluation)[0]
    answer(owner, bad, "bad_split")
    answer(colleague, bad, "bad_split")
    for item in drawn(evaluation):
        answer(owner, item, "causal")
        answer(colleague, item, "causal")
    report = Report(member(drawable, owner), "1")
    assert (report.summary.items, report.bad_splits) == (6, 1)


def test_an_adjudicator_can_find_a_pair_badly_split(evaluation, owner, colleague):
    bad, *_ = before = drawn(evaluation)
    for item in before:
        answer(owner, item, "causal")
        answer(colleague, item, "not_causal" if item == bad else "causal")
    scenes.rule(owner, bad, "bad_split")
    evaluation.refresh_from_db()
    assert seated(substitute(evaluation, before)) == {owner, colleague}
    assert evaluation.frozen_at is None


def test_after_a_hand_over_the_heir_gets_the_substitute(drawable, evaluation, owner, colleague):
    bad, *_ = before = drawn(evaluation)
    answer(colleague, bad, "causal")
    scenes.join(drawable, "bystander")
    heir = scenes.join(drawable, "heir")
    hand_over(*(member(drawable, user) for user in (owner, colleague, heir)))
    answer(owner, bad, "bad_split")
    assert seated(substitute(evaluation, before)) == {owner, heir}


def test_no_substitute_goes_to_someone_who_has_left(drawable, evaluation, owner, colleague):
    first, second, *_ = before = drawn(evaluation)
    for item in before:
        answer(colleague, item, "causal")
    remove_member(member(drawable, owner), member(drawable, colleague))
    answer(owner, first, "bad_split")
    assert len(drawn(evaluation)) == 5

    newcomer = scenes.join(drawable, "newcomer")
    answer(owner, second, "bad_split")
    assert seated(substitute(evaluation, before)) == {owner, newcomer}


def test_with_the_reserve_used_up_the_set_ends_short_and_says_so(
    drawable, evaluation, owner, colleague
):
    for _ in range(evaluation.items.filter(status="set_aside").count() + 1):
        answer(owner, drawn(evaluation)[0], "bad_split")
    for item in drawn(evaluation):
        answer(owner, item, "causal")
        answer(colleague, item, "causal")
    [shown] = scenes.browser(owner).get(scenes.url("evaluations", drawable)).context["sets"]
    assert shown["short"] == 1
    assert shown["evaluation"].frozen_at
