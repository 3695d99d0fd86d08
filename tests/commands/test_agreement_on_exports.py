"""The `agreement` command reads other tools' files as an import does. Every text is fictional."""

import json

import pytest

from annotate.formats.column_replies import with_replies
from annotate.formats.doubts import survey_upload
from annotate.tasks.causal.formats.upload_reader import CausalUploadReader
from models_app.progress import silent
from tests.formats.documents import zipped
from tests.formats.samples import JUDGMENT, delimited, json_lines, saved, workbook

YES, NO = "causal", "not_causal"
PAIRS = [
    ("霧が出た", "ので", "船が欠航した"),
    ("屋根を直す", "ために", "はしごを借りた"),
    ("橋が壊れた", "ため", "道が混んだ"),
    ("風が強い", "から", "旗をしまった"),
]
TEXTS = [f"{cause}{connective}、{effect}。" for cause, connective, effect in PAIRS]
# Cohen's kappa is 0.5.
GIVEN = {"ann": [YES, NO, YES, NO], "bob": [YES, NO, NO, NO]}
ANSWERS = [(at, name, label) for name, labels in GIVEN.items() for at, label in enumerate(labels)]


def table(rows):
    return [list(rows[0]), *(list(row.values()) for row in rows)]


def choice(question, word):
    return {"from_name": question, "type": "choices", "value": {"choices": [word]}}


def tasks(results, **data):
    return [
        {
            "data": {"text": text, **data},
            "annotations": [
                {"completed_by": {"email": name}, "result": results(name, labels[at])}
                for name, labels in GIVEN.items()
            ],
        }
        for at, text in enumerate(TEXTS)
    ]


def short_form(control):
    return [
        {"annotation_id": n, "annotator": name, "id": at, control: label, "text": TEXTS[at]}
        for n, (at, name, label) in enumerate(ANSWERS)
    ]


def doccano(ending, write):
    rows = {name: list(zip(range(4), TEXTS, given, strict=True)) for name, given in GIVEN.items()}
    return zipped({f"{name}.{ending}": write(rows[name]).encode() for name in GIVEN})


def prodigy(fields):
    return [
        {"text": TEXTS[at], "_annotator_id": name, "answer": "accept"} | fields(name, label)
        for at, name, label in ANSWERS
    ]


def verdict(label):
    return {"label": "CAUSAL", "answer": "accept" if label == YES else "reject"}


NUMBERED = [{"id": 0, "text": "Causal"}, {"id": 1, "text": "Not causal"}]
MARKS = {"ann": {YES: "○", NO: "×"}, "bob": {YES: "yes", NO: "No"}}
SIDE = {"ann": "yes", "bob": "no"}
TABLES = {
    "Label Studio's usual control": table(short_form("sentiment")),
    "a control of any name": table(short_form("relation")),
    "a column for each person": [
        ["text", "label_ann", "label_bob"],
        *map(list, zip(TEXTS, *GIVEN.values(), strict=True)),
    ],
    "clauses, and each person's own words": [
        ["原因", "結果", "担当者", "判定"],
        *([*PAIRS[at][::2], name, MARKS[name][label]] for at, name, label in ANSWERS),
    ],
    "merged cells": [
        ["text", "annotator", "label"],
        *([TEXTS[at], "" if at else name, label] for at, name, label in ANSWERS),
    ],
}
RECORDS = {
    "JSON-MIN": short_form("sentiment"),
    "JSON-MIN with a control of any name": short_form("is_cause"),
    "a second question": tasks(lambda name, label: [choice("q", SIDE[name]), choice("r", label)]),
    "a question about the answer": tasks(
        lambda name, label: [choice("q", MARKS["bob"][label]), choice("is_sure", SIDE[name])]
    ),
    "a task with a field called item": tasks(lambda _, label: [choice("q", label)], item="x"),
    "Prodigy's verdicts": prodigy(lambda _, label: verdict(label)),
    "Prodigy's sessions": prodigy(
        lambda name, label: verdict(label) | {"_annotator_id": None, "_session_id": name}
    ),
    "Prodigy's numbered options": prodigy(
        lambda _, label: {"options": NUMBERED, "accept": [int(label == NO)]}
    ),
    "Prodigy's only option": prodigy(
        lambda _, label: {"options": [{"id": "CAUSAL"}], "accept": ["CAUSAL"] * (label == YES)}
    ),
}
ARCHIVES = {
    "doccano's CSV": doccano(
        "csv", lambda rows: delimited([["id", "text", "label", "Comments"], *rows])
    ),
    "its old CSV": doccano("csv", lambda rows: delimited([["id", "data", "label"], *rows])),
    "its old JSONL": doccano(
        "jsonl", lambda rows: json_lines(*({"id": n, "data": t, "label": [x]} for n, t, x in rows))
    ),
    "its fastText": doccano(
        "txt", lambda rows: "".join(f"__label__{x} {t} \n" for _, t, x in rows)
    ),
    "Prodigy's unnamed sessions": doccano(
        "jsonl",
        lambda rows: json_lines(
            *({"text": t, "_session_id": f"2024-02-0{n}_10-17-19"} | verdict(x) for n, t, x in rows)
        ),
    ),
}


