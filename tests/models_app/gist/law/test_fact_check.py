"""The fact check. Every case, person and statute's content here is fictional."""

import gzip
import json
import random
import subprocess
import sys
from datetime import date, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from models_app.gist.law.fact_check import check_facts
from models_app.gist.reflow import gist_text
from models_app.gist.text.numerals import value_of
from models_app.gist.text.parse import parse
from tests.models_app.gist import fictional
from tests.models_app.gist.fictional import jumbles
from tests.support.real_data import real_data

SOURCE = fictional.judgment(
    [
        f"一、{fictional.RULE}{fictional.APPLICATION}",
        "二、上訴人於同年5月6日在臺中領取燈油12桶，價值3萬5,000元，占存量百分之十五，"
        "經判處有期徒刑1年6月，其兄經判處有期徒刑2年3月，並得減輕其刑至二分之一。",
        "三、依刑事訴訟法第159條之4第1款、第377條，及刑法第10條第1項、第3項，"
        "同法第57條亦應審酌。虛構渡船管理條例（下稱渡船條例）第8、9條另有規定。",
    ]
)
quickly = settings(fictional.quickly, max_examples=80)
DIGITS = "零一二三四五六七八九"


def flagged(wording, source=SOURCE):
    return [(flag.kind, wording[flag.start : flag.end]) for flag in check_facts(wording, source)]


def facts(wording, source=SOURCE):
    return [found for found in flagged(wording, source) if found[0] != "wording"]


def in_words(number):
    if number >= 10_000:
        high, low = divmod(number, 10_000)
        return in_words(high) + "萬" + ("零" * (low < 1000) + in_words(low) if low else "")
    words = "".join(
        DIGITS[int(digit)] + unit if digit != "0" else "零"
        for digit, unit in zip(f"{number:04}", ["千", "百", "十", ""], strict=True)
    )
    return words.strip("零").replace("零零", "零")


def spellings(number):
    return [
        str(number),
        f"{number:,}",
        str(number).translate(str.maketrans("0123456789", "０１２３４５６７８９")),
        str(number).translate(str.maketrans("0123456789", "○一二三四五六七八九")),
        in_words(number),
        in_words(number).translate(
            str.maketrans("一二三四五六七八九十百千", "壹貳參肆伍陸柒捌玖拾佰仟")
        ),
    ]


def spelt_dates(day):
    year = day.year - 1911
    return [
        f"{year}年{day.month}月{day.day}日",
        f"民國{in_words(year)}年{in_words(day.month)}月{in_words(day.day)}日",
        f"中　華　民　國 {year} 年 {day.month:02} 月 {day.day:02} 日",
        f"西元{day.year}年{day.month}月{day.day}日",
        f"{year}.{day.month}.{day.day}",
        day.isoformat(),
    ]


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ("十二", 12),
        ("廿一", 21),
        ("一百零八", 108),
        ("兩千", 2000),
        ("1.5億", 150_000_000),
        ("1億2,000萬", 120_000_000),
        ("3萬5千", 35_000),
        ("零點二五", 0.25),
    ],
)
def test_numerals(written, value):
    assert value_of(written) == value


@pytest.mark.parametrize(
    "wording",
    [
        "上訴人於一百零九年三月四日受託照料燈塔。",
        "上訴人於一０九年三月四日受託照料燈塔。2.109年5月6日在臺中領取燈油。",
        "上訴人於2020年3月4日受託照料燈塔。",
        "上訴人於109年5月6日在台中領取燈油十二桶，價值三萬五千元，占存量15%。",
        "經判處有期徒刑一年六個月，並得減輕其刑至1/2。",
        "（一）刑事訴訟法第一百五十九條之四第一款。2.刑事訴訟法第三百七十七條。",
        "刑訴法第159-4條",
        "按刑法第十條第三項，刑法第57條亦應審酌。",
        "渡船條例第9條另有規定。",
        "自\uf967得論以該條之罪\ufe00。",
        "",
    ],
)
def test_another_spelling_of_what_the_source_says_passes(wording):
    assert flagged(wording) == []


@pytest.mark.parametrize(
    ("wording", "kind", "words"),
    [
        ("上訴人於109年3月6日受託照料燈塔", "date", "109年3月6日"),
        ("上訴人於民國110年3月受託照料燈塔", "date", "民國110年3月"),
        ("上訴人於同年5月4日在臺中領取燈油", "date", "5月4日"),
        ("在臺中領取燈油１３桶", "number", "１３"),
        ("在臺中領取燈油12桶，5,000元。", "number", "5,000元"),
        ("經判處有期徒刑1年3月", "number", "1年3月"),
        ("經判處有期徒刑十二年", "number", "十二年"),
        ("並得減輕其刑至三分之一", "number", "三分之一"),
        ("依刑法第377條", "citation", "第377條"),
        ("依民事訴訟法第377條", "citation", "第377條"),
        ("依刑事訴訟法施行法第377條", "citation", "第377條"),
        ("依陸海空軍刑法第57條", "citation", "第57條"),
        ("依刑事訴訟法第159條之5", "citation", "第159條之5"),
        ("依刑事訴訟法第159條。", "citation", "第159條"),
        ("依刑法第10條第2項", "citation", "第10條第2項"),
        ("依刑法第10條第1項、第377條", "citation", "第377條"),
        ("依刑法第10條及同法第377條", "citation", "第377條"),
        ("𠮷虛構燈塔法第\n8 條所稱看守", "citation", "第\n8 條"),
    ],
)
def test_a_fact_that_the_source_lacks_is_flagged(wording, kind, words):
    assert facts(wording) == [(kind, words)]


