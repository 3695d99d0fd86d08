import datetime

import pytest
from hypothesis import given

from models_app.gist.law.cases import Case, read_case
from models_app.gist.text.dates import read_date, read_number
from tests.models_app.gist.fictional import RULE, judgment, jumbles, quickly


@pytest.mark.parametrize(
    ("written", "day"),
    [
        ("1010112", "2012-01-12"),
        ("990112", "2010-01-12"),
        ("民國 108 年 06 月 27 日", "2019-06-27"),
        ("九　十　年三月廿一日", "2001-03-21"),
        ("一○一年十二月卅一日", "2012-12-31"),
        ("１０８年６月２７日", "2019-06-27"),
        ("20230824", "2023-08-24"),
        ("2023-08-24", "2023-08-24"),
    ],
)
def test_dates(written, day):
    assert read_date(written) == datetime.date.fromisoformat(day)


@pytest.mark.parametrize("written", ["", "不詳", "1010230", "108年13月1日", "0000000"])
def test_a_day_that_never_was_is_no_date(written):
    assert read_date(written) is None


@pytest.mark.parametrize("numeral", ["108", "一○八", "一百零八"])
def test_numerals(numeral):
    assert read_number(numeral) == 108


@pytest.mark.parametrize("text", [judgment(), "".join(judgment().split())], ids=["lines", "none"])
def test_the_text_alone_names_the_case(text):
    case = read_case(text)
    assert case.citation == "最高法院110年度台上字第9999號刑事判決"
    assert (case.category, case.title) == ("supreme/criminal", "違反虛構燈塔法")
    assert case.date == datetime.date(2021, 5, 6)


@pytest.mark.parametrize(
    ("line", "court", "kind"),
    [
        ("台灣虛構地方法院民事判決", "臺灣虛構地方法院", "district/civil"),
        ("臺灣高等法院虛構分院刑事裁定", "臺灣高等法院虛構分院", "high/criminal"),
        ("最高行政法院判決", "最高行政法院", "supreme/administrative"),
    ],
)
def test_courts(line, court, kind):
    case = read_case(judgment(caption=[line, "九十九年度虛字第一二三號"]))
    assert (case.court, case.category, case.number) == (court, kind, "99年度虛字第123號")


def test_the_record_beats_the_text():
    case = read_case(judgment(), {"id": "TPSV,112,臺抗,7,20230824,1", "title": "返還渡船"})
    assert (case.category, case.number, case.title) == (
        "supreme/civil",
        "112年度台抗字第7號",
        "返還渡船",
    )
    assert case.date == datetime.date(2023, 8, 24)


def test_the_court_code_gives_the_level_when_no_court_is_named():
    text = judgment(caption=["宣示判決筆錄"])
    assert read_case(text, {"id": "XXEV,112,虛簡,7,20230824,1"}).category == "district/civil"


def test_a_case_number_in_the_preamble_is_not_part_of_the_title():
    text = judgment().replace("因違反", "因110年度虛字第7號違反")
    assert read_case(text).title == "違反虛構燈塔法"


def test_a_cited_case_is_not_taken_for_this_one():
    text = f"{RULE}（最高法院99年度台上字第9998號刑事判決參照）"
    assert read_case(text) == Case("", "", "", "", None, "", "")


@quickly
@given(jumbles, jumbles)
def test_any_record_and_text_give_a_known_level(text, value):
    record = dict.fromkeys(["id", "court", "case_type", "date", "year", "word", "number"], value)
    for case in read_case(text), read_case(text, record):
        assert case.level in ("", "district", "high", "supreme", "constitutional")
        assert case.number in case.citation


@pytest.mark.parametrize(
    "note", ["（本判決為虛構，僅供測試。）", "【虛構，勿引用。】", "(虛構(二)，勿用。)"]
)
def test_a_bracketed_note_above_the_number_does_not_end_the_caption(note):
    case = read_case(judgment(caption=["最高法院刑事判決", note, "110年度台上字第9999號"]))
    assert (case.number, case.title) == ("110年度台上字第9999號", "違反虛構燈塔法")


def test_the_administrative_court_of_before_2000_is_read():
    case = read_case(judgment(caption=["行　政　法　院　判　決　　八十七年度判字第九九九九號"]))
    assert (case.court, case.category) == ("行政法院", "supreme/administrative")
    assert case.number == "87年度判字第9999號"


def test_what_the_caption_or_the_record_garbles_is_read_from_the_other():
    record = {"id": "臺灣高等法院93年度虛字第4號民事判決", "date": "2021-05-00"}
    case = read_case(judgment(caption=["臺灣高等法院民事判決"]), record)
    assert (case.number, str(case.date)) == ("93年度虛字第4號", "2021-05-06")
    assert read_case(judgment(caption=["臺灣高等法院民事判決 93度虛字第4號"])).number == case.number


def test_the_zero_of_the_courts_font_is_a_zero():
    case = read_case(judgment(caption=["臺灣高等法院刑事判決 九十年度虛字第九\uf7af九號"]))
    assert case.number == "90年度虛字第909號"


def test_a_payment_order_has_its_court_and_number():
    case = read_case("臺灣虛構地方法院支付命令\n100年度司促字第9號\n一、債務人應給付燈油費。")
    assert (case.court, case.number) == ("臺灣虛構地方法院", "100年度司促字第9號")
