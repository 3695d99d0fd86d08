"""All clauses here are fictional."""

import pytest

from models_app.causal.phrasing import as_written, split_connective


@pytest.mark.parametrize(
    ("clause", "written"),
    [
        ("町が静かな", "町が静かだ"),
        ("今日は休みな", "今日は休みだ"),
        ("客が減り", "客が減る"),
        ("客が増えて", "客が増える"),
        ("ねじが緩んで", "ねじが緩む"),
        ("客が減少し", "客が減少する"),
        ("客が増えており", "客が増えている"),
        ("客が戻っておらず", "客が戻っていない"),
        ("機械が作動せず", "機械が作動しない"),
        ("客が来ず", "客が来ない"),
        ("店が開けられ", "店が開けられる"),
        ("出荷ができ", "出荷ができる"),
        ("気温が高く", "気温が高い"),
    ],
)
def test_a_clause_is_closed_as_a_sentence_would_be(clause, written):
    assert as_written(clause) == written


@pytest.mark.parametrize(
    "clause", ["", "な", "雨が降った", "台風", "売上の落ち込み", "さかな", "道が狭い"]
)
def test_what_is_already_whole_stays(clause):
    assert as_written(clause) == clause


@pytest.mark.parametrize(
    ("typed", "clause", "connective"),
    [
        ("雨が降ったので、", "雨が降った", "ので"),
        (" 道が狭いから ", "道が狭い", "から"),
        ("本を買うために", "本を買う", "ために"),
        ("水が多いことから", "水が多い", "ことから"),
        ("寒いものだから", "寒い", "ものだから"),
        ("台風の影響で", "台風", "の影響で"),
        ("大雪による", "大雪", "による"),
        ("強風のため。", "強風", "のため"),
        ("東京から", "東京から", ""),
        ("雨が降ったので休んだ", "雨が降ったので休んだ", ""),
        ("ので", "ので", ""),
        ("", "", ""),
    ],
)
def test_a_typed_connective_is_read(typed, clause, connective):
    assert split_connective(typed) == (clause, connective)
