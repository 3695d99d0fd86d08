"""All sentences here are fictional."""

import pytest

from models_app.causal.cues import PRIORS, cues, states_a_purpose
from models_app.causal.pairs import Pair

CASES = [
    ("any_pair", "||", None),
    ("kara", "寒い|から|帰る", "寒い|ので|帰る"),
    ("node", "寒い|ので|帰る", "寒い||帰る"),
    ("tame", "寒い|為|帰る", "寒い|から|帰る"),
    ("tame_ni", "勝つ|ために|走る", "走った|のに|負けた"),
    ("tame_after_action", "出席する|ため|上京した", "水が不足する|ため|困る"),
    ("tame_after_action_on_object", "本を買う|ため|出た", "本を買った|ため|出た"),
    ("cause_is_past", "本を読んだ|ので|眠い", "本を読む|ので|眠い"),
    ("cause_is_property", "静かな|ので|眠れる", "走る|ので|疲れる"),
    ("kara_means_after", "洗って|から|食べる", "洗った|から|食べる"),
    ("cause_is_polite_verb", "席があります|ので|座れます", "席がある|ので|座れます"),
    ("cause_is_plan", "明日送ります|ので|届きます", "席がございます|ので|座れます"),
    ("effect_is_request", "滑る||ご注意ください", "滑る||転んだ"),
    ("effect_is_announcement", "決まった|ので|お知らせします", "決まった|ので|安心です"),
    ("effect_is_conjecture", "暗い|ので|留守だろう", "暗い|ので|灯をつけた"),
]


@pytest.mark.parametrize(("name", "holds", "fails"), CASES)
def test_a_cue_holds_only_for_its_grammar(name, holds, fails):
    assert name in cues(Pair(*holds.split("|")))
    assert fails is None or name not in cues(Pair(*fails.split("|")))


def test_every_cue_has_a_case():
    assert [name for name, *_ in CASES] == list(PRIORS)


def test_only_tameni_after_an_action_is_surely_a_purpose():
    assert states_a_purpose(Pair("本を買う", "ために", "町へ出た"))
    assert not states_a_purpose(Pair("本を買う", "ため", "町へ出た"))
    assert not states_a_purpose(Pair("橋が壊れた", "ために", "遠回りをした"))
