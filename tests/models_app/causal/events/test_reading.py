"""All clauses here are fictional."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from models_app.causal.events.event import LONGEST_NAME, ReadEvent
from models_app.causal.events.reading import event_of, subjects_of
from models_app.causal.mine import mined_rows
from models_app.causal.pairs import EXPLICIT

EVENTS = {
    "来客数＋減少": [
        *("客が減った", "来客数が減少している", "客足が落ち込み", "来客数の減少", "客数減"),
        *("来客数の減少が見込まれる", "客が減るのではないかとみている", "客は減少傾向にある"),
        "今後は客が前年を下回るかもしれない（東京都）",
    ],
    "来客数＋減少（否定）": ["客が減らない", "来客数は減少しておらず", "客が減るとは思えない"],
    "来客数＋増加": ["客が多くなった", "客足が戻ってきた"],
    "台風": ["台風", "台風の影響", "台風19号等", "台風が来た", "台風の上陸", "台風の影響が大きい"],
    "消費税＋上昇": [
        "消費税の引上げ",
        "消費増税",
        "消費税増税",
        "消費税率が上がる",
        "消費税増税を控える",
    ],
    "物価＋上昇": ["物価高", "物価の高騰", "物価が上がっている", "物価高が厳しい"],
    "景気＋悪化": ["景気は悪くなる", "景気の後退"],
    "景気＋不振": ["景気が悪い", "不景気が続く"],
    "売上＋変化（否定）": [
        "売上は変わらない",
        "売上は横ばいである",
        "売上に変化はない",
        "売上は横ばいではないか",
    ],
    "売上＋増加（否定）": ["売上が伸びない", "売上の増加は難しい", "売上は伸びにくい"],
    "売上＋減少": ["売上の落ち込みが厳しい", "売上の減少が苦しい"],
    "人手＋不足": ["人手不足が厳しい", "人手不足が深刻だ"],
    "景気＋改善（否定）": ["景気の回復は厳しい"],
    "先行き＋不透明": ["先が読めない", "先行きは不透明な"],
    "旅行＋自粛": ["旅行を控える人が増えた", "旅行の自粛"],
    "価格＋上昇": ["値上げ", "値上げせざるを得ない"],
    "橋＋壊れる": ["橋が壊れた", "古い橋も壊れてしまった"],
    "悪化": ["やや悪くなる", "円安が続けば悪くなる"],
}


@pytest.mark.parametrize(
    ("clause", "name"), [(clause, name) for name, some in EVENTS.items() for clause in some]
)
def test_clauses_that_say_the_same_meet(clause, name):
    assert event_of(clause).name == name


def test_an_event_has_its_three_parts():
    assert event_of("客が減らない") == ReadEvent("来客数", "減少", denied=True)


@pytest.mark.parametrize("clause", ["", "、。", "そうだ", "（東京都）"])
def test_a_clause_that_names_nothing_has_no_event(clause):
    assert event_of(clause) is None


def test_a_word_finds_the_subjects_that_it_is_filed_under():
    assert subjects_of("客") == {"客", "来客数"}
    assert subjects_of("コロナ") == {"新型コロナウイルス"}
    assert subjects_of("、") == set()


def test_mined_rows_carry_the_events():
    (row,) = mined_rows(EXPLICIT, [("a", "台風の影響で客が減り、店を閉めた。")])
    assert (row["cause_event"], row["effect_event"]) == ("台風", "来客数＋減少")
    assert (row["effect"], row["effect_shown"]) == ("客が減り", "客が減る")


PIECES = st.sampled_from(
    [
        *"客がのはをにでとな、（）「」𠮷\ud800",
        "減少",
        "影響",
        "による",
        "ない",
        "人",
        "する",
        "多い",
        "等",
        "号",
        "状況",
    ]
)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(PIECES | st.text(max_size=3), max_size=12).map("".join), st.sampled_from([1, 40]))
def test_any_text_has_a_short_event_or_none(text, times):
    event = event_of(text * times)
    assert event is None or 0 < len(event.name) <= LONGEST_NAME
