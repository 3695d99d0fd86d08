from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from models_app.gist.model import starter
from models_app.gist.prediction import Prediction
from models_app.gist.reasons import explain, reasons_for
from models_app.problems import spell_out
from tests.models_app.gist.fictional import REASONS, RULE, judgment, jumbles, quickly, read


@pytest.mark.parametrize(
    ("votes", "disagreement"),
    [
        ([(4, 4), (0, 4)], 0),
        ([(2, 4), (0, 4)], 1),
        ([(2, 4), (4, 4)], 0.25),
        ([(0, 0), (0, 0)], 0),
    ],
)
def test_disagreement_is_over_the_text_that_some_member_wants(votes, disagreement):
    assert Prediction([(0, 10), (10, 40)], [0.5, 0.5], 0.5, votes).disagreement == disagreement


def test_the_starter_explains_its_proposals_and_not_what_is_clearly_out():
    text = judgment()
    [found] = starter().predict([text])
    reasons = dict(zip(read(text, found.sentences), found.reasons, strict=True))
    assert reasons[read(text, found.spans)[0]] == ["cue:按", "defines:所稱", "run:beside"]
    assert reasons["上訴駁回。"] == []
    assert set(found.votes) == {(0, 0)}


def test_a_near_miss_says_first_what_holds_it_back():
    wordings = ["按燈塔應有看守。", "本件倘無看守,即有未合。", "是以應予處罰。"]
    reasons = reasons_for(wordings, ["reasons"] * 3, [0.9, 0.3, 0.9], 0.5)
    assert [spell_out(explain(code)) for code in reasons[1]] == [
        "but speaks of this case: 本件",
        "between proposed sentences",
        "in the court's reasons",
    ]


def test_a_code_from_another_version_is_shown_as_it_is():
    assert spell_out(explain("100%:new")) == "100%:new"


@pytest.mark.slow
@quickly
@given(jumbles, st.sampled_from([0.05, 0.35, 0.9]))
def test_choices_are_distinct_and_three_at_most_at_any_threshold(text, threshold):
    found = replace(starter().predict([text])[0], threshold=threshold)
    assert len({tuple(choice) for choice in found.choices}) == len(found.choices) <= 3
    assert all(choice and set(choice) <= set(found.sentences) for choice in found.choices)
    assert bool(found.spans) != bool(found.no_proposal)
    assert 0 <= found.priority <= 1


def test_each_of_two_rules_can_be_chosen_alone():
    other = "三、次按渡船法所稱出借，係指移轉占有而言。倘僅允許他人搭乘，既未移轉占有，自非出借。"
    text = judgment([*REASONS[:2], other, REASONS[2]])
    [found] = starter().predict([text])
    assert {f"二、{RULE}", other} <= {"".join(read(text, choice)) for choice in found.choices}


def test_the_preamble_and_the_holding_are_no_alternatives():
    opening = "憲法法庭判決\n上列聲請人聲請審查，本庭判決如下：\n主文\n虛構法合憲。\n理由\n"
    [found] = starter().predict([f"{opening}一、聲請人認虛構法違憲。\n二、{RULE}\n"])
    assert found.choices
    assert min(start for gist in found.choices for start, _ in gist) >= len(opening)
