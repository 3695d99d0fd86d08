"""The case and the witness are fictional."""

import pytest

from tests.formats.samples import json_lines, saved

TEXT = "㈡按刑法第38條之1所稱「犯罪所得」，包括證人陳霖嵐所交之物（見本院卷第9頁），"
ROW = {"id": 7, "text": TEXT, "spans": [[0, len(TEXT)]]}
WORDING = "刑法第38條之1所稱「犯罪所得」，包括證人陳○○所交之物。"


def test_highlights_become_a_gist_to_publish(riyu, tmp_path):
    done = riyu("gist_wording", saved(tmp_path, json_lines(ROW), "in.jsonl"))
    assert done.status == 0
    assert done.rows == [
        {
            "id": 7,
            "wording": WORDING,
            "names": ["陳霖嵐"],
            "statutes": ["刑法第38條之1"],
            "unsure_statutes": [],
            "keywords": ["犯罪所得"],
            "headline": "「犯罪所得」之意義（刑法第38條之1）",
        }
    ]


def test_a_table_holds_spans_as_json(riyu, tmp_path):
    table = saved(tmp_path, f'id,text,spans\n7,{TEXT},"{ROW["spans"]}"\n', "in.csv")
    assert riyu("gist_wording", table).rows[0]["wording"] == WORDING


@pytest.mark.parametrize("spans", [None, "x", [0, 5], [[5, 0]], [[0, 999]], [[0, 1.5]], [[-1, 2]]])
def test_bad_spans_cost_only_their_row(riyu, tmp_path, spans):
    saved(tmp_path, json_lines(ROW | {"spans": spans}, ROW), "in.jsonl")
    done = riyu("gist_wording", "in.jsonl")
    assert (done.status, len(done.rows)) == (1, 1) and 'in.jsonl:1: "spans" must be' in done.err
