"""Who gave which label, and where the file does not say. Every text is fictional."""

import json

import pytest

from annotate.formats.column_replies import with_replies
from annotate.formats.doubts import survey_upload
from annotate.management.label_files import LabelReader
from annotate.tasks.causal.formats.upload_reader import CausalUploadReader
from annotate.tasks.gist.formats.upload_reader import GistUploadReader
from models_app.problems import Problem
from models_app.progress import silent
from tests.formats.documents import zipped
from tests.formats.samples import delimited, workbook
from tests.formats.tools import from_doccano, from_label_studio

RAIN, STUDY = ["雨が降った", "道が混んだ"], ["合格する", "毎日勉強する"]
SENTENCES = "雨が降ったので、道が混んだ。", "合格するために、毎日勉強する。"
RULE = "按所謂故意，係指行為人明知其事而仍為之者而言。"
JUDGMENT = (
    "主　文\n上訴駁回。\n理　由\n一、上訴意旨略稱其未曾前往虛構之地。\n"
    f"二、{RULE}\n三、本件應予駁回。\n"
)
YES, NO = "causal", "not_causal"


@pytest.fixture
def look(tmp_path):
    """The columns that are doubted, or with no doubt each row's answers."""

    def look(content, name="in.csv", gists=False, columns=(), **replies):
        if isinstance(content, list):
            is_table = isinstance(content[0], list)
            content = (delimited(content) if is_table else json.dumps(content)).encode()
            name = name if is_table or name != "in.csv" else "in.json"
        (path := tmp_path / "file").write_bytes(content)
        chosen = with_replies(dict(columns), **replies)
        reader = GistUploadReader() if gists else CausalUploadReader()
        if doubts := survey_upload(reader, [(path, name)], chosen, silent).doubts:
            return {one.column for one in doubts}
        look.rows = list(reader.read(path, name, silent, chosen))
        return [
            (one.mark.annotator, one.label) if one else str(row)
            for row in look.rows
            for one in ([None] if isinstance(row, Problem) else row.answers)
        ]

    return look


@pytest.mark.parametrize("person", ["担当者", "標註者", "作業者", "Rater"])
@pytest.mark.parametrize("label", ["判定", "ラベル"])
def test_the_usual_headers_are_read(look, person, label):
    table = [["原因", "結果", person, label], [*RAIN, "田中", "○"], [*RAIN, "佐藤", "×"]]
    assert look(table) == [("田中", YES), ("佐藤", NO)]


def test_a_name_heads_its_run_of_rows(look):
    rows = [[*RAIN, "田中", 1], [*STUDY, "", 0], [*RAIN, "佐藤", 1], [*STUDY, "", 1]]
    table = [["原因", "結果", "担当者", "判定"], *rows]
    wanted = [("田中", YES), ("田中", NO), ("佐藤", YES), ("佐藤", YES)]
    assert look(table) == look(workbook(a=table), "in.xlsx") == wanted


@pytest.mark.parametrize(
    "rows",
    [
        [[*RAIN, "a", 1], [*STUDY, "", 0]],
        [[*STUDY, "", 0], [*RAIN, "a", 1]],
        [[*RAIN, "a", 1], [*RAIN, "b", 0], [*RAIN, "", 1]],
        [[*RAIN, "a", 1], [*RAIN, "b", 0], [*STUDY, "a", 1], [*STUDY[::-1], "", 1]],
    ],
    ids=["one name", "before any name", "an agreed label", "a name twice"],
)
def test_a_blank_name_that_may_be_an_agreed_label_is_asked_about(look, rows):
    table = [["cause", "effect", "annotator", "label"], *rows]
    assert look(table) == {""}
    assert [name for name, _ in look(table, unnamed="nobody")] == [row[2] for row in rows]


@pytest.mark.parametrize(
    ("headers", "cells", "names"),
    [
        (["Ann", "Bo"], [YES, NO], ["Ann", "Bo"]),
        (["判定（田中）", "判定（佐藤）"], ["○", "×"], ["田中", "佐藤"]),
        (["rater 1", "rater 2"], [1, 0], ["rater 1", "rater 2"]),
    ],
)
def test_a_column_a_person_is_read(look, headers, cells, names):
    table = [["cause", "effect", *headers], [*RAIN, *cells], [*STUDY, "", cells[1]]]
    assert look(table) == [(names[0], YES), (names[1], NO), (names[1], NO)]


@pytest.mark.parametrize(
    ("headers", "cells"),
    [(["田中", "佐藤"], ["○", "×"]), (["gold", "prediction"], [YES, NO]), (["A", "B"], [1, 0])],
)
def test_columns_that_may_not_be_people_are_asked_about(look, headers, cells):
    table = [["cause", "effect", *headers], [*RAIN, *cells]]
    as_json = [dict(zip(*table, strict=True))]
    for content in (table, as_json):
        assert look(content) == set(headers)
        assert look(content, people=headers) == [(headers[0], YES), (headers[1], NO)]
        assert look(content, columns={"label": headers[0]}, ignore=headers[1:]) == [("", YES)]


