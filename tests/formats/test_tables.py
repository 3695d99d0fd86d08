import gzip

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from annotate.formats import limits
from annotate.formats.reading import read_records
from annotate.formats.sources import EITHER
from annotate.formats.tables import named_rows
from annotate.management.label_files import LabelReader
from models_app.progress import silent
from tests.formats.samples import delimited, json_lines, read, workbook

HEADER = ["item", "annotator", "label"]
ROWS = [[1, "安", "yes"], [1, "bo", "no"]]
CLEAN = delimited([HEADER, *ROWS])
SAVED = {
    "semicolons": delimited([HEADER, *ROWS], ";"),
    "unicode text": delimited([HEADER, *ROWS], "\t").encode("utf-16"),
    "cp950": CLEAN.encode("cp950"),
    "gzip": gzip.compress(CLEAN.encode("utf-8-sig")),
    "old line ends": CLEAN.replace("\r\n", "\r"),
    "title": "sep=,\nRound 2; by item, all people\n\n" + CLEAN,
    "empty rows": CLEAN.replace("\r\n", "\n\n,,\n  \n"),
    "joined files": CLEAN.replace("\r\n1,bo", "\r\n\ufeffitem,annotator,label\r\n1,bo"),
    "typed": ' Item , "Annotator", LABEL\n１, "安", Yes.\n1.0, Bo, NO \n# done\n',
    "other columns": "note,label,rater,,item_id\nx,yes,安,,1\n,no,bo,,1E+00,,\n",
    "chinese": "項目，標註者，標籤\n1，安，yes\n1，bo，no\n",
    "markdown": "```\n|item|annotator|label|\n|---|:-:|---|\n|1|安|yes|\n|1|bo|no|\n```\n",
    "json lines": json_lines(*(dict(zip(HEADER, row, strict=True)) for row in ROWS)),
    "workbook": workbook(notes=[["Round 2"]], labels=[["Title"], [], HEADER, [], *ROWS]),
    "a sheet each": workbook(a=[HEADER, ROWS[0]], b=[HEADER[::-1], [*ROWS[1][::-1], "note"]]),
}


def labels(folder, content):
    records, problems = read(LabelReader().read, folder, content)
    return [(record.item, record.annotator, record.label) for record in records], problems


@pytest.mark.parametrize("way", SAVED)
def test_a_table_however_it_was_saved(tmp_path, way):
    assert labels(tmp_path, SAVED[way]) == ([("1", "安", "yes"), ("1", "bo", "no")], [])


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("2,安,yes, mostly", "more cells than the header"),
        ("2,安", 'no "label" field'),
        ('2,安,"yes\n3,安,no', "quotation mark is not closed"),
        (",安,yes", '"item" is empty'),
        ("NaN,安,yes", "names no item"),
        ("2,安,#REF!", "spreadsheet error #REF!"),
    ],
)
def test_a_bad_row_is_named_and_the_rest_kept(tmp_path, row, cause):
    good, (problem,) = labels(tmp_path, CLEAN + row)
    assert len(good) == 2 and problem.startswith("in.txt:4: ") and cause in problem


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("item;label\n1;yes\n", 'in.txt has no column headed "annotator".'),
        (workbook(a=[["item", "Ann", "Bo"]]), 'in.txt has no column headed "annotator", "label".'),
        ("item,annotator,label,Label\n", 'in.txt:1: two columns could be "label".'),
        ("item,annotator,label\n", "in.txt holds no rows."),
        (workbook(a=[HEADER, *ROWS])[:-300], "in.txt is damaged"),
    ],
    ids=range(5),
)
def test_a_table_that_cannot_be_read_says_why(tmp_path, content, message):
    good, (problem,) = labels(tmp_path, content)
    assert not good and problem.startswith(message)


def test_a_proper_name_outranks_another(tmp_path):
    assert labels(tmp_path, "item,rater,annotator,label\n1,x,y,z\n") == ([("1", "y", "z")], [])


def test_a_workbook_names_its_sheet_and_row(tmp_path):
    content = workbook(Round=[HEADER, [], [1, None, "yes"], [1, "bo"]])
    assert labels(tmp_path, content) == (
        [("1", "bo", "")],
        ['in.txt[Round]:3: "annotator" is empty.'],
    )


def test_a_workbook_is_measured_before_it_is_unpacked(tmp_path, monkeypatch):
    content = workbook(a=[HEADER, *ROWS])
    monkeypatch.setattr(limits, "MAX_WORKBOOK_BYTES", len(content) + 1)
    good, (problem,) = labels(tmp_path, content)
    assert not good and "unpacks to more than" in problem


@settings(
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(st.lists(st.text(',;|\t"\r\n 理a'), min_size=1, max_size=4), st.sampled_from(",;\t|"))
def test_any_cell_comes_back_as_it_was_written(tmp_path, texts, separator):
    def reader(path, name):
        return read_records(
            path, name, silent, EITHER, lambda source: named_rows(source, ["id", "text"]), vars
        )

    rows, problems = read(
        reader, tmp_path, delimited([["id", "text"], *enumerate(texts)], separator)
    )
    assert ([row["fields"]["text"] for row in rows], problems) == (texts, [])
