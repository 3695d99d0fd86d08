"""Headers, lists and compilations. The cases and people are fictional."""

from datetime import date

import pytest

from annotate.tasks.gist.formats.judgments import read_judgments
from models_app.gist.law.cases import read_case
from models_app.gist.law.names.finding import find_names
from models_app.gist.text.parse import parse
from tests.formats.samples import json_lines, read
from tests.tasks.gist.formats.fictional import RULES, header, judgment, with_line_numbers, wrapped

SAVED = {
    "windows": lambda text: text.replace("\n", "\r\n").encode("cp950"),
    "spaced": lambda text: text.replace("\n", " \n\n").encode("utf-8-sig"),
}
HEADERS = {
    "inline": "裁判字號：{0}\n案由摘要：{1}\n裁判日期：{2}\n相關法條：{3}\n要　　旨：{4}",
    "below": "裁判字號：\n{0}\n案由摘要：\n{1}\n裁判日期：\n{2}\n相關法條：\n{3}\n要　　旨：\n{4}",
    "no colons": "裁判字號\n{0}\n案由摘要\n{1}\n裁判日期\n{2}\n裁判要旨\n{4}相關法條\n{3}\n",
    "columns": "裁判字號：\n案由摘要：\n裁判日期：\n相關法條：\n要旨：\n{0}\n{1}\n{2}\n{3}\n{4}",
    "gist first": "裁判字號：\n裁判日期：\n案由：\n要旨：\n相關法條：\n{0}\n{2}\n{1}\n{4}{3}\n",
    "brackets": "【裁判字號】{0}\n【裁判日期】{2}\n【案由摘要】{1}\n【要旨】\n{4}【裁判全文】\n",
    "tabs": "裁判字號\t{0}\n案由摘要\t{1}\n裁判日期\t{2}\n要旨\t{4}相關法條\t{3}\n",
    "spaces": "裁判字號 {0}\n案由摘要 {1}\n裁判日期 {2}\n相關法條 {3}\n要　　旨　{4}",
    "gist above": "要旨：{4}裁判字號：{0}\n裁判日期：{2}\n案由：{1}\n",
    "date first": "裁判日期: {2}\n裁判字號: {0}\n裁判案由: {1}\n裁判要旨: {4}參考法條: {3}。\n",
}
STATUTES = "虛構法 第 1 條\n虛構法施行法 第 2 條"


@pytest.fixture(params=SAVED)
def outcomes(request, tmp_path):
    return lambda text: read(read_judgments, tmp_path, SAVED[request.param](text))


def bare(text):
    return "".join(text.split())


def headed(layout, number):
    case = f"最高法院 110 年度台上字第 {number} 號 刑事判決"
    return HEADERS[layout].format(
        case, "廢弛職務", f"民國 110 年 04 月 0{number} 日", STATUTES, wrapped(RULES[number])
    )


def compiled(headings, texts):
    gists = (
        f"{heading}\n{wrapped(RULES[number])}參考法條：虛構法第 1 條。\n"
        for number, heading in enumerate(headings, 1)
    )
    return "".join(["虛構之裁判要旨暨裁判全文\n", *gists, *texts])


@pytest.mark.parametrize("numbers", [[1], [1, 2, 3]])
@pytest.mark.parametrize("layout", HEADERS)
def test_a_header_gives_the_official_gist_the_title_and_the_date(outcomes, layout, numbers):
    texts = [headed(layout, number) + judgment(number) for number in numbers]
    records, problems = outcomes("".join(texts))
    assert not problems and [bare(one.text) for one in records] == list(map(bare, texts))
    for number, record in zip(numbers, records, strict=True):
        text, case = record.text, read_case(record.text)
        assert bare(record.gist) == RULES[number]
        assert case.citation == f"最高法院110年度台上字第{number}號刑事判決"
        assert (case.title, case.date) == ("廢弛職務", date(2021, 4, number))
        assert parse(text).sentences[0][0] == text.index("上列")
        assert [name.text for name in find_names(text)] == ["虛構明"]


def test_a_row_s_own_gist_comes_before_its_header_s(tmp_path):
    text = headed("inline", 1) + judgment(1)
    records, _ = read(
        read_judgments, tmp_path, json_lines({"text": text}, {"text": text, "gist": "甲"})
    )
    assert [bare(one.gist) for one in records] == [RULES[1], "甲"]


@pytest.mark.parametrize("numbers", [[1], [1, 2]])
@pytest.mark.parametrize("layout", HEADERS)
def test_gists_with_no_full_text_are_no_judgments(outcomes, layout, numbers):
    entries = (f"編號：{n}\n裁判法院：最高法院\n{headed(layout, n)}" for n in numbers)
    records, problems = outcomes("".join(entries))
    assert not records
    for number, problem in zip(numbers, problems, strict=True):
        assert f"gist for 110年度台上字第{number}號, but not its full text" in problem


def test_a_compilation_of_gists_alone_is_no_judgment(outcomes):
    records, (problem,) = outcomes(compiled(["一、110 年度台上字第 1 號"], []))
    assert not records and "but not its full text" in problem