def saved_in_every_way(kind):
    if kind in TABLES:
        rows = TABLES[kind]
        yield "in.csv", delimited(rows).encode()
        yield "in.csv", delimited(rows, ";").encode("utf-8-sig")
        yield "in.csv", delimited([["第1回"], [], *rows, [""] * 3]).encode("cp932")
        yield "in.txt", delimited(rows, "\t").encode("utf-16")
        yield "in.xlsx", workbook(Sheet1=rows)
    elif kind in RECORDS:
        indented = json.dumps(RECORDS[kind], ensure_ascii=False, indent=1).replace("\n", "\r\n")
        yield "in.json", indented.encode("utf-8-sig")
        yield "in.jsonl", json_lines(*RECORDS[kind]).encode("utf-16")
    else:
        yield "in.zip", ARCHIVES[kind]


def imported(path, columns=()):
    reader, chosen = CausalUploadReader(), with_replies(dict(columns))
    assert not survey_upload(reader, [(path, path.name)], chosen, silent).doubts
    return list(reader.read(path, path.name, silent, chosen))


@pytest.mark.parametrize("kind", [*TABLES, *RECORDS, *ARCHIVES])
def test_the_command_and_an_import_read_alike(riyu, tmp_path, kind):
    for name, content in saved_in_every_way(kind):
        path = saved(tmp_path, content, name)
        causes = [cause for cause, *_ in PAIRS]
        assert {
            (causes.index(row.pair.pair(row.text).cause), one.mark.annotator, one.label)
            for row in imported(path)
            for one in row.answers
        } == set(ANSWERS)
        done = riyu("agreement", path, "--json", "-v", 0)
        assert (done.status, done.err, done.rows[0]["cohen"]["value"]) == (0, "", 0.5)
        assert done.rows[0]["annotators"] == {"ann": 4, "bob": 4}


def test_questions_that_nothing_tells_apart_are_not_merged(riyu, tmp_path):
    rows = tasks(lambda name, label: [choice("a", MARKS["bob"][label]), choice("b", SIDE[name])])
    path = saved(tmp_path, json.dumps(rows), "in.json")
    assert "which of the questions a, b" in str(imported(path)[0])
    assert "which of the questions a, b" in riyu("agreement", path).err
    assert [one.label for one in imported(path, {"label": "a"})[2].answers] == [YES, NO]
    done = riyu("agreement", path, "--json", "--columns", "label=a")
    assert done.rows[0]["cohen"]["value"] == 0.5


def test_an_answer_to_a_side_question_alone_is_no_label(tmp_path):
    rows = tasks(lambda name, label: [choice("confident", "yes")])
    assert not any(row.answers for row in imported(saved(tmp_path, json.dumps(rows), "in.json")))