@pytest.mark.parametrize(
    ("headers", "cells", "doubted"),
    [
        (["label", "判定"], [1, 0], {"判定"}),
        (["label", "確認者"], [1, "田中"], {"確認者"}),
        (["label", "係"], [1, "a@example.invalid"], {"係"}),
        (["annotator", "可否"], ["a", "良"], {"可否"}),
        (["最終判定", "氏名"], ["良", "田中"], {"最終判定", "氏名"}),
        (["note", ""], ["特になし", "○"], {"#4"}),
        (["annotator", "担当者", "label"], ["a", "b", 1], {"担当者"}),
    ],
)
def test_no_column_of_labels_or_people_goes_unread(look, headers, cells, doubted):
    table = [["cause", "effect", *headers], [*RAIN, *cells]]
    assert look(table) == doubted
    assert isinstance(look(table, ignore=doubted), list)


def test_a_corpus_with_other_columns_is_not_asked_about(look):
    header = ["No", "text", "author", "user_id", "category", "version", "likes", "url"]
    rows = [[n, SENTENCES[n % 2], "某", 7, "天気", 1, n, "http://a.invalid"] for n in range(3)]
    assert look([header, *rows]) == []


def test_a_label_beside_a_bare_text_is_read_only_if_it_is_about_causality(look):
    assert look([["text", "label"], [SENTENCES[1], NO]]) == [("", NO)]
    table = [["text", "label"], [SENTENCES[1], 0]]
    assert look(table) == {"label"}
    assert look(table, columns={"label": "label"}) == [("", NO)]


def test_two_unnamed_labels_may_be_by_file_or_sheet(look):
    sheets = {name: [["cause", "effect", "label"], [*RAIN, x]] for name, x in (("a", 1), ("b", 0))}
    files = zipped({f"{name}.csv": delimited(rows).encode() for name, rows in sheets.items()})
    for content in (workbook(**sheets), files):
        assert look(content, "in") == {""}
        assert look(content, "in", unnamed="file") == [("a", YES), ("b", NO)]


def test_a_gist_with_an_annotator_is_that_person_s_answer(look):
    reworded = RULE.replace("按所謂", "所謂").replace("而言", "")
    rows = [[1, JUDGMENT, "王律師", RULE], [1, JUDGMENT, "李律師", reworded]]
    wide = [["全文", "王律師", "李律師"], [JUDGMENT, RULE, reworded]]
    assert look(wide, gists=True) == {"王律師", "李律師"}
    for table, people in (([["編號", "全文", "標註者", "要旨"], *rows], []), (wide, wide[0][1:])):
        assert look(table, gists=True, people=people) == [("王律師", "gist"), ("李律師", "gist")]
        assert not any(row.record.gist for row in look.rows)
        first, second = (one for row in look.rows for one in row.answers)
        assert RULE in JUDGMENT[slice(*first.spans[0])] and second.spans
        assert first.mark.wording in ("", RULE) and second.mark.wording == reworded


def test_a_gist_is_the_court_s_only_where_nobody_may_have_written_it(look):
    assert look([["全文", "要旨"], [JUDGMENT, RULE]], gists=True) == []
    assert look.rows[0].record.gist == RULE
    assert look([["全文", "要旨", "撰寫人"], [JUDGMENT, RULE, "王"]], gists=True) == {"撰寫人"}
    twice = [["全文", "要旨", "組"], [JUDGMENT, RULE, "甲"], [JUDGMENT, RULE[1:], "乙"]]
    assert look(twice, gists=True) == {""}
    [problem] = look(
        [["全文", "要旨", "標註者"], [JUDGMENT, "天氣晴朗，適合出遊。", "王"]], gists=True
    )
    assert "in.csv:2: the gist quotes no passage" in problem


def span(key, start, end, name):
    value = {"start": start, "end": end, "labels": [name]}
    return {"id": key, "from_name": "part", "type": "labels", "value": value}


def choice(control, word):
    return {"from_name": control, "type": "choices", "value": {"choices": [word]}}


def task(*result, text=SENTENCES[0]):
    return {"data": {"text": text}, "annotations": [{"completed_by": 1, "result": list(result)}]}


