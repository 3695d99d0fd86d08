import pytest

from models_app.gist.law.parties import mask_names, party_names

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


def test_parties_are_masked_and_those_who_act_in_public_are_not():
    assert party_names(HEADING) == ["王虛構", "王假名", "林空", "臺虛開發", "Jane Fiction"]
    wording = "王假名、林空、台虛公司、臺虛開發股份有限公司與JaneFiction，由陳架空律師代理。"
    assert mask_names(wording, party_names(HEADING)) == (
        "王○○、林○、臺○公司、臺○○○股份有限公司與○○○，由陳架空律師代理。"
    )


@pytest.mark.parametrize("gap", ["", " "])
def test_a_heading_that_has_lost_its_line_breaks(gap):
    text = gap.join(["最高法院刑事判決", "上訴人", "王虛構", "林架空", "選任辯護人", "陳假名律師"])
    text += "上列上訴人因竊盜案件，不服臺灣高等法院之判決，提起上訴，"
    text += "本院判決如下：主文上訴駁回。理由一、本件上訴。"
    assert mask_names("王虛構與林架空、陳假名", party_names(text)) == "王○○與林○○、陳假名"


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
    assert mask_names("王虛構住居所不詳", party_names(text)) == "王○○住居所不詳"


@pytest.mark.parametrize(
    "line", ["被　告　王虛構　臺北市虛構路1號", "被 移 送 人　王虛構　另案在押"]
)
def test_a_name_ends_at_a_space_whatever_follows(line):
    text = HEADING.replace("即　被　告　王虛構（原名王假名）", line)
    assert mask_names("王虛構", party_names(text)) == "王○○"
