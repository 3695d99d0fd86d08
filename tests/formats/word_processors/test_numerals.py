import pytest

from annotate.formats.documents.layout import numbered
from annotate.formats.documents.numerals import FORMATS, numeral
from annotate.formats.documents.word_fields import field_text


@pytest.mark.parametrize(
    ("format_name", "written"),
    [
        ("decimalEnclosedCircle", {1: "①", 20: "⑳", 21: "㉑", 50: "㊿", 51: "(51)"}),
        ("decimalEnclosedParen", {2: "⑵", 21: "(21)"}),
        ("decimalEnclosedFullstop", {3: "⒊"}),
        ("ideographEnclosedCircle", {10: "㈩"}),
        ("decimalFullWidth", {12: "１２"}),
        ("taiwaneseCountingThousand", {10: "十", 21: "二十一", 101: "一百零一", 110: "一百一十"}),
        ("taiwaneseCountingThousand", {1001: "一千零一", 1010: "一千零一十", 2000: "二千"}),
        ("taiwaneseCounting", {15: "十五", 102: "一○二"}),
        ("ideographDigital", {10: "一〇"}),
        ("japaneseCounting", {11: "十一", 101: "百一", 210: "二百十"}),
        ("ideographLegalTraditional", {3: "參", 12: "拾貳", 20: "貳拾"}),
        ("ideographTraditional", {2: "乙", 11: "11"}),
        ("ideographZodiac", {2: "丑"}),
        ("ideographZodiacTraditional", {11: "甲戌"}),
        ("aiueoFullWidth", {6: "カ", 47: "ア"}),
        ("irohaFullWidth", {2: "ロ"}),
        ("upperLetter", {2: "B", 28: "BB"}),
        ("lowerRoman", {4: "iv", 19: "xix"}),
        ("ordinal", {2: "2nd", 12: "12th"}),
        ("none", {1: ""}),
        ("unheardOf", {7: "7"}),
    ],
)
def test_each_format_writes_its_own_numerals(format_name, written):
    assert {number: numeral(number, format_name) for number in written} == written


def test_a_number_out_of_range_is_in_digits():
    for number in (-1, 0, 10**9):
        assert {numeral(number, name) for name in FORMATS} == {str(number)}


@pytest.mark.parametrize(
    "line",
    ["①|100萬元", "㈠|100萬元", "一、|100萬元", "1.|被告", "1| 100萬元", "1.| 5元", "一| 百元"],
)
def test_a_number_never_runs_into_its_text(line):
    marker, text = line.split("|")
    assert numbered(marker, text.strip()) == marker + text


@pytest.mark.parametrize(
    ("code", "text"),
    [
        (r" eq \o\ac(○,11)", "⑪"),
        (r"EQ \o\ac(□,甲)", "(甲)"),
        (r'EQ \* jc2 \* "Font:明朝" \* hps10 \o\ad(\s\up 9(あめ),雨)', "雨"),
        (r'HYPERLINK "https://example.invalid" \o (a,b)', ""),
    ],
)
def test_a_field_gives_the_text_that_only_its_code_holds(code, text):
    assert field_text(code) == text
