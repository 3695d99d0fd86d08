"""Labels made in other tools, in those tools' own layouts."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from annotate.actions.files.upload_files import upload_files
from annotate.models import Review, User
from annotate.reports.report import Report
from tests.formats.documents import zipped
from tests.formats.samples import delimited, workbook
from tests.support import scenes

pytestmark = pytest.mark.slow

TEXT = "𠮷田之虛構判決。按故意者，明知之謂也。本件上訴駁回。"
RULE = [8, 19]


def bring(project, user, content, name="in.json"):
    content = content if isinstance(content, bytes) else json.dumps(content).encode()
    job = upload_files(scenes.member(project, user), [SimpleUploadedFile(name, content)])
    scenes.work()
    return scenes.told(job)


def answers(project):
    given = Review.objects.answered().filter(project=project).order_by("pk")
    return [(one.user.username, one.decision.spans or one.label) for one in given]


def annotation(person, **value):
    result = [{"from_name": "any", "to_name": "text", "value": value}] if value else []
    return {"completed_by": person, "result": result, "was_cancelled": False, "lead_time": 3.5}


@pytest.fixture
def empty(owner, colleague):
    return lambda kind: scenes.project(kind, owner, colleague, labels_required=1)


def test_a_team_s_label_studio_project_shows_its_kappa_at_once(empty, owner):
    table = [("Yes", "Yes")] * 4 + [("Yes", "No")] + [("No", "Yes")] * 2 + [("No", "No")] * 3
    tasks = [
        {
            "data": {"sentence": row["text"]},
            "annotations": [
                annotation(7, choices=[first]),
                annotation({"id": 8, "email": "b@example.invalid"}, choices=[second]),
                annotation(9) | {"was_cancelled": True},
            ],
        }
        for row, (first, second) in zip(scenes.corpus(10), table, strict=True)
    ]
    predicted = {"result": [{"value": {"choices": ["Yes"]}}], "score": 0.9}
    tasks.append({"data": scenes.corpus(1, 50)[0], "annotations": [], "predictions": [predicted]})
    project = empty("causal")
    assert "answers added: 20" in bring(project, owner, tasks)
    report = Report(scenes.member(project, owner), "all")
    assert (report.summary.items, round(report.summary.cohen.value, 2)) == (10, 0.4)
    assert [one.assisted.items + one.blind.items for one in report.pull] == [0, 0, 0]
    assert [project.items.filter(status=one).count() for one in ("open", "disputed")] == [1, 3]
    stand_ins = User.objects.filter(is_active=False).order_by("pk")
    assert list(map(str, stand_ins)) == ["user-7 (imported)", "b@example.invalid (imported)"]


def test_doccano_counts_utf16_and_names_people_by_file(empty, owner, outsider):
    marked = scenes.json_lines([{"text": TEXT, "label": [[9, 20, "要旨"], [0, 3, "PARTY"]]}])
    unlabelled = scenes.json_lines([{"text": TEXT, "label": []}])
    files = {"Colleague.jsonl": marked, "outsider.jsonl": marked, "z.jsonl": unlabelled}
    bring(project := empty("gist"), owner, zipped(files), "export.zip")
    assert answers(project) == [("colleague", [RULE]), ("outsider (imported)", [RULE])]


def test_label_studio_s_spans_land_on_a_copy_that_is_wrapped_otherwise(empty, owner):
    wrapped = TEXT.replace("，", "，\r\n  ")
    scenes.add(project := empty("gist"), [{"text": wrapped}])
    span = {"start": 8, "end": 19, "text": TEXT[8:19], "labels": ["Gist"]}
    tasks = [{"data": {"text": TEXT}, "annotations": [annotation(1, **span), annotation(2)]}]
    bring(project, owner, tasks)
    (_, [[start, end]]), (_, none) = answers(project)
    assert ("".join(wrapped[start:end].split()), none) == (TEXT[8:19], "no_gist")


def test_bad_lines_are_named_and_the_mended_file_adds_only_what_was_missing(empty, owner):
    rows = [row | {"label": [[0, 4, "gist"]]} for row in scenes.judgments(5)]
    lines = scenes.json_lines([*rows[:4], rows[4] | {"label": [[0, 9999, "gist"]]}]).splitlines()
    lines[2] = b"{oops}"
    told = bring(project := empty("gist"), owner, b"\n".join(lines), "ann.jsonl")
    assert "ann.jsonl:3: not valid JSON" in told and "Judgments added: 3." in told
    assert "ann.jsonl:5: the span 0 to 9999 is outside its text." in told
    assert "answers added: 2." in bring(project, owner, scenes.json_lines(rows), "ann.jsonl")
    assert project.items.count() == len(answers(project)) == 5


def test_ready_made_pairs_then_a_table_of_their_labels(empty, owner):
    pairs = [
        ["編號", "原因", "結果"],
        [1, "雨が降った", "道が混んだ"],
        [2, "客が増えた", "店が混んだ"],
    ]
    bring(project := empty("causal"), owner, workbook(a=pairs), "pairs.xlsx")
    assert sorted(map(str, project.pairs.all()))[1] == "雨が降った → 道が混んだ"
    labels = [
        ["item", "rater", "label"],
        [1, "a", "○"],
        [2, "a", "×"],
        [3, "a", "○"],
        [1, "a", "no"],
    ]
    told = bring(project, owner, delimited(labels, ";").encode("cp932"), "labels.csv")
    assert answers(project) == [("a (imported)", "causal"), ("a (imported)", "not_causal")]
    assert ":4: the id 3 names no item" in told and ":5: a (imported) has given another" in told


def test_a_marked_cause_and_effect_become_a_causal_pair(empty, owner):
    row = {"text": "雨が降ったので、休んだ。", "label": [[0, 5, "CAUSE"], [8, 11, "EFFECT"]]}
    bring(project := empty("causal"), owner, scenes.json_lines([row]), "all.jsonl")
    pair = project.pairs.get()
    assert (*vars(pair.clauses).values(), pair.item.label) == (
        "雨が降った",
        "ので",
        "休んだ",
        "causal",
    )


def test_only_an_admin_adds_labels_and_none_enters_an_evaluation_set(drawable, owner, colleague):
    item = scenes.drawn(scenes.draw(drawable, owner, colleague))[0]
    row = vars(item.pair.clauses) | {"annotator": "colleague", "label": "causal"}
    assert "Only an admin" in bring(drawable, scenes.join(drawable, "p", "practitioner"), [row])
    assert "not in the queue" in bring(drawable, owner, [row])
    assert not answers(drawable)


def test_a_table_with_unknown_headers_is_previewed_and_waits_for_a_choice(empty, owner):
    project, client = empty("gist"), scenes.browser(owner)
    table = delimited([["虛構清單"], ["No", "<b>Body", "text2"], [7, TEXT, "x"]]).encode(
        "cp950", "replace"
    )
    sent = {"files": SimpleUploadedFile("a.csv", table)}
    page = client.post(scenes.url("add", project), sent, follow=True).text
    assert (
        "<th>&lt;b&gt;Body</th>" in page
        and "按故意者" in page
        and not project.lineage.jobs.exists()
    )
    page = client.post(scenes.url("columns", project), {"id": "No"}, follow=True)
    assert "Choose the column of" in page.text
    client.post(scenes.url("columns", project), {"id": "No", "text": "<b>Body"})
    scenes.work()
    assert [(one.external_id, one.text[1:]) for one in project.documents.all()] == [("7", TEXT[1:])]


def test_another_text_of_the_same_case_is_pointed_out(empty, owner):
    [row] = scenes.judgments(1)
    told = bring(empty("gist"), owner, [row, {"text": "【裁判全文】\n" + row["text"]}])
    assert "#2 is added beside another text of 最高法院112年度台上字第9000號" in told


def test_labels_and_names_as_people_type_them(empty, owner):
    pair = {"text": "", "cause": "雨が降った", "effect": "休んだ"}
    rows = [pair | {"annotator": name, "label": "Causal."} for name in ("ann", "Ａｎｎ.")]
    fenced = f"```json\n{json.dumps(rows, indent=1)}\n```".encode()
    bring(project := empty("causal"), owner, fenced)
    assert answers(project) == [("ann (imported)", "causal")]


PAIR = {"cause": "雪が積もった", "connective": "ため", "effect": "バスが遅れた"}
IN_SHORT = {"annotator": 1, "annotation_id": 3, "lead_time": 4.2}


def test_one_person_never_becomes_two(empty, owner):
    project = empty("causal")
    for name in ("anna", "Anna", "anna (imported)"):
        bring(project, owner, [PAIR | {"annotator": name, "label": "causal"}])
    scenes.join(project, "anna")
    bring(project, owner, [PAIR | {"annotator": "anna", "label": "causal"}])
    bring(project, owner, [PAIR | IN_SHORT | {"sentiment": "No"}])
    bring(project, owner, [{"data": PAIR, "annotations": [annotation(1, choices=["No"])]}])
    assert answers(project) == [("anna (imported)", "causal"), ("user-1 (imported)", "not_causal")]


def test_a_person_and_their_namesake_in_one_file_stay_two(empty, owner):
    given = {"cy": "causal", "cy (imported)": "not_causal"}
    rows = [PAIR | {"annotator": name, "label": label} for name, label in given.items()]
    bring(project := empty("causal"), owner, rows)
    assert [label for _, label in answers(project)] == ["causal", "not_causal"]


@pytest.mark.parametrize("control", ["gist", "ner"])
@pytest.mark.parametrize("name", ["in.json", "in.csv"])
def test_label_studio_s_short_forms_may_call_the_spans_anything(empty, owner, control, name):
    spans = [{"start": RULE[0], "end": RULE[1], "labels": ["gist"]}]
    row = {"text": TEXT, control: spans} | IN_SHORT
    table = delimited([list(row), list((row | {control: json.dumps(spans)}).values())]).encode()
    bring(project := empty("gist"), owner, table if name == "in.csv" else [row], name)
    assert answers(project) == [("user-1 (imported)", [RULE])]


def test_spans_of_another_label_are_no_gist(empty, owner):
    spans = [{"start": 0, "end": 3, "label": "party"}, {"start": 8, "end": 19, "label": "gist"}]
    bring(project := empty("gist"), owner, [{"text": TEXT, "annotator": "z", "spans": spans}])
    assert answers(project) == [("z (imported)", [RULE])]