ENDS = span("c", 0, 5, "cause"), span("e", 8, 13, "effect")
LINK = {"type": "relation", "from_id": "c", "to_id": "e", "direction": "right", "labels": [NO]}
ENTITIES = [
    {"id": 1, "label": "event", "start_offset": 0, "end_offset": 5},
    {"id": 2, "label": "event", "start_offset": 8, "end_offset": 13},
]
TUPLES = [[0, 5, "cause"], [8, 13, "effect"]]
NEGATIVES = {
    "Label Studio's relation": task(*ENDS, LINK),
    "its second question": task(choice("sure", "yes"), choice("label", "no")),
    "doccano's relation": {
        "entities": ENTITIES,
        "relations": [{"id": 1, "from_id": 1, "to_id": 2, "type": NO}],
    },
    "doccano's cats": {"cats": [NO], "entities": TUPLES},
    "spaCy's cats": {"cats": {"CAUSAL": 0.0}},
    "a span's name": {"label": [[0, 13, NO]]},
    "Prodigy's reject": {"label": "CAUSAL", "answer": "reject", "_annotator_id": "p"},
    "Prodigy's choice": {"accept": [NO], "answer": "accept"},
}


@pytest.mark.parametrize("row", NEGATIVES.values(), ids=NEGATIVES)
def test_a_negative_stays_negative(look, row):
    assert [label for _, label in look([{"text": SENTENCES[0]} | row])] == [NO]
    assert look.rows[0].pair.pair(SENTENCES[0]).cause == RAIN[0]


def test_what_says_nothing_of_causality_is_not_causal_by_default(look):
    assert look([{"text": SENTENCES[0], "label": "CAUSAL", "answer": "ignore"}]) == []
    [problem] = look([{"text": SENTENCES[0], "label": [[0, 1, "WEATHER"]]}])
    assert 'the label "weather" is unknown' in problem
    rejected = {"text": JUDGMENT, "spans": [{"start": 0, "end": 4}], "answer": "reject"}
    assert look([rejected | {"_annotator_id": "p"}], gists=True) == []


@pytest.mark.parametrize("kind", ["min.json", "csv"])
def test_label_studio_s_short_forms_cannot_show_a_negative_relation(look, kind):
    content = from_label_studio([task(*ENDS, LINK)], kind)
    assert look(content, f"in.{kind}") == {"part"}
    assert look(content, f"in.{kind}", columns={"label": "part"}) == [("user-1", YES)]


def test_a_gist_typed_into_another_tool_is_no_missing_gist(look):
    typed = {"from_name": "summary", "type": "textarea", "value": {"text": [RULE]}}
    assert look([task(typed, text=JUDGMENT)], gists=True) == [("user-1", "gist")]
    content = from_doccano([{"text": JUDGMENT}], {"ann": [[RULE]]}, "csv")
    assert look(content, "in.zip", gists=True) == [("ann", "gist")]


@pytest.mark.parametrize("kind", ["jsonl", "json", "csv", "txt"])
def test_doccano_s_labels_are_those_of_the_member_whose_file_it_is(look, kind):
    uploaded = [{"text": text, "annotator": "ann", "unsure": True} for text in SENTENCES]
    content = from_doccano(
        uploaded, {"ann": [[YES], [NO]], "bo": [[], [YES]], "cy": [[], []]}, kind
    )
    assert look(content, "in.zip") == [("ann", YES), ("ann", NO), ("bo", YES)]
    assert not look.rows[3].answers[0].mark.unsure
    assert {row.text for row in look.rows} == set(SENTENCES)


def test_an_empty_doccano_list_does_not_take_the_uploaded_no_gist(look):
    uploaded = [{"text": JUDGMENT, "annotator": "ann", "choice": "no_gist"}]
    content = from_doccano(uploaded, {"ann": [[]], "bo": [[]]}, "jsonl")
    assert look(content, "in.zip", gists=True) == [("ann", "no_gist")]


def test_several_people_s_files_uploaded_by_one_doccano_account(look):
    uploaded = [{"text": SENTENCES[0], "annotator": name} for name in ("ann", "bo")]
    content = from_doccano(uploaded, {"admin": [[YES], [NO]]}, "jsonl")
    assert look(content, "in.zip") == {"annotator"}
    assert look(content, "in.zip", columns={"annotator": "annotator"}) == [("ann", YES), ("bo", NO)]


def test_doccano_s_table_as_a_spreadsheet_saves_it_again(look):
    table = [["Comments", "label", "text", "id"], ["", "1.00E+00", SENTENCES[0], 1]]
    assert look(table, "ann.csv") == [("ann", YES)]
    named = [[*table[0], "annotator"], [*table[1], "bo"]]
    assert look(named, "ann.csv") == [("bo", YES)]


def test_conll_is_refused_with_the_reason(look):
    [problem] = look("-DOCSTART- -X- O\n雨が降った -X- _ B-cause\n".encode(), "result.conll")
    assert "CoNLL" in problem


@pytest.mark.parametrize("kind", ["json", "min.json", "csv"])
def test_agreement_reads_the_label_alone(tmp_path, kind):
    given = task(choice("sentiment", YES), choice("confidence", "high"))
    (path := tmp_path / kind).write_bytes(from_label_studio([given], kind))
    labels = LabelReader().read(path, kind)
    assert [(one.annotator, one.label) for one in labels] == [("user-1", YES)]


