"""All sentences here are fictional."""

import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from models_app.causal.layout import sentences

TEXTS = st.text("雨がので、。「」と！?．.1a・ 　\r\n𠮷", max_size=60)


@pytest.mark.parametrize(
    "expected",
    [
        ["雨だ。", "風だ！", "雪か？"],
        ["「雨だ。」", "彼は走った。"],
        ["「雨だ。」と彼は言った。"],
        ["気温は３．５度だった．", "寒い．"],
        ["気温は3.5度だった.", "3日は晴れた.", "風は弱い(毎秒1m).", "霧は無し.", "終わり"],
        ["Dr.サトウはU.S.の架空.comとv1.2を試した...が、やめた｡", "1.はじめに"],
        ["寒い［＃「寒い。」に傍点］と彼は言った。"],
    ],
)
def test_sentences_end_at_full_stops(expected):
    text = "".join(expected)
    assert [text[slice(*span)] for span in sentences(text)] == expected


def test_headings_and_list_items_stand_alone():
    text = "持ち物\n・雨具と着替えと懐中電灯\n・水筒"
    assert [text[slice(*span)] for span in sentences(text)] == text.split("\n")


@settings(derandomize=True, deadline=None)
@given(TEXTS)
def test_sentences_hold_every_visible_character_once(text):
    joined = "".join(text[slice(*span)] for span in sentences(text))
    assert "".join(joined.split()) == "".join(text.split())


def test_the_modules_that_pages_use_load_no_tagger_or_learner():
    script = (
        "import sys; from models_app.causal import holdout, layout, pairs;"
        "print(sorted({'sudachipy', 'sklearn'} & sys.modules.keys()))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"
