import csv
import io
from decimal import Decimal

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from annotate.formats.spreadsheet import csv_lines


def opened(rows):
    saved = "".join(csv_lines(rows)).encode()
    return list(csv.reader(io.StringIO(saved.decode("utf-8-sig"), newline="")))


def test_the_file_starts_with_one_byte_order_mark():
    assert list(csv_lines([["要旨"], ["理由"]])) == ["\ufeff要旨\r\n", "理由\r\n"]


def test_commas_quotes_and_line_breaks_stay_in_their_cells():
    rows = [["𠮷田, 様", '他說"好"', "上\n下", "甲;乙"]]
    assert opened(rows) == rows


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t1", "\r=1", "＝1+1"])
def test_text_never_runs_as_a_formula(text):
    assert opened([[text]]) == [["'" + text]]


def test_a_semicolon_does_not_start_a_cell():
    assert list(csv_lines([["a;=1", -2]])) == ['\ufeff"a;=1",-2\r\n']


def test_numbers_stay_numbers_and_what_is_missing_is_empty():
    row = [-0.053, -3, np.float64(-0.5), np.int64(-7), Decimal("-1.5"), None, float("nan"), 0]
    assert opened([row]) == [["-0.053", "-3", "-0.5", "-7", "-1.5", "", "", "0"]]


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(st.lists(st.text("=+-@\",;\n\r 'a理"), min_size=1, max_size=3), max_size=3))
def test_any_text_comes_back_with_at_most_an_apostrophe_added(rows):
    for written, read in zip(rows, opened(rows), strict=True):
        for text, cell in zip(written, read, strict=True):
            assert cell in (text, "'" + text)
            assert not cell.lstrip().startswith(tuple("=+-@"))
