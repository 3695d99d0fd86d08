from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given

from models_app.digests import wording_digest
from models_app.gist.examples import Example
from models_app.gist.model import GistModel, starter
from models_app.gist.prediction import Prediction
from models_app.gist.recipes import RECIPES
from models_app.gist.text.parse import parse
from models_app.problems import Problem
from tests.models_app.gist.fictional import RULE, TABLE, examples, judgment, jumbles, quickly, read

QUICK = replace(RECIPES["fast"], trees=40, learning_rate=0.2, folds=2)
CIVIL = ["臺灣虛構地方法院民事判決", "110年度虛字第1號"]
UNSEEN = examples(10, seed=99)


def fit(data, **options):
    return GistModel.fit(data, recipe=QUICK, **options)


def scores(model, data=UNSEEN):
    return np.concatenate([found.scores for found in model.predict([one.text for one in data])])


def exactly_right(model, data):
    found = model.predict([one.text for one in data])
    return np.mean([guess.spans == one.spans for guess, one in zip(found, data, strict=True)])


@pytest.fixture(scope="module")
def model():
    return fit(examples(40))


@pytest.mark.slow
def test_it_learns_what_it_is_shown(model):
    assert exactly_right(model, UNSEEN) == 1
    findings = examples(10, seed=99, choose="經查")
    assert exactly_right(fit(examples(40, choose="經查")), findings) == 1


def test_a_proposal_is_the_sentences_that_reach_the_threshold():
    assert Prediction([(0, 1), (1, 2), (2, 3)], [0.1, 0.5, 0.9], 0.5).spans == [(1, 2), (2, 3)]


@pytest.mark.slow
@quickly
@given(jumbles)
def test_any_text_gets_a_probability_for_each_sentence(text):
    [found] = starter().predict([text])
    assert found.sentences == parse(text).sentences
    assert len(found.scores) == len(found.sentences)
    assert all(type(score) is float and 0 <= score <= 1 for score in found.scores)


def test_the_starter_proposes_the_rule_and_never_a_table():
    text = f"{judgment()}\n附表\n{TABLE}"
    [found] = starter().predict([text])
    assert "".join(read(text, found.spans)) == f"二、{RULE}"


def test_the_starter_may_propose_nothing():
    [found] = starter().predict([judgment(["本件上訴逾期，應予駁回。"])])
    assert found.sentences
    assert found.spans == []


def test_variant_characters_score_alike():
    plain = judgment()
    variant = plain.replace("不以", "\uf967以").replace("第3條", "第３條").replace("台", "臺")
    assert starter().predict([variant]) == starter().predict([plain])


@pytest.mark.slow
def test_the_same_data_in_any_order_gives_the_same_model(model):
    again = fit(examples(40)[::-1])
    assert (again.card.fingerprint, again.card.scores) == (
        model.card.fingerprint,
        model.card.scores,
    )
    assert scores(again).tolist() == scores(model).tolist()


def test_the_card_records_the_data_and_its_base(model):
    new = replace(examples(1, seed=5)[0], category="high/civil")
    card = fit([new], base=model).card
    assert card.categories == ["high/civil", "supreme/criminal"]
    assert set(card.documents) == {wording_digest(one.text) for one in [*examples(40), new]}
    assert (card.judgments, card.base) == (1, model.card.fingerprint)


@pytest.mark.slow
def test_the_fingerprint_follows_the_labels(model):
    assert fit(examples(40, choose="經查")).card.fingerprint != model.card.fingerprint


def test_scores_do_not_reward_learning_by_heart():
    chance = np.random.default_rng(0)
    noise = []
    for _ in range(30):
        text = "".join(
            "".join(map(chr, chance.integers(0x4E00, 0x4F00, 20))) + "。" for _ in range(10)
        )
        spans = [span for span in parse(text).sentences if chance.random() < 0.2]
        noise.append(Example(text, spans))
    card = fit(noise).card
    assert card.measured_by == "cross-validation"
    assert card.scores["f1"] < 0.45


def test_dev_is_scored_and_never_trains(model):
    fitted = fit(examples(40) + UNSEEN, dev=UNSEEN)
    assert fitted.card.fingerprint == model.card.fingerprint
    measures = ["precision", "recall", "f1", "f1_low", "f1_high", "rouge1", "rouge2", "rougeL"]
    assert fitted.card.scores == dict.fromkeys(measures, 1)


def test_the_card_has_accuracy_only_for_what_was_measured(model):
    card = fit(examples(3, caption=CIVIL), dev=UNSEEN, base=model).card
    assert "district/civil" in card.categories
    assert card.accuracy_for("district/civil") is None
    assert card.accuracy_for("supreme/criminal")["f1"] == 1


def test_nothing_is_scored_on_too_few_or_on_what_the_base_was_taught(model):
    assert fit(UNSEEN[:3], base=model).card.scores == {}
    assert fit(examples(20), dev=examples(40)[30:], base=model).card.scores == {}


@pytest.mark.slow
def test_unsettled_sentences_teach_nothing():
    rules, findings = examples(20), examples(20, choose="經查")
    pairs = list(zip(rules, findings, strict=True))
    left_out = [Example(a.text, a.spans, b.spans) for a, b in pairs]
    taken = [Example(a.text, [*a.spans, *b.spans], b.spans) for a, b in pairs]
    masked = scores(fit(left_out)).tolist()
    assert masked == scores(fit(taken)).tolist()
    assert masked != scores(fit(rules)).tolist()


@pytest.mark.parametrize(
    "few",
    [
        examples(1),
        examples(2, choose="經查"),
        [Example(judgment(), [])],
        [Example("駁回。", [(0, 3)])],
    ],
    ids=["one", "two", "no gist", "one sentence"],
)
def test_a_label_or_two_shift_the_starter_a_little(few):
    shift = np.abs(scores(GistModel.fit(few, base=starter())) - scores(starter())).max()
    assert 0.0001 < shift < 0.1


@pytest.mark.slow
def test_many_labels_overrule_the_base_on_their_own_kind_only(model):
    taught = fit(examples(60, seed=1, choose="經查", caption=CIVIL), base=model)
    assert exactly_right(taught, examples(10, seed=2, choose="經查", caption=CIVIL)) == 1
    assert exactly_right(taught, UNSEEN) == 1
    assert taught.card.scores["f1"] > taught.card.scores["base_f1"] + 0.3


def test_examples_with_nothing_to_teach_leave_the_base_as_it_is(model):
    text = judgment()
    empty = [Example("", []), Example(TABLE, []), Example(text, [], [(0, len(text))])]
    assert scores(fit(empty, base=model)).tolist() == scores(model).tolist()


@pytest.mark.parametrize("data", [[], [Example(judgment(), [])], [Example("駁回。", [(0, 3)])]])
def test_with_no_base_both_sides_are_needed(data):
    with pytest.raises(Problem, match="too little"):
        fit(data)


def test_an_unknown_recipe_is_refused():
    with pytest.raises(Problem, match="Choose from: fast"):
        GistModel.fit(UNSEEN, recipe="slow")


def test_progress_only_rises(model):
    shares = []
    fit(UNSEEN, base=model, progress=shares.append)
    assert shares == sorted(shares)
    assert 0 <= shares[0] < 0.1
    assert shares[-1] == 1


def test_progress_can_cancel():
    def cancel(share_done):
        if share_done > 0.8:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        fit(UNSEEN, dev=examples(1), progress=cancel)
