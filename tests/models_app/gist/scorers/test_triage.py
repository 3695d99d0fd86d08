from dataclasses import replace

import numpy as np
import pytest

from models_app.gist.examples import Example
from models_app.gist.model import GistModel, starter
from models_app.gist.reasons import explain_no_proposal
from models_app.gist.recipes import FAST, STARTER
from models_app.gist.scorers.triage import ROUTINE_BELOW
from models_app.problems import spell_out
from tests.models_app.gist.fictional import REASONS, RULE, examples, judgment, read

CIVIL = ["臺灣虛構地方法院民事判決", "110年度虛字第1號"]
CLAIM = "一、原告主張：被告駕船撞毀原告之燈塔，請求賠償修理費3萬元等語。"
FINDING = "三、經查，原告主張之事實，業據提出估價單為證，堪信為真實。從而，原告之訴為有理由。"
RECITAL = "二、按毀損他人之燈塔者，應負賠償責任，虛構燈塔法第9條定有明文。"
QUOTATION = f"二、{RULE[:-1]}（最高法院99年度台上字第9998號判決意旨參照）。"
ROUTINE = judgment([CLAIM, RECITAL, FINDING], caption=CIVIL)
QUICK = replace(FAST, trees=40, learning_rate=0.2, folds=2)


def priorities(model, data):
    return np.array([found.priority for found in model.predict(one.text for one in data)])


@pytest.mark.parametrize(
    ("law", "code", "words"),
    [
        ([RECITAL], "statutes", "only recites statutes"),
        ([QUOTATION], "precedent", "only quotes precedent"),
        ([], "routine", "reads like a new rule"),
    ],
)
def test_a_routine_judgment_gets_no_proposal_and_says_why(law, code, words):
    found, holding = starter().predict(
        [judgment([CLAIM, *law, FINDING], caption=CIVIL), judgment()]
    )
    assert replace(found, threshold=starter().card.recall_threshold).spans == []
    assert found.no_proposal == code
    assert words in spell_out(explain_no_proposal(code))
    assert found.priority < holding.priority
    assert holding.no_proposal == ""


def test_a_quoted_rule_is_not_offered_as_new_but_the_courts_own_is():
    own = "三、次按渡船法所稱出借，係指移轉占有而言。倘僅允許他人搭乘，既未移轉占有，自非出借。"
    text = judgment([REASONS[0], QUOTATION, own, REASONS[2]])
    [found] = starter().predict([text])
    quoting = {span for span, quotes in zip(found.sentences, found.quoting, strict=True) if quotes}
    assert "".join(read(text, sorted(quoting))) == QUOTATION
    assert "".join(read(text, found.spans)) == own
    assert not any(quoting.intersection(choice) for choice in found.choices)


def test_what_later_courts_quote_counts_as_evidence():
    [plain] = starter().predict([ROUTINE])
    quoted = plain.sentences[-1:]
    found, same = starter().predict([ROUTINE, ROUTINE], quoted=[quoted, []])
    assert set(quoted) <= set(found.spans)
    assert found.priority >= 0.5 > plain.priority
    assert same == plain


@pytest.mark.slow
def test_retraining_learns_from_no_gist_and_keeps_it_when_saved(tmp_path):
    routine = [Example(one.text, []) for one in examples(40, caption=CIVIL)]
    GistModel.fit(routine, recipe=QUICK, dev=routine[:1], base=starter()).save(tmp_path / "model")
    model = GistModel.load(tmp_path / "model")
    alike, others = examples(5, seed=9, caption=CIVIL), examples(5, seed=9)
    assert model.triages
    assert priorities(model, alike).max() < 0.5 < priorities(starter(), alike).min()
    assert priorities(model, others) == pytest.approx(priorities(starter(), others), abs=0.05)


@pytest.mark.slow
def test_retraining_lets_through_what_the_starter_took_for_routine():
    def labelled(number):
        text = ROUTINE.replace("虛字第1號", f"虛字第{number}號")
        [found] = starter().predict([text])
        return Example(text, [span for span in found.sentences if "堪信" in text[slice(*span)]])

    *taught, new = map(labelled, range(1, 62))
    model = GistModel.fit(taught, recipe=QUICK, dev=[new], base=starter())
    before, after = (one.predict([new.text])[0] for one in (starter(), model))
    assert before.priority < ROUTINE_BELOW < 0.5 < after.priority
    assert [after.sentences[np.argmax(after.scores)]] == new.spans


@pytest.mark.slow
def test_the_starters_recipe_learns_triage_from_quotations(tmp_path):
    quoted = [replace(one, quoted=True) for one in examples(30, caption=CIVIL)]
    unquoted = [
        Example(ROUTINE.replace("虛字第1號", f"虛字第{number}號"), [], quoted=True)
        for number in range(30)
    ]
    recipe = replace(STARTER, trees=30, learning_rate=0.2, folds=2)
    model = GistModel.fit(quoted + unquoted[1:], recipe=recipe, dev=quoted[:1])
    model.save(tmp_path / "model")
    texts = [quoted[0].text, unquoted[0].text]
    holding, routine = model.predict(texts)
    assert holding.priority > 0.8 > 0.2 > routine.priority
    assert holding.choices[0] == quoted[0].spans
    assert GistModel.load(tmp_path / "model").predict(texts) == [holding, routine]
