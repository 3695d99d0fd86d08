"""All sentences here are fictional."""

from dataclasses import astuple

import pytest

from models_app.causal.mine import mine
from models_app.causal.pairs import EXPLICIT


def wording(text, **options):
    return ["|".join(astuple(found.pair(text))) for found in mine(text, EXPLICIT, **options)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("山村新聞によれば、橋が落ちたため、村が孤立した。", "橋が落ちた|ため|村が孤立した"),
        ("雨が続いたため、客が減った（東京都）。", "雨が続いた|ため|客が減った"),
        ("【港町】霧が深いため、船が止まった。", "霧が深い|ため|船が止まった"),
        ("①霧が深いため、船が止まった。", "霧が深い|ため|船が止まった"),
        *(
            (f"{mark}霧が深いため、船が止まった。", "霧が深い|ため|船が止まった")
            for mark in ("1. ", "2.", "4) ", "ア\u3000", "a. ", "一、", "- ")
        ),
        ("1.5倍に値上がりしたため、客が減った。", "1.5倍に値上がりした|ため|客が減った"),
        ("1.霧、2.雨が続くため、船が止まった。", "1.霧、2.雨が続く|ため|船が止まった"),
        ("二、三日休んだため、仕事が遅れた。", "二、三日休んだ|ため|仕事が遅れた"),
        ("霧が深いため、船が止まったと山村新聞は報じた。", "霧が深い|ため|船が止まった"),
        ("霧が深いため、船が止まったとしている。", "霧が深い|ため|船が止まった"),
        ("店主は4月8日肺炎のため亡くなった。", "肺炎|のため|亡くなった"),
        ("市は橋を直すために道を閉じた。", "橋を直す|ために|道を閉じた"),
        ("雨が続いたため、客が減り、店主は旅に出た。", "雨が続いた|ため|客が減り"),
        ("夏が終わり、雨が続いたため、客が減った。", "雨が続いた|ため|客が減った"),
        ("客は迷って、買わないため、在庫が増えた。", "客は迷って、買わない|ため|在庫が増えた"),
        ("橋が古いため、車が通ると、床が揺れ、音が出る。", "橋が古い|ため|車が通ると、床が揺れ"),
        ("市は3日、川があふれたため、市は橋を閉じた。", "川があふれた|ため|市は橋を閉じた"),
        ("雨が多いため、前年に比べ、客が減った。", "雨が多い|ため|前年に比べ、客が減った"),
        ("寒いため、「店を閉め、家に帰る」と決めた。", "寒い|ため|「店を閉め、家に帰る」と決めた"),
        ("秋が来て、雪が降った。そのため、道が凍り、車が減った。", "雪が降った|そのため|道が凍り"),
    ],
)
def test_a_pair_is_its_cause_and_its_effect_and_no_more(text, expected):
    assert wording(text) == [expected]


def test_a_chain_through_nouns_and_clauses_gives_each_link():
    assert wording("台風の影響で、船が止まったため、魚が値上がりした。") == [
        "台風|の影響で|船が止まった",
        "船が止まった|ため|魚が値上がりした",
    ]


def test_a_pair_is_cut_alike_whichever_connectives_are_on():
    text = (
        "晴れていたが、台風の影響で、船が止まったため、魚が値上がりし、客が減ったが、店は開けた。"
    )
    assert mine(text, ["の影響で"]) + mine(text) == mine(text, EXPLICIT)


def test_the_wide_cut_is_the_one_that_projects_stored():
    text = "山村新聞によれば、夏が終わり、雨が続いたため、客が減り、店を閉めた（東京都）。"
    assert wording(text, trimmed=False) == [
        "山村新聞によれば、夏が終わり、雨が続いた|ため|客が減り、店を閉めた（東京都）"
    ]
    assert mine(text)[0].connective == mine(text, trimmed=False)[0].connective