def labelled_by(label):
    return [["原因", "結果", "判定"], [*RAIN, label]]


def test_a_workbook_with_an_unnamed_sheet_is_named_after_its_file(look):
    books = {
        f"{name}.xlsx": workbook(Sheet1=labelled_by(x)) for name, x in (("田中", 1), ("鈴木", 0))
    }
    assert look(zipped(books), "in.zip", unnamed="file") == [("田中", YES), ("鈴木", NO)]


@pytest.mark.parametrize(
    "names", [("田中.xlsx", "鈴木.xlsx"), ("田中/labels.csv", "鈴木/labels.csv")]
)
def test_two_files_are_never_taken_for_one_person(look, names):
    table = labelled_by(1)
    content = workbook(labels=table) if "xlsx" in names[0] else delimited(table).encode()
    assert look(zipped(dict.fromkeys(names, content)), "in.zip", unnamed="file") == {""}


@pytest.mark.parametrize("ditto", ["〃", "同上"])
def test_a_ditto_mark_stands_for_the_cell_above(look, ditto):
    rows = [
        [*RAIN, "田中", "○"],
        [*STUDY, ditto, ditto],
        [*RAIN, "鈴木", "×"],
        [*STUDY, ditto, "○"],
    ]
    header = ["原因", "結果", "担当者", "判定"]
    wanted = [("田中", YES), ("田中", YES), ("鈴木", NO), ("鈴木", YES)]
    assert look([header, *rows]) == look(workbook(a=[header, *rows]), "in.xlsx") == wanted
    assert "none is above it" in look([header, rows[3]])[0]


@pytest.mark.parametrize("words", [("該当", "非該当"), ("⭕", "❌"), (1, 2), ("甲", "乙"), (0, 9)])
def test_columns_that_share_a_few_values_are_asked_about(look, words):
    table = [["原因", "結果", "田中", "鈴木"], [*RAIN, words[0], words[0]], [*STUDY, *words]]
    assert look(table) == {"田中", "鈴木"}


@pytest.mark.parametrize(
    "headers", [("判定（1回目）", "判定（2回目）"), ("label_before", "label_after")]
)
def test_two_rounds_are_not_two_people(look, headers):
    assert look([["原因", "結果", *headers], [*RAIN, "○", "×"]]) == set(headers)


@pytest.mark.parametrize(("header", "name"), [("作者", "王"), ("撰稿人", "王"), ("來源", "王律師")])
def test_a_gist_beside_its_writer_is_asked_about(look, header, name):
    assert look([["全文", header, "要旨"], [JUDGMENT, name, RULE]], gists=True) == {header}


def test_a_gist_beside_another_answer_is_asked_about_and_can_be_the_court_s(look):
    claim = "上訴意旨略稱其未曾前往虛構之地。"
    start = JUDGMENT.index(claim)
    marked = {"text": JUDGMENT, "annotator": "王", "spans": [[start, start + len(claim)]]}
    table = [["全文", "裁判要旨", "標註者", "標籤"], [JUDGMENT, RULE, "王", claim]]
    for content, column in (([marked | {"gist": RULE}], "gist"), (table, "裁判要旨")):
        assert look(content, gists=True) == {column}
        assert look(content, gists=True, columns={"gist": column}) == [("王", "gist")]
        assert look.rows[0].record.gist == RULE and RULE not in look.rows[0].answers[0].mark.wording
    assert look([marked | {"gist": claim.replace("略稱", "稱")}], gists=True) == [("王", "gist")]


def test_repeated_headers_are_chosen_by_their_number(look):
    table = [
        ["原因", "結果", "担当者", "判定", "担当者", "判定"],
        [*RAIN, "田中", "○", "鈴木", "×"],
    ]
    first, second = ["担当者 #3", "判定 #4"], ["担当者 #5", "判定 #6"]
    assert look(table) == set(second)
    assert look(table, ignore=second) == [("田中", YES)]
    chosen = {"annotator": "#5", "label": second[1]}
    assert look(table, columns=chosen) == set(first)
    assert look(table, columns=chosen, ignore=first) == [("鈴木", NO)]
    wide = [["原因", "結果", "判定", "判定"], [*RAIN, "○", "×"]]
    assert look(wide, people=["#3", "#4"]) == [("#3", YES), ("#4", NO)]


def test_the_same_clauses_with_another_connective_are_another_item(look):
    header = ["cause", "effect", "connective", "label"]
    assert look([header, [*RAIN, "ので", YES], [*RAIN, "", NO]]) == [("", YES), ("", NO)]
    assert look([header, [*RAIN, "ので", YES], [*RAIN, "ので", NO]]) == {""}