@pytest.mark.parametrize(
    ("source", "wording", "is_flagged"),
    [
        ("民法第191條之2定有明文", "民法第191條之3定有明文", True),
        ("民法第217條第1、3項", "依民法第217條第3項", False),
        ("民法第217條第1、3項", "依民法第217條第2項", True),
        ("美國專利法第271條", "依專利法第271條", True),
        ("智慧財產及商業法院組織法第3條", "依法院組織法第3條", True),
    ],
)
def test_a_citation_must_be_the_source_s_in_every_part(source, wording, is_flagged):
    assert bool(facts(wording, source)) == is_flagged


def test_new_wording_is_flagged_and_a_changed_word_is_not():
    rule = "係指對於燈火有事實上管領之人而言，"
    assert flagged(f"{rule}颱風期間尤須徹夜巡視。") == [("wording", "颱風期間尤須徹夜巡視")]
    assert flagged(f"申言之，{rule}") == []


def test_a_negation_put_in_or_left_out_is_flagged():
    assert flagged("亦無管領之行為，自得論以該條之罪。") == [("wording", "自得")]
    assert flagged("係指對於燈火未有事實上管領之人而言") == [("wording", "未")]


def test_numerals_that_are_plain_words_are_not_numbers():
    assert facts("萬一同一人參照一般情形，千萬要十分小心。", "虛構") == []


def test_a_quoted_clause_stands_when_its_antecedent_is_left_out():
    assert flagged("依刑事訴訟法第159條之4第1款、第377條，\n同法第57條亦應審酌。") == []


@quickly
@given(st.integers(1, 10**8 - 1), st.integers(1, 999), st.data())
def test_a_number_is_known_in_any_spelling_and_no_other_is(number, step, data):
    source, same = (data.draw(st.sampled_from(spellings(number))) for _ in range(2))
    other = data.draw(st.sampled_from(spellings((number + step) % 10**8 or 10**7)))
    assert flagged(f"應賠償燈油價額{same}元。", f"故應賠償燈油價額{source}元。") == []
    assert flagged(f"應賠償燈油價額{other}元。", f"故應賠償燈油價額{source}元。") == [
        ("number", f"{other}元")
    ]


@quickly
@given(st.integers(0, 30_000), st.integers(1, 800), st.data())
def test_a_day_is_known_in_any_spelling_and_no_other_is(days, step, data):
    day = date(1950, 1, 1) + timedelta(days)
    source, same = (data.draw(st.sampled_from(spelt_dates(day))) for _ in range(2))
    other = data.draw(st.sampled_from(spelt_dates(day + timedelta(step))))
    source = f"上訴人於{source}受託照料燈塔。"
    assert flagged(f"上訴人於{same}受託照料燈塔。", source) == []
    assert flagged(f"上訴人於{other}受託照料燈塔。", source) == [("date", other)]


@quickly
@given(jumbles | st.just(SOURCE), st.data())
def test_any_piece_of_a_text_passes(text, data):
    start = data.draw(st.integers(0, len(text)))
    assert check_facts(text[start : data.draw(st.integers(start, len(text)))], text) == []


@quickly
@given(st.sets(st.sampled_from(parse(SOURCE).sentences)))
def test_any_choice_of_sentences_passes(sentences):
    assert check_facts(gist_text(SOURCE, sentences), SOURCE) == []


@quickly
@given(st.integers(0, 10**6))
def test_wraps_width_and_variants_change_no_flag(seed):
    chance = random.Random(seed)

    def disguised(text):
        variants = {"臺": "台", "不": "\uf967", **{str(n): chr(0xFF10 + n) for n in range(10)}}
        return "".join(
            chance.choice([c, variants.get(c, c)]) + chance.choice(["", "", "", "\r\n  ", "　"])
            for c in text
        )

    wording = "依刑法第377條，上訴人於109年3月6日在臺中領取燈油13桶，"
    wording += "颱風期間尤須巡視，自不得論以該條之罪。"
    kinds = [kind for kind, _ in flagged(wording)]
    assert set(kinds) == {"citation", "date", "number", "wording"}
    assert [kind for kind, _ in flagged(disguised(wording), disguised(SOURCE))] == kinds


@quickly
@given(jumbles | st.text("0１9.,/-一十萬點零分之第條項年月日元同法、%①½㎏", max_size=30), jumbles)
def test_flags_lie_in_order_inside_the_wording(wording, source):
    edges = [edge for flag in check_facts(wording, source) for edge in (flag.start, flag.end)]
    assert [0, *edges, len(wording)] == sorted([0, *edges, len(wording)])
    assert all(start < end for start, end in zip(edges[::2], edges[1::2], strict=True))


def test_an_endless_number_is_flagged():
    assert {kind for kind, _ in flagged("9" * 5000, "8" * 5000)} == {"number"}


def test_importing_it_loads_no_numerical_library():
    code = "import sys, models_app.gist.law.fact_check; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_sentences_picked_from_real_judgments_pass():
    chance = random.Random(0)
    with gzip.open(real_data("gist/supreme_dev.jsonl.gz"), "rt", encoding="utf-8") as lines:
        for text in (json.loads(line)["text"] for line in lines):
            picked = [span for span in parse(text).sentences if chance.random() < 0.4]
            assert flagged(gist_text(text, picked), text) == []
