from annotate.tasks.causal.formats.pairs import read_labelled_pairs, read_pairs
from models_app.causal.pairs import Pair
from tests.formats.samples import json_lines, read


def test_a_table_with_japanese_headings(tmp_path):
    content = "原因,結果\n雨が降った,表が濡れた\n".encode("cp932")
    (record,), _ = read(read_pairs, tmp_path, content)
    assert (record.key, record.pair) == ("in.txt:2", Pair("雨が降った", "", "表が濡れた"))


def test_a_numeric_id_stays_a_number(tmp_path):
    rows = ({"id": key, "cause": "雨が\n降った", "effect": "休んだ"} for key in (0, "007"))
    records, _ = read(read_pairs, tmp_path, json_lines(*rows))
    assert [record.key for record in records] == [0, "007"]
    assert records[0].pair.cause == "雨が降った"


def test_verdicts_in_any_spelling_and_nothing_else(tmp_path):
    verdicts = [True, "FALSE", 1, 0.0, "Yes", "not causal", "maybe", None]
    rows = ({"cause": "雨が降った", "effect": "休んだ", "causal": value} for value in verdicts)
    records, problems = read(read_labelled_pairs, tmp_path, json_lines(*rows))
    assert [record.causal for record in records] == [True, False] * 3
    assert problems == [
        'in.txt:7: the label "maybe" is unknown. '
        "Write causal, not_causal or bad_split; yes and no will do.",
        'in.txt:8: "causal" must be true or false.',
    ]


def test_pairs_in_another_language_are_refused(tmp_path):
    content = "cause,effect\nIt rained,We stayed in\n"
    assert read(read_pairs, tmp_path, content) == ([], ["in.txt: the text is not Japanese."])