@pytest.mark.parametrize(
    "slip",
    [
        ("裁判日期：", "裁判日期"),
        ("裁判字號：", "裁判字號 "),
        ("字第 2", "字 2"),
        ("字第 2", "第 2"),
        ("字第 2", " 2"),
        ("二、110", "110"),
        (header(2), ""),
        ("1 號（裁判書全文）", "1 號（裁判書全文）\n　110 年度台上字第 9 號（裁判書全文）"),
        ("一、110", "一、109 年度台上字第 9 號\n110"),
        ("一、110", "一、109 年度台上字第 9 號、110"),
        ("第 1 號（", "第 9、1 號（"),
    ],
)
def test_slips_and_joined_cases_leave_each_gist_clean(outcomes, slip):
    headings = [
        f"{ordinal}、110 年度台上字第 {n} 號（裁判書全文）" for n, ordinal in enumerate("一二", 1)
    ]
    text = compiled(headings, [header(n) + judgment(n) for n in (1, 2)])
    records, problems = outcomes(text.replace(*slip))
    assert not problems and [bare(one.gist) for one in records] == [RULES[1], RULES[2]]
    assert [read_case(one.text).date.day for one in records] == [1, 2]
    assert all(bare(one.text).endswith("虛構公") for one in records)


def test_joined_cases_that_each_have_a_text_share_the_gist(outcomes):
    heading = "一、110 年度台上字第 1 號\n110 年度台上字第 2 號"
    records, problems = outcomes(compiled([heading], [header(n) + judgment(n) for n in (1, 2)]))
    assert not problems and [bare(one.gist) for one in records] == [RULES[1]] * 2


@pytest.mark.parametrize("withheld", [1, 2, 3])
@pytest.mark.parametrize(
    "notice",
    [
        "110年度台上字第{0}號判決 依法屬不得公開之案件\n",
        "110 年度台上字第 {0} 號\n機密案件，不予公開。\n",
        "{1}本件依法不得公開。\n",
    ],
)
def test_a_withheld_judgment_is_reported_and_is_in_no_text(outcomes, notice, withheld):
    headings = [f"{n}.110 年度台上字第 {n} 號" for n in RULES]
    texts = {n: header(n) + judgment(n) for n in RULES}
    printed = texts | {withheld: notice.format(withheld, header(withheld))}
    records, (problem,) = outcomes(compiled(headings, printed.values()))
    assert f"110年度台上字第{withheld}號: the court has withheld" in problem
    assert [(bare(one.text), bare(one.gist)) for one in records] == [
        (bare(texts[n]), RULES[n]) for n in RULES if n != withheld
    ]


@pytest.mark.parametrize(
    "copy",
    [
        str,
        with_line_numbers,
        lambda text: with_line_numbers(text, "{:02d}\n{}\n"),
        lambda text: text.replace("　　　110", "\n110"),
        lambda text: text.replace("號\n", "號　Ａ\n"),
        lambda text: text[: text.index("中　華")],
        lambda text: text + "附錄法條：\n虛構法第1條\n看守應點燈。\n",
        lambda text: bare(text + "以下空白" * 9) + "\n",
    ],
)
def test_judgments_one_after_another_are_parted(outcomes, copy):
    texts = [copy(judgment(number)) for number in RULES]
    records, problems = outcomes("".join(texts))
    assert not problems and [bare(one.text) for one in records] == list(map(bare, texts))
    assert [read_case(one.text).number for one in records] == [
        f"110年度台上字第{number}號" for number in RULES
    ]


@pytest.mark.parametrize(
    "text",
    [
        f"{judgment(1)}附件：\n{judgment(2, '臺灣虛構地方法院')}",
        f"{judgment(1)}最高法院刑事裁定\n主　文\n前開判決之誤寫應予更正。\n",
        judgment(1).replace("二、", f"{headed('inline', 2)}二、"),
        judgment(1).replace("二、", "最高法院刑事判決　110年度台上字第1號\n二、"),
        judgment(1).replace("二、", "110年度台上字第2號卷依法不得公開。\n二、"),
        f"一、{RULES[1]}\n二、110年度台上字第2號判決\n{RULES[2]}\n",
    ],
    ids=["attached", "corrected", "quoted header", "running head", "sealed file", "excerpt"],
)
def test_one_judgment_stays_whole(outcomes, text):
    (record,), problems = outcomes(text)
    assert (bare(record.text), record.gist, problems) == (bare(text), "", [])


@pytest.mark.parametrize(
    ("title", "party", "signed", "citation"),
    [
        ("臺灣虛構地方法院宣示判決筆錄", "公訴人", "", "刑事判決"),
        ("宣　示　判　決　筆　錄", "原　告", "　臺灣虛構地方法院燈塔簡易庭\n", "民事判決"),
    ],
)
def test_a_record_of_judgment_has_its_court_and_number(outcomes, title, party, signed, citation):
    text = (
        f"{title}\n110年度簡字第5號\n{party}　虛構明\n上列當事人間虛構事件，宣示判決如下：\n"
        f"一、主　文：\n駁回。\n二、理由要領\n{RULES[3]}\n"
        f"中　華　民　國　110　年　3　月　1　日\n{signed}"
    )
    (record,), _ = outcomes(text)
    assert read_case(record.text).citation == f"臺灣虛構地方法院110年度簡字第5號{citation}"
    sections = [one.section for one in parse(record.text).paragraphs if one.sentences]
    assert sections == ["front", "holding", "reasons"]