def test_the_command_asks_what_the_page_asks(riyu, tmp_path):
    for name, labels in GIVEN.items():
        rows = [["text", "label"], *zip(TEXTS, labels, strict=True)]
        saved(tmp_path, delimited(rows), f"{name}.csv")
    asked = riyu("agreement", "ann.csv", "bob.csv")
    assert (asked.status, asked.out) == (1, "") and "name nobody" in asked.err
    told = riyu("agreement", "ann.csv", "bob.csv", "--json", "--unnamed", "file")
    assert told.rows[0]["cohen"]["value"] == 0.5

    saved(tmp_path, delimited([["item", "a", "b"], *zip(range(4), *GIVEN.values(), strict=True)]))
    told = riyu("agreement", "in.txt", "--json", "--people", "a", "--people", "b")
    assert told.rows[0]["cohen"]["value"] == 0.5


def test_labels_of_another_subject_keep_their_names(riyu, tmp_path):
    rows = prodigy(lambda _, label: verdict(label) | {"label": "WEATHER"})
    (found,) = riyu("agreement", saved(tmp_path, json_lines(*rows)), "--json").rows
    assert (found["labels"], found["cohen"]["value"]) == ({"not_weather": 5, "weather": 3}, 0.5)


def test_prodigy_s_relation_runs_from_cause_to_effect(tmp_path):
    ends = {"head_span": {"start": 7, "end": 11}, "child_span": {"start": 0, "end": 5}}
    row = {"text": "船が欠航した。霧が出た。", "relations": [ends | {"label": "CAUSES"}]}
    [found] = imported(saved(tmp_path, json_lines(row | {"answer": "accept"})))
    assert (found.pair.pair(found.text).cause, found.answers[0].label) == ("霧が出た", YES)


def test_accepting_a_judgment_with_nothing_marked_says_that_it_has_no_gist(riyu, tmp_path):
    row = {"text": JUDGMENT, "_view_id": "spans_manual", "answer": "accept", "spans": []}
    rows = [row | {"_annotator_id": name} for name in GIVEN]
    rows.append(row | {"_annotator_id": "cy", "answer": "ignore"})
    (found,) = riyu("agreement", saved(tmp_path, json_lines(*rows)), "--json").rows
    assert (list(found["labels"]), sorted(found["annotators"])) == (["not_gist"], ["ann", "bob"])


@pytest.mark.parametrize("respelt", [float, str])
def test_offsets_may_have_been_respelt(tmp_path, respelt):
    spans = [[respelt(0), respelt(4), "effect"], [respelt(7), respelt(13), "cause"]]
    row = {"text": TEXTS[0], "label": spans}
    [found] = imported(saved(tmp_path, json_lines(row)))
    assert found.pair.pair(found.text).cause == "船が欠航した"


@pytest.mark.parametrize("control", ["label", "sentiment", "因果"])
def test_label_studio_s_text_column_may_be_called_anything(riyu, tmp_path, control):
    header, *rows = table(short_form(control))
    path = saved(tmp_path, delimited([[*header[:-1], "sentence"], *rows]), "in.csv")
    done = riyu("agreement", path, "--json", "-v", 0)
    assert (done.status, done.err, done.rows[0]["cohen"]["value"]) == (0, "", 0.5)


@pytest.mark.parametrize(
    ("answer", "named"), [("good", '"q"'), ('[{"start": 0, "end": 4, "labels": ["a"]}]', '"text"')]
)
def test_such_a_table_is_refused_by_the_column_at_fault(riyu, tmp_path, answer, named):
    rows = [[1, "ann", 0, answer, TEXTS[0]], [2, "bob", 0, "bad", TEXTS[0]]]
    content = delimited([["annotation_id", "annotator", "id", "q", "sentence"], *rows])
    done = riyu("agreement", saved(tmp_path, content, "in.csv"))
    assert done.status == 1 and named in done.err
