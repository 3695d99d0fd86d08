"""All sentences here are fictional."""

import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from models_app.causal.plain_text import PlainText, plain

READINGS = {
    unicodedata.normalize("NFD", "パンがcaféで売れた"): "パンがcaféで売れた",
    "ﾊﾞｽとﾌｪﾘｰ､｢ﾊﾟﾝ｣｡": "バスとフェリー、「パン」。",
    "風か゛出た": "風が出た",
    "湖《みず\r\nうみ》の硝子《ガラス》": "湖の硝子",
    "皆｜呑気《のんき》で、|あの男《父》だ": "皆呑気で、あの男だ",
    "《《決して》》行かぬ": "決して行かぬ",
    "［＃３字下げ］暗い［＃「暗い」に傍点］夜": "暗い夜",
    "※［＃「てへん＋劣」、第3水準1-84-77］《むし》る": "挘る",
    "※［＃「土へん＋竒」、U+5D5C、12-3］と※［＃「木＋夜」、45-6］": "嵜と〓",
    "※［＃「無」、第4水準2-99-99］※［＃「無」、U+D800］": "〓〓",
    "闇［＃「※［＃「門＋音」、9-1］」は底本では「暗」］だ": "闇だ",
    "水が浅い [1][注釈 2] ため、船（注3）は来ない[要出典]。": "水が浅いため、船は来ない。",
    "**霧が濃い**ため、*船*も__バス__も***来ない***。": "霧が濃いため、船もバスも来ない。",
    "[港](https://example.invalid/港_(架空))は[閉じた](./a.md)。": "港は閉じた。",
    "霧が濃い**ため、船は来ない。**": "霧が濃いため、船は来ない。",
    "浅い*1ので、遠い*2から": "浅いので、遠いから",
    "浅い※1ので、遠い²から": "浅いので、遠いから",
    "&lt;a href=&quot;x&quot;&gt;港&lt;/a&gt;とA&amp;B\u200b": "港とA&B",
}


@pytest.mark.parametrize(("stored", "read"), READINGS.items())
def test_letters_are_composed_and_markup_is_left_out(stored, read):
    assert plain(stored) == read == plain(read)


@pytest.mark.parametrize(
    "text",
    [
        "\ufa19田さんの１０ｍ²とか\u309aとあ゛",
        "交響詩《ミナモ》と絵《海の朝》と《あお》",
        "次に[1]を押し、list[2]と[中略]と（注意）を見る",
        "甲｜乙、3*4、※雨天中止",
        "2**3と縦*3*4と__init__と***円と星*港と星*港",
        "(*´ω｀*)楽しい(*´ω｀*)(*ノωノ)うれしい(*ノωノ)",
    ],
)
def test_what_only_looks_like_markup_stays(text):
    assert plain(text) == text


def test_a_span_takes_in_the_whole_of_a_decomposed_letter():
    stored = "前。沼《ぬま》て\u3099泳く\u3099[1]。"
    sentence = PlainText(stored, (2, len(stored)))
    assert sentence.text == "沼で泳ぐ。"
    assert stored[slice(*sentence.stored_span(1, 4))] == "て\u3099泳く\u3099"


@settings(derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from([*READINGS, *"《》｜［＃］[1]\u3099\n𠮷か"]), max_size=8), st.data()
)
def test_any_span_comes_back_from_the_stored_text(pieces, data):
    stored = "前" + "".join(pieces)
    sentence = PlainText(stored, (1, len(stored)))
    start, end = sorted(data.draw(st.integers(0, len(sentence.text))) for _ in range(2))
    span = sentence.stored_span(start, end)
    assert 1 <= span[0] <= span[1] <= len(stored)
    assert tuple(map(sentence.offset, span)) == (start, end)
