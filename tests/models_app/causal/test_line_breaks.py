"""All sentences here are fictional."""

import pytest

from models_app.causal.layout import sentences


def split(text):
    return [text[slice(*span)] for span in sentences(text)]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "lines",
    [
        ["霧が濃かったので渡し船は欠航", "財布を忘れたから昼は抜いた", "粉が切れたため本日は閉店"],
        ["今日は休む熱が出たので", "財布を忘れたから昼は抜いた", "やっぱり粉が切れたため閉店"],
        [
            "霧が濃かったので渡し船は欠航",
            "財布を忘れたから昼は抜いた。",
            "粉が切れたため本日は閉店",
        ],
        ["この冬いちばん人気の湯たんぽを一挙紹介", "灯油が高いため、湯たんぽが売れる。"],
        [
            "https://example.org/news/1/",
            "2031年2月3日 10時05分",
            "【特集】この冬いちばん人気の湯たんぽとは？",
            "灯油が高いため、湯たんぽが売れる。",
        ],
    ],
)
def test_posts_and_titles_stand_alone(lines, line_end):
    assert split(line_end.join(lines)) == lines


@pytest.mark.parametrize(
    "text",
    [
        "霧が濃かったので\n渡し船は欠航した。",
        "霧が濃かったので、\n渡し船は\n欠航した。",
        "朝から港の霧がとても濃かった\nので、渡し船は欠航した。",
        "朝から港の霧が濃くて船長が迷\nったあげく、島へ向かう定期\n連絡船は欠航した。",
    ],
)
def test_a_sentence_runs_on_over_its_wraps(text):
    assert split(text) == [text]


def test_a_heading_above_wrapped_prose_stands_alone():
    prose = "朝から港の霧が濃くて船長が迷\nったあげく、島へ向かう船は欠\n航した。"
    assert split(f"港の天気\n{prose}") == ["港の天気", prose]
