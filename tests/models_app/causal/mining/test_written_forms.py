"""The same words, written in other ways, give the same pairs. All are fictional."""

import unicodedata
from dataclasses import astuple

import pytest

from models_app.causal.mine import mine, mined_rows
from models_app.causal.pairs import EXPLICIT, Pair

TEXT = "バスが来ないので、歩いた。霧が濃いからこそ、船は休んだ。風が出た。そのため、帆が裂けた。"


def cuts(text):
    found = ["|".join(astuple(one.pair(text))) for one in mine(text, EXPLICIT)]
    rows = mined_rows(EXPLICIT, [(1, text)])
    assert found == [f"{row['cause']}|{row['connective']}|{row['effect']}" for row in rows]
    return found


@pytest.mark.parametrize(
    "text",
    [
        unicodedata.normalize("NFD", TEXT),
        TEXT.replace("バス", "ﾊﾞｽ").replace("、", "､").replace("。", "｡"),
        TEXT.replace("、", ", ").replace("。", ". "),
        TEXT.replace("、", ",").replace("。", "."),
        TEXT.replace("、", "，").replace("。", "．"),
        TEXT.replace("。", "[2]。[3]").replace("ない", "ない[1]"),
        TEXT.replace("来", "来《こ》").replace("濃い", "濃い［＃「濃い」に傍点］"),
    ],
)
def test_spelling_punctuation_and_markup_change_no_pair(text):
    assert cuts(text) == [
        "バスが来ない|ので|歩いた",
        "霧が濃い|から|船は休んだ",
        "風が出た|そのため|帆が裂けた",
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("水が浅い（約1m）ため、船は入れない。", "水が浅い|ため|船は入れない"),
        ("水が浅い (約1m(干潮時)) ので、船は入れない。", "水が浅い|ので|船は入れない"),
        ("水が浅い【図2】〔推定〕から、船は入れない。", "水が浅い|から|船は入れない"),
        ("水が浅い（約1m。冬は2m）ため、船は入れない。", "水が浅い|ため|船は入れない"),
        ("水が引いた（約1m）ことで、船が傾いた。", "水が引いた|ことで|船が傾いた"),
        ("「水が浅い」ため、船は入れない。", "「水が浅い」|ため|船は入れない"),
        ('"霧なので, 欠航"', "霧な|ので|欠航"),
        ("@kakuu 霧なので欠航 https://example.org/a?b=1 #港", "霧な|ので|欠航"),
    ],
)
def test_what_stands_beside_a_clause_is_not_in_it(text, expected):
    assert cuts(text) == [expected]


@pytest.mark.parametrize(
    "text", ["船長のかおるさん（46）から手紙が来た。", "合図が「進む」から「止まる」に変わった。"]
)
def test_from_after_a_bracket_is_no_link(text):
    assert cuts(text) == []


def test_a_pair_is_the_same_however_its_kana_were_typed():
    assert Pair("ﾊﾞｽか\u3099来ない", "のて\u3099", "歩いた") == Pair(
        "バスが来ない", "ので", "歩いた"
    )