@pytest.mark.parametrize(
    "opening", ["<title>題</title><section>", "<STYLE>p {}</STYLE>", '\n<link rel="x">', "<br/>"]
)
def test_a_page_may_start_with_any_tag(outcomes, opening):
    (record,), _ = outcomes(opening + judgment(1).replace("\n", "<br>"))
    assert bare(record.text) == bare(judgment(1))


@pytest.mark.parametrize("above", ["", "字號：虛構之字號\n案由：廢弛職務\n"])
def test_a_gist_alone_above_a_title_is_the_official_one(outcomes, above):
    texts = [f"{above}裁判要旨：{wrapped(RULES[number])}{judgment(number)}" for number in (1, 2)]
    records, problems = outcomes("".join(texts))
    assert not problems and [bare(one.text) for one in records] == list(map(bare, texts))
    assert [bare(one.gist) for one in records] == [RULES[1], RULES[2]]
    assert read_case(records[1].text).number == "110年度台上字第2號"


def test_a_gist_below_its_judgment_does_not_go_to_the_next(outcomes):
    texts = [f"{judgment(number)}裁判要旨：{wrapped(RULES[number])}" for number in (1, 2)]
    records, _ = outcomes("".join(texts))
    assert [bare(one.text) for one in records] == list(map(bare, texts))
    assert RULES[1] not in bare(records[1].gist)


def test_two_headers_of_one_case_head_one_judgment(outcomes):
    own = "裁判字號：110年度台上字第{}號\n裁判要旨：{}"
    texts = [own.format(n, wrapped(RULES[n])) + header(n) + judgment(n) for n in (1, 2)]
    records, problems = outcomes("".join(texts))
    assert not problems and [bare(one.text) for one in records] == list(map(bare, texts))
    assert [bare(one.gist) for one in records] == [RULES[1], RULES[2]]


@pytest.mark.parametrize(
    "heading",
    [
        "（{0}）最高法院110年度台上字第{0}號判決",
        "110 年度台上字第 {0} 號",
        "{0}. 110年度台上字第{0}號\n裁判要旨：",
    ],
)
def test_gists_under_other_headings_find_their_judgments(outcomes, heading):
    records, problems = outcomes(compiled(map(heading.format, (1, 2)), [judgment(2), judgment(1)]))
    assert not problems and [bare(one.gist) for one in records] == [RULES[2], RULES[1]]


def test_a_note_under_a_case_number_is_no_gist(outcomes):
    text = f"110年度台上字第1號\n請於週五前閱畢。\n{judgment(1)}"
    [record], _ = outcomes(text)
    assert not record.gist and bare(record.text) == bare(text)


def rtf(*blocks):
    """A list of cells is a table's row."""

    def escaped(text):
        return "".join("\\par " if one == "\n" else f"\\u{ord(one)}?" for one in text)

    def row(cells):
        edges = "".join(f"\\cellx{1000 * (at + 1)}" for at in range(len(cells)))
        filled = "".join(f"\\pard\\intbl {escaped(cell)}\\cell " for cell in cells)
        return f"\\trowd{edges}{filled}\\row\\pard "

    body = "".join(row(one) if isinstance(one, list) else escaped(one) for one in blocks)
    return f"{{\\rtf1\\ansi {body}}}".encode()


@pytest.mark.parametrize("colon", ["", "："])
def test_a_header_may_be_a_table_and_other_tables_stay(tmp_path, colon):
    blocks = []
    for number in (1, 2):
        case = f"最高法院110年度台上字第{number}號刑事判決"
        blocks += [[f"裁判字號{colon}", case, f"案由摘要{colon}", "廢弛職務"]]
        blocks += [[f"要旨{colon}", RULES[number]], judgment(number)]
    blocks += ["附表：\n", ["裁判字號", "109年度上易字第9號"], ["裁判日期", "109年1月2日"]]
    records, problems = read(read_judgments, tmp_path, rtf(*blocks))
    assert not problems and [one.gist for one in records] == [RULES[1], RULES[2]]
    assert [read_case(one.text).title for one in records] == ["廢弛職務"] * 2
    assert RULES[2] not in bare(records[0].text)
    assert "│裁判字號│109年度上易字第9號│" in records[1].text


@pytest.mark.parametrize("number", ["111年憲判字第99號", "111年審裁字第9號", "111年度憲民字第9號"])
def test_the_constitutional_court_is_cited_as_it_writes(number):
    case = read_case(f"憲法法庭判決\n{number}\n主文\n虛構規定合憲。\n")
    assert case.citation == f"憲法法庭{number}判決"
