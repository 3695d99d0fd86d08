"""All sentences here are fictional."""

import pytest

from models_app.causal.features.cues import PRIORS, cues, states_a_purpose
from models_app.causal.pairs import Pair

CASES = [
    ("any_pair", "||", None),
    ("kara", "寒い|から|帰る", "寒い|ので|帰る"),
    ("node", "寒い|ので|帰る", "寒い||帰る"),
    ("tame", "寒い|為|帰る", "寒い|から|帰る"),
    ("koto_kara", "寒い|ことから|帰る", "寒い|から|帰る"),
    ("blame_or_thanks", "寒い|せいか|眠い", "寒い|ので|眠い"),
    ("mono_dakara", "寒い|ものですから|帰る", "寒い|から|帰る"),
    ("points_back", "雪だった|その結果|遅れた", "雪だった||遅れた"),
    ("te_form", "雪が降っ|て|遅れた", "雪だった||遅れた"),
    ("no_connective", "雪だった||遅れた", "雪だった|が|遅れた"),
    ("tame_ni", "勝つ|ために|走る", "走った|のに|負けた"),
    ("tame_after_action", "出席する|ため|上京した", "水が不足する|ため|困る"),
    ("tame_after_action_on_object", "本を買う|ため|出た", "本を買える|ため|出た"),
    ("cause_is_past", "本を読んだ|ので|眠い", "本を読む|ので|眠い"),
    ("cause_is_property", "静かな|ので|眠れる", "走る|ので|疲れる"),
    ("cause_is_ability", "色を選べます|ので|楽しい", "車を止めます|ので|待つ"),
    ("cause_is_lack", "在庫がありません|ので|待つ", "濡れない|ために|走る"),
    ("cause_is_risk", "遅れる場合があります|ので|急ぐ", "席があります|ので|座る"),
    ("effect_is_past", "寒い|ので|帰った。", "寒い|ので|帰る"),
    ("kara_means_after", "洗って|から|食べる", "洗った|から|食べる"),
    ("cause_is_polite_verb", "席があります|ので|座れます", "席がある|ので|座れます"),
    ("cause_is_plan", "明日送ります|ので|届きます", "席がございます|ので|座れます"),
    ("cause_is_hearsay", "雪が降るという|から|寒い", "雪が降る|から|寒い"),
    ("effect_is_request", "滑る||ご注意ください", "滑る||転んだ"),
    ("effect_is_announcement", "決まった|ので|お知らせします", "決まった|ので|安心です"),
    ("effect_is_conjecture", "暗い|ので|留守だろう", "暗い|ので|灯をつけた"),
    ("ni_yori", "大雪|によって|遅れた", "大雪|のため|遅れた"),
    ("koto_de", "晴れた|ことで|客が来た", "晴れた|ので|客が来た"),
    ("influence", "霧|のせいで|遅れた", "寝坊した|せいで|遅れた"),
    ("in_response", "事故|を受け|橋を閉じた", "事故|により|橋を閉じた"),
    ("no_tame", "強風|のため|欠航した", "風が強い|ため|欠航した"),
    ("no_tame_after_aim", "事故防止|のため|柵を設けた", "資金不足|のため|工事を止めた"),
    ("noun_is_agent_or_means", "作家|によって|書かれた", "地震|によって|倒された"),
    ("effect_is_no_change", "材料がない|ため|景気は変わらない", "材料がない|ため|景気は悪い"),
    ("effect_is_a_change", "雨だ|から|客が減った", "雨だ|から|傘を持つ"),
    ("cause_is_a_change", "客が減った|から|休む", "雨だ|から|休む"),
    ("both_good_or_both_bad", "物価が上がる|ため|客が増えない", "物価が上がる|ため|客が増える"),
    ("one_good_one_bad", "客が増えた|ため|景気が悪い", "客が減った|ため|景気が悪い"),
    ("clause_is_brief", "寒い|から|急いで家に帰った", "風がとても冷たい|から|急いで家に帰った"),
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
