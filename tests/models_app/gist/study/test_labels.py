import numpy as np
from hypothesis import given

from models_app.gist.examples import Example
from models_app.gist.study.labels import LabelledUnits, by_dice, by_edit_distance
from models_app.gist.study.units import Units
from models_app.gist.text.parse import parse
from tests.models_app.gist.fictional import RULE, judgment, jumbles, quickly


def marked(example, grain, method):
    taught = LabelledUnits.read(example, grain, method)
    return [words for words, on in zip(taught.units.wordings, taught.labels, strict=True) if on]


def test_dice_marks_every_unit_at_the_bar_and_ignores_order():
    units = ["甲乙丙子丑。", "甲乙寅子丑。", "戊丁丙乙甲。", "。"]
    assert by_dice(units, ["甲乙丙丁戊。", "；"]) == [True, False, True, False]
    assert by_dice(["甲甲甲甲甲甲乙。"], ["甲乙。"]) == [False]


def test_edit_distance_marks_only_the_nearest_and_only_if_it_is_near():
    units = ["戊丁丙乙甲。", "甲乙丙丁子。", "甲乙丙丑子。"]
    assert by_edit_distance(units, ["甲乙丙丁戊。", "天地玄黃。"]) == [False, True, False]


def test_the_official_wording_labels_at_either_grain():
    example = Example(judgment(), [], gist=RULE)
    for method in ("dice", "edit"):
        assert len(marked(example, "coarse", method)) == 2
        assert marked(example, "fine", method)[2] == "不以受有報酬為必要。"
    assert marked(example, "coarse", "spans") == []


def test_with_no_official_wording_the_spans_label():
    text = judgment()
    assert marked(Example(text, parse(text).sentences[1:2]), "coarse", "dice") == ["上訴駁回。"]


def test_a_sentence_takes_the_mean_of_its_clauses_by_length():
    units = Units.read("甲，乙丙丁戊己。庚。", "fine")
    np.testing.assert_allclose(units.by_sentence(np.array([1.0, 0.0, 0.5])), [0.25, 0.5])


@quickly
@given(jumbles)
def test_clauses_make_up_exactly_the_sentences(text):
    fine = Units.read(text, "fine")
    rebuilt = [""] * len(parse(text).sentences)
    for sentence, (start, end) in zip(fine.sentence, fine.spans, strict=True):
        rebuilt[sentence] += text[start:end]
    assert rebuilt == [text[start:end] for start, end in parse(text).sentences]
