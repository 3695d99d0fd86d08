"""Reading citations. What the articles are said to hold is fictional."""

import pytest

from models_app.gist.law.citations import cited_statutes

TEXT = (
    "仍應受刑事訴訟法第一五九條之5、第１５５條第二項之拘束。"
    "違反組織犯罪防制條例第3條，同條例第八條亦同。"
    "查虛構管理法第2條與虛構管理法第4條，以及契約第9條。"
)


def test_each_statute_gets_its_law_s_own_name_and_plain_numbers():
    assert list(map(str, cited_statutes(TEXT))) == [
        *("刑事訴訟法第159條之5", "刑事訴訟法第155條第2項"),
        *("組織犯罪防制條例第3條", "組織犯罪防制條例第8條"),
        *("虛構管理法第2條", "虛構管理法第4條", "第9條"),
    ]


def test_a_passage_knows_the_law_that_was_named_before_it():
    start = TEXT.index("同條例")
    assert list(map(str, cited_statutes(TEXT, [(start, start + 8)]))) == ["組織犯罪防制條例第8條"]


@pytest.mark.parametrize(
    ("text", "statutes"),
    [
        ("民法第191條之2定有明文", "民法第191條之2"),
        ("民法第一百九十一條之一定有明文", "民法第191條之1"),
        ("（刑法第三十八條之一參照）", "刑法第38條之1"),
        ("民法第5條之一般規定，第6條之10日期間", "民法第5條 第6條"),
        ("民法第217條第1、3項", "民法第217條第1項 民法第217條第3項"),
        ("民法第9條第1項前段、第3項，同條第4項", "民法第9條第1項 民法第9條第3項 民法第9條第4項"),
        ("刑法第38條之1至之2、第40條", "刑法第38條之1 刑法第38條之2 刑法第40條"),
        ("民法第7至9條", "民法第7條 民法第8條 民法第9條"),
        ("民法第1條（刑法第2條參照），同法第3條", "民法第1條 刑法第2條 民法第3條"),
        ("民法第1條。公司法另有規定，該法第3條", "民法第1條 公司法第3條"),
        ("土地法第1條、同法施行法第2條", "土地法第1條 土地法施行法第2條"),
        ("智慧財產及商業法院組織法第3條", "智慧財產及商業法院組織法第3條"),
        ("參酌美國專利法第271條", "美國專利法第271條"),
        ("依簡易人壽保險法第7條", "簡易人壽保險法第7條"),
        ("依虛構渡船條例（下稱本條例）之規定，本條例第2條", "虛構渡船條例第2條"),
        ("民法第1條規定：「違反第2條者無效。」", "民法第1條 民法第2條"),
        ("刑法於同日增訂第9條之1", "刑法第9條之1"),
        ("民法第1條。被告已不能援此方法第2條，同法第3條", "民法第1條 第2條 第3條"),
        ("民法第4條。依系爭契約第4條", "民法第4條 第4條"),
        ("同法第3條", "第3條"),
    ],
)
def test_citations_are_read_as_a_lawyer_would(text, statutes):
    assert " ".join(map(str, cited_statutes(text))) == statutes


def test_search_can_have_a_law_s_short_name_too():
    text = "依虛構渡船管理條例（下稱渡船條例）之規定，渡船條例第2條"
    laws = [one.law for one in cited_statutes(text, short_names=True)]
    assert laws == ["虛構渡船管理條例", "渡船條例"]
