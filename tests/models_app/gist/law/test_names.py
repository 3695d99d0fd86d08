"""Finding and masking names. Every person and company here is fictional."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from models_app.gist.law.names.finding import find_names
from models_app.gist.law.names.masking import find_mentions, mask_judgment, mask_names, typed_name
from models_app.gist.law.names.name import Name
from tests.models_app.gist.fictional import jumbles, quickly
from tests.support.real_data import real_data

HEADING = """臺灣虛構地方法院民事判決
112年度訴字第1號
上　訴　人　臺灣高等檢察署檢察官架空正
上　訴　人
即　被　告　王虛構（原名王假名）
　　　　　　林　空　住臺北市虛構路1號
選任辯護人　陳架空律師
　　　　　　李架空律師
被上訴人　臺虛開發股份有限公司
法定代理人　Jane Fiction
上列當事人間請求給付事件，本院判決如下：
主　文
上訴駁回。
"""


def test_parties_and_counsel_are_masked_and_prosecutors_are_not():
    assert [name.text for name in find_names(HEADING)] == [
        *("王虛構", "王假名", "林空", "陳架空", "李架空", "臺虛開發股份有限公司", "Jane Fiction"),
        "臺北市虛構路1號",
    ]
    wording = "王假名、林空、台虛公司、臺虛開發股份有限公司與JaneFiction，由陳架空律師代理。"
    assert mask_names(wording, find_names(HEADING)) == (
        "王○○、林○、台○公司、臺○開發股份有限公司與○○○○○○○○○○○，由陳○○律師代理。"
    )


@pytest.mark.parametrize("gap", ["", " "])
def test_a_heading_that_has_lost_its_line_breaks(gap):
    text = gap.join(["最高法院刑事判決", "上訴人", "王虛構", "林架空", "選任辯護人", "陳假名律師"])
    text += "上列上訴人因竊盜案件，不服臺灣高等法院之判決，提起上訴，"
    text += "本院判決如下：主文上訴駁回。理由一、本件上訴。"
    assert mask_names("王虛構與林架空、陳假名", find_names(text)) == "王○○與林○○、陳○○"


@pytest.mark.parametrize("name", ["王虛構", "王　虛　構"])
@pytest.mark.parametrize(
    "after",
    [
        "年籍詳卷",
        "男　三十五歲",
        "男　民國六十年一月一日生",
        "身分證：A000000000",
        "住居所不詳",
        "原住臺北市",
    ],
)
def test_particulars_after_a_name_are_no_part_of_it(name, after):
    text = HEADING.replace("王虛構（原名王假名）", f"{name}　{after}")
    assert mask_names("王虛構住居所不詳", find_names(text)) == "王○○住居所不詳"


@pytest.mark.parametrize(
    "line", ["被　告　王虛構　臺北市虛構路1號", "被 移 送 人　王虛構　另案在押"]
)
def test_a_name_ends_at_a_space_whatever_follows(line):
    text = HEADING.replace("即　被　告　王虛構（原名王假名）", line)
    assert mask_names("王虛構", find_names(text)) == "王○○"


def judgment(parties, reasons=""):
    return (
        f"臺灣虛構地方法院民事判決\n112年度訴字第1號\n{parties}\n"
        f"上列當事人間請求給付事件，本院判決如下：\n主　文\n原告之訴駁回。\n理　由\n{reasons}\n"
    )


@pytest.mark.parametrize(
    ("parties", "wording", "masked"),
    [
        (
            "被　告　虛霖有限公司\n兼　法　定\n代　理　人　何虛薇",
            "何虛薇兼法定代理",
            "何○○兼法定代理",
        ),
        ("原　告　虛順包衛生工程行即賴虛令", "虛順包衛生工程行即賴虛令", "虛○○衛生工程行即賴○○"),
        (
            "被　告　甲乙汽車客運股份有限公司",
            "甲乙客運公司、甲乙公司與甲乙客運",
            "甲○客運公司、甲○公司與甲○客運",
        ),
        ("被　告　正直股份有限\n　　　　公司", "正直公司為人正直", "正○公司為人正直"),
        ("被　告　TARO KAKU（架空太郎，日本籍）", "架空太郎即KAKU，日本籍", "架○○○即○○○○，日本籍"),
        ("被　告　NGUYEN VAN AO（中文名：阮文虛）", "阮文虛", "阮○○"),
        ("被　告　阮文虛 NGUYEN VAN AO", "阮文虛即Nguyen", "阮○○即○○○○○○"),
        ("被　告　歐陽虛構\n訴訟代理人　謝虛蓉", "歐陽虛構、謝虛蓉", "歐陽○○、謝○○"),
        ("被　告　常虛\ue3f1", "常虛\ue3f1即常虛〔缺字〕", "常○○即常○○"),
        ("被　告　臺北市政府工務局", "臺北市政府工務局", "臺北市政府工務局"),
    ],
)
def test_names_in_the_heading(parties, wording, masked):
    assert mask_names(wording, find_names(judgment(parties))) == masked


@pytest.mark.parametrize(
    ("reasons", "masked"),
    [
        ("告訴人林再嵐到場", "告訴人林○○到場"),
        ("證人陳霖嵐、黃翎芸於警詢證稱", "證人陳○○、黃○○於警詢證稱"),
        (
            "被害人楊嵐於夜間遇共犯洪陳翎霞，洪陳翎霞即離去",
            "被害人楊○於夜間遇共犯洪○○○，洪○○○即離去",
        ),
        ("款項由蘇霖嵐收受，再經蘇霖\r\n  嵐轉交", "款項由蘇○○收受，再經蘇○\r\n  ○轉交"),
        ("本院函詢霖嵐營造有限公司，霖嵐公司函覆", "本院函詢霖○營造有限公司，霖○公司函覆"),
        (
            "向霖嵐電機股份有限公司（下稱霖電）訂貨，霖電未交",
            "向霖○電機股份有限公司（下稱霖○）訂貨，霖○未交",
        ),
        ("於霖嵐企業社（下稱系爭撞球場）打工", "於霖○企業社（下稱系爭撞球場）打工"),
        ("證人John Fiction（約翰虛）到庭", "證人○○○○ ○○○○○○○（約○○）到庭"),
        ("住臺北市虛構區架空路12號，A123456789", "住臺北市○○區○○路○○號，○○○○○○○○○○"),
    ],
)
def test_names_in_the_reasons(reasons, masked):
    assert mask_names(reasons, find_names(judgment("原　告　甲○○", reasons))) == masked


def test_ordinary_words_officials_and_public_bodies_are_no_names():
    reasons = (
        "被告陳述其主張，證人許可後，原告高度懷疑保險公司與該公司之程序。被告騎乘機車行經路口，"
        "向台灣電力股份有限公司及金融監督管理委員會申請。依公司法，有限公司應置董事。法官林霖嵐"
    )
    assert find_names(judgment("原　告　甲○○", reasons)) == []


def test_a_reviewer_s_list_is_all_that_is_masked():
    names = [typed_name(" 阿虛 "), typed_name("虛霖商行"), typed_name("Ann"), typed_name("")]
    assert (
        mask_names("阿虛、王虛構、虛霖商行、Ann、Annex", names)
        == "阿○、王虛構、虛○商行、○○○、Annex"
    )


def test_a_full_text_names_counsel_and_prints_no_private_use_character():
    masked = mask_judgment(text := HEADING + "\uf6b0王虛構\ue443", find_names(text))
    assert "陳架空律師" in masked and masked.endswith("一、王○○〔缺字〕") and "王虛構" not in masked


@quickly
@given(jumbles, jumbles, st.sampled_from(["", " ", "\r\n　", "\ufe00"]))
def test_a_listed_name_is_masked_wherever_it_stands(before, after, gap):
    text = f"{before}林{gap}虛{gap}嵐{after}"
    (mention,) = find_mentions(text, [Name("林虛嵐")])
    assert (mention.start, mention.end) == (len(before), len(text) - len(after))
    assert mask_names(text, [Name("林虛嵐")]) == f"{before}林{gap}○{gap}○{after}"


def test_no_name_found_in_real_judgments_is_left_after_masking():
    for path in sorted(real_data("judgments/opendata").glob("*簡*.json")):
        text = json.loads(path.read_text(encoding="utf-8-sig"))["JFULL"]
        names = find_names(text)
        masked = "".join(mask_names(text, names).split())
        assert names and not [name for name in names if name.text in masked]
