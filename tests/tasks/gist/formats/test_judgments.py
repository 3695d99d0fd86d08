import gzip
import json
from datetime import date, datetime

import pytest

from annotate.tasks.gist.formats.judgments import read_judgments, read_judgments_with_gists
from models_app.gist.law.cases import read_case
from models_app.problems import Problem
from tests.formats.samples import HOLDING, JUDGMENT, delimited, json_lines, read, workbook
from tests.support.real_data import real_data

OPEN_DATA = {
    "JID": "TPSM,110,台上,9999,20210304,1",
    "JYEAR": "110",
    "JCASE": "台上",
    "JNO": "9999",
    "JDATE": "20210304",
    "JTITLE": "竊盜",
    "JFULL": JUDGMENT,
    "JPDF": "",
}


def only(folder, content, name="in.txt"):
    (record,), problems = read(read_judgments, folder, content, name)
    assert problems == []
    return record


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp950"])
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_every_encoding_gives_the_same_text(tmp_path, encoding, pack):
    assert "許功蓋" in JUDGMENT and "裏" in JUDGMENT
    assert only(tmp_path, pack(JUDGMENT.encode(encoding))).text == JUDGMENT


def test_rare_characters_and_mixed_line_ends_are_kept(tmp_path):
    text = JUDGMENT + "\uf6b0\uf900𠮷葛\U000e0100１\n┌─┐\r"
    assert only(tmp_path, text).text == only(tmp_path, json_lines({"text": text})).text == text


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("content", [OPEN_DATA, [OPEN_DATA]])
def test_open_data_gives_its_particulars(tmp_path, content, indent):
    record = only(tmp_path, json.dumps(content, indent=indent))
    assert (record.id, record.text, record.gist) == (OPEN_DATA["JID"], JUDGMENT, "")
    case = read_case(record.text, record.given)
    assert (case.date, case.title) == (date(2021, 3, 4), "竊盜")


def test_the_api_keeps_its_text_one_level_down(tmp_path):
    reply = {"JID": "x", "JFULLX": {"JFULLTYPE": "text", "JFULLCONTENT": JUDGMENT}}
    assert only(tmp_path, json.dumps(reply)).text == JUDGMENT


def test_a_corrected_text_comes_with_the_same_id(tmp_path):
    corrected = OPEN_DATA | {"JFULL": JUDGMENT + "更正。"}
    (first, second), _ = read(read_judgments, tmp_path, json_lines(OPEN_DATA, corrected))
    assert first.id == second.id and first.text != second.text


@pytest.mark.parametrize(
    "save",
    [
        delimited,
        lambda rows: delimited(rows, "\t").encode("utf-16"),
        lambda rows: delimited(rows).encode("cp950"),
        lambda rows: workbook(
            判決=[[str(cell).replace("\r", "_x000D_") for cell in row] for row in rows]
        ),
    ],
)
def test_a_table_with_chinese_headings(tmp_path, save):
    record = only(tmp_path, save([["編號", "全文", "要旨"], [7, JUDGMENT, HOLDING]]))
    assert (record.id, record.text, record.gist) == ("7", JUDGMENT, HOLDING)


@pytest.mark.parametrize("line", ["全文", "前段，本文，但書"])
def test_plain_text_is_not_taken_for_a_table(tmp_path, line):
    assert only(tmp_path, f"{line}\n{JUDGMENT}").text == f"{line}\n{JUDGMENT}"


@pytest.mark.parametrize(
    "written",
    [
        *("1100304", "20210304", "110/3/4", "民國 110 年 03 月 04 日", "2021-03-04T00:00:00"),
        *("04/03/2021", "3/4/2021", "4.3.2021", "3/4/21", "4 Mar 2021", "March 4, 2021"),
        *(44259, datetime(2021, 3, 4), "不詳"),  # noqa: DTZ001
    ],
)
def test_a_date_however_it_is_spelt(tmp_path, written):
    record = only(tmp_path, workbook(a=[["date", "text"], [written, JUDGMENT]]))
    assert read_case(record.text, record.given).date == date(2021, 3, 4)


@pytest.mark.parametrize("written", ["01/02/2021", "2021-02-30"])
def test_a_date_that_the_text_cannot_settle_is_not_guessed(tmp_path, written):
    records, (problem,) = read(
        read_judgments, tmp_path, json_lines({"date": written, "text": HOLDING})
    )
    assert not records and f'in.txt:1: "{written}" is not clearly one day' in problem


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("<html><body>本篇全文過大，無法顯示。</body></html>", "The page says: 本篇全文過大"),
        (b"%PDF-1.4\n\xe2\xe3\xcf\xd3", "the PDF is damaged"),
        ('{"error": "查無資料，本裁判可能未公開或已從系統移除"}', "is an error report"),
        ('{"JFULLX": {"JFULLCONTENT": "", "JFULLPDF": "a.pdf"}}', "only a link to a PDF"),
        ('{"JID": "x", "JFULL": " "}', '"text" is empty'),
        ('{"text": 5}', '"text" must be a string'),
        ("The appeal is dismissed.", "not Chinese"),
        ("本件上告を棄却する。これは架空のものである。", "not Chinese"),
        (workbook(a=[["text"], ["判" * 32_767]]), "Excel has probably cut its text short"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "bytes",
)
def test_what_is_no_judgment_is_refused_with_the_reason(tmp_path, content, cause):
    records, (problem,) = read(read_judgments, tmp_path, content)
    assert not records and problem.startswith("in.txt") and cause in problem


def test_a_table_of_other_things_is_not_one_long_judgment(tmp_path):
    records, (problem,) = read(read_judgments, tmp_path, f"號,備考\n1,{HOLDING}\n", "in.CSV")
    assert not records and 'no column headed "text"' in problem


def test_a_gist_can_be_required(tmp_path):
    content = json_lines({"text": JUDGMENT, "gist": " "}, {"text": JUDGMENT, "gist": HOLDING})
    (record,), (problem,) = read(read_judgments_with_gists, tmp_path, content)
    assert record.gist == HOLDING and "in.txt:1: the judgment has no official gist" in problem


@pytest.mark.parametrize("folder", ["gist", "judgments/opendata", "judgments/plain_text"])
@pytest.mark.slow
def test_real_judgments_are_all_read(folder):
    outcomes = [
        outcome
        for path in real_data(folder).iterdir()
        # This one lists statutes, and holds no judgment.
        if path.name != "statutes.jsonl"
        for outcome in read_judgments(path, path.name)
    ]
    assert outcomes
    assert [outcome for outcome in outcomes if isinstance(outcome, Problem)] == []
