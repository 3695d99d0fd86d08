"""The numbers are of no real case, and the holdings are fictional."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from models_app.gist.law.cases import read_case
from models_app.gist.precedent.case_names import case_name
from models_app.gist.precedent.citations import quoting_sentences, read_citations
from models_app.gist.text.parse import parse
from tests.models_app.gist.fictional import CAPTION, judgment, jumbles, quickly, read

FIRST, SECOND = "最高法院87年度台上字第9284號", "最高法院87年度台上字第9285號"
HOLDING = "燈塔之看守，不以受有報酬為必要"
CITED = "最高法院87年度台上字第9284號判決"
HIGH = ["臺灣高等法院臺南分院民事判決", "110年度上字第9999號"]


@pytest.mark.parametrize(
    ("written", "cases"),
    [
        ("最高法院八十七年度台上字第九二八四號判決", [FIRST]),
        ("最高法院８７年臺上字第９２８４號判例", [FIRST]),
        ("最高法院八十七\uf98e\ufa01台上字第九二八四號", [FIRST]),
        ("最高法院著有八七台上九二八四號判例", [FIRST]),
        ("87台上9284", [FIRST]),
        ("87,台上,9284", [FIRST]),
        ("87台上9284、87台上9285", [FIRST, SECOND]),
        ("本院87年度台上字第9284號、第9285號判決", [FIRST, SECOND]),
        ("最高法院87年度台上字第9284、9285號判決", [FIRST, SECOND]),
        ("最高法院87年台上字第9284號判例及同年台上字第9285號判決", [FIRST, SECOND]),
        ("最高法院87年台上字第9284號、四十年上字第九○號", [FIRST, "最高法院40年度上字第90號"]),
        ("最高法院一○九年度台上大字第九號裁定", ["最高法院109年度台上大字第9號"]),
        ("二十年上字第九九九九號判例", ["最高法院20年度上字第9999號"]),
        ("本院109年度重上更㈠字第9號判決", ["臺灣高等法院臺南分院109年度重上更(一)字第9號"]),
        (
            "台北地院99年度訴字第9號判決，另見同院98年度訴字第8號判決",
            ["臺灣臺北地方法院99年度訴字第9號", "臺灣臺北地方法院98年度訴字第8號"],
        ),
        ("改制前行政法院六十二年判字第九九九號判例", ["最高行政法院62年度判字第999號"]),
        ("高雄高等行政法院99年度訴字第9號判決", ["高雄高等行政法院99年度訴字第9號"]),
        ("司法院大法官會議釋字第九九八、九九九號解釋", ["司法院釋字第998號", "司法院釋字第999號"]),
        ("司法院六十七年釋字第九九九號解釋", ["司法院釋字第999號"]),
        ("司法院院字第九九九九號解釋", ["司法院院字第9999號"]),
        ("111年憲判字第99號判決", ["憲法法庭111年憲判字第99號"]),
        ("臺灣臺北地方法院檢察署99年度偵字第9號起訴書", []),
        ("財政部八十五年台財稅字第九九九號函", []),
        ("原審99年度訴字第9號卷", []),
        ("民法第184條、第185條，第三上訴理由", []),
    ],
)
def test_cases_are_named_alike_however_they_are_written(written, cases):
    text = judgment([f"按{HOLDING}（{written}參照）。"], caption=HIGH, newline="\r\n")
    assert [citation.case for citation in read_citations(text)] == cases


def test_spans_cross_line_wraps_and_the_case_type_is_kept():
    text = judgment([f"按{HOLDING}（{FIRST}、第9285號民事判決參照）。"])
    found = read_citations(text)
    assert read(text, [citation.span for citation in found]) == [FIRST, "第9285號"]
    assert [citation.case_type for citation in found] == ["civil", "civil"]


@pytest.mark.parametrize(
    ("paragraph", "passage", "quoting"),
    [
        (f"按{HOLDING}（{CITED}參照）。本件上訴人為看守。", f"按{HOLDING}", [True, False]),
        (f"按{HOLDING}，{CITED}可資參照。", f"按{HOLDING}，", [True]),
        (f"按{HOLDING}。此有{CITED}可資參照。", f"按{HOLDING}。", [True, True]),
        (f"按{HOLDING}；渡船亦同此理（參照{CITED}）。", f"按{HOLDING}；渡船亦同此理", None),
        (f"{CITED}意旨略謂：「{HOLDING}。」", f"「{HOLDING}。」", [True]),
        (
            f"按燈塔應置看守，燈塔法第3條定有明文。又{HOLDING}（{CITED}參照）。",
            f"又{HOLDING}",
            [False, True],
        ),
        (f"本件上訴人前經{CITED}駁回上訴確定，有該判決可稽。", None, [False]),
        (f"依{CITED}意旨，上訴人自應負責。", None, [False]),
    ],
)
def test_a_citation_supports_the_passage_that_it_stands_by(paragraph, passage, quoting):
    [citation] = read_citations(paragraph)
    assert (citation.passage and paragraph[slice(*citation.passage)]) == passage
    if quoting:
        assert quoting_sentences(paragraph, parse(paragraph).sentences, [citation]) == quoting


@pytest.mark.parametrize(
    ("caption", "written"),
    [
        (CAPTION, "110台上9999"),
        (HIGH, "台灣高等法院台南分院一百十年度上字第九九九九號"),
        (["行　政　法　院　判　決", "八十七年度判字第九九九九號"], "最高行政法院87年判字第9999號"),
        (["臺灣板橋地方法院民事判決", "90年度訴字第9號"], "新北地院90年度訴字第9號"),
    ],
)
def test_a_judgment_has_the_name_by_which_others_cite_it(caption, written):
    [citation] = read_citations(f"按{HOLDING}（{written}判決參照）。")
    own = judgment([f"本件（{written}）上訴逾期。"], caption=caption)
    assert case_name(read_case(own)) == citation.case
    assert read_citations(own) == []


@quickly
@given(st.lists(jumbles | st.sampled_from([CITED, "釋字第9號", "、第8號", "參照", "：「"])))
def test_every_span_lies_in_the_text(pieces):
    text = "".join(pieces)
    for citation in read_citations(text):
        for start, end in filter(None, (citation.span, citation.passage)):
            assert 0 <= start < end <= len(text)
