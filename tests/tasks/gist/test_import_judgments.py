import json

import pytest
from django.core.files.base import ContentFile

from annotate.actions.files.upload_files import start_import
from annotate.tasks.gist.training_data import gist_examples
from tests.support import scenes

pytestmark = pytest.mark.slow


def import_files(project, **files):
    job = start_import(project, [ContentFile(data, f"{name}.txt") for name, data in files.items()])
    scenes.work()
    job.refresh_from_db()
    return job


def test_a_broken_line_is_named_and_the_mended_file_makes_no_duplicates(owner):
    project = scenes.project("gist", owner)
    lines = scenes.json_lines(scenes.judgments(5)).splitlines(keepends=True)
    broken = [*lines[:2], lines[2][:-4] + b"\n", lines[3], b'{"id": "x", "text": ""}\n']

    told = scenes.told(import_files(project, batch=b"".join(broken)))
    for part in ("Judgments added: 3.", "batch.txt:3", "JSON", "batch.txt:5"):
        assert part in told
    told = scenes.told(import_files(project, batch=b"".join(lines)))
    assert told == "Judgments added: 2. Already here, and left as they were: 3."
    assert project.documents.count() == 5


def test_each_bad_file_is_named_with_its_cause_and_the_good_one_is_kept(owner):
    project = scenes.project("gist", owner)
    text = scenes.judgments(1)[0]["text"].replace("\n", "\r\n")
    job = import_files(
        project,
        empty=b"",
        scan=b"%PDF-1.7",
        english=b"The appeal fails.",
        good=text.encode("cp950"),
    )
    for part in (
        "empty.txt is empty",
        "the PDF is damaged",
        "english.txt: the text is not Chinese",
    ):
        assert part in scenes.told(job)
    assert (job.status, project.documents.get().text) == ("done", text)


def test_an_import_of_nothing_usable_fails(owner):
    job = import_files(scenes.project("gist", owner), empty=b"")
    assert job.status == "failed"
    assert "Nothing was imported." in scenes.told(job)


def test_open_data_gives_the_particulars_and_a_proposal(owner):
    project = scenes.project("gist", owner)
    record = {
        "JID": "TPSM,112,台上,9000,20230824,1",
        "JDATE": "20230824",
        "JTITLE": "竊盜",
        "JFULL": scenes.judgments(1)[0]["text"],
    }
    import_files(project, record=json.dumps(record).encode())
    judgment = project.items.get().judgment
    assert (judgment.court, judgment.category) == ("最高法院", "supreme/criminal")
    assert (str(judgment.date), judgment.title) == ("2023-08-24", "竊盜")
    assert len(judgment.scores) == len(judgment.sentences) == 8


def test_the_same_wording_wrapped_otherwise_is_no_new_judgment(gists):
    [row] = scenes.judgments(1)
    scenes.add(gists, [{"text": row["text"].replace("。", "。\r\n　")}])
    assert gists.documents.count() == 3


def test_a_revision_is_reported_and_decisions_stay_with_the_earlier_text(gists, owner):
    scenes.adjust(gists, labels_required=1)
    earlier, [row] = scenes.items(gists)[0], scenes.judgments(1)
    scenes.answer(owner, earlier, scenes.sentences(earlier, 3))
    job = scenes.add(gists, [row | {"text": row["text"].replace("貨物", "現金")}, row])

    earlier.refresh_from_db()
    later = earlier.judgment.revisions.get().item
    assert "虛構-0 is a revision" in scenes.told(job)
    assert (earlier.status, earlier.decisions.count()) == ("superseded", 1)
    assert (later.status, later.decisions.count()) == ("open", 0)
    assert gist_examples(gists) == []


def test_another_case_with_the_same_id_is_no_revision(gists):
    scenes.add(gists, [scenes.judgments(1, start=7)[0] | {"id": "虛構-0"}])
    assert len(scenes.items(gists)) == 4


def test_official_gists_train_unless_a_review_has_begun_or_they_are_not_found(gists, owner):
    scenes.answer(owner, scenes.items(gists)[0], [])
    rows = scenes.judgments(3, official=True)
    rows[2]["gist"] = "契約當事人意思表示合致者，買賣即告成立。"
    job = scenes.add(gists, rows)
    [example] = gist_examples(gists)
    [(start, end)] = example.spans
    assert example.text[start:end].removeprefix("二、") == rows[1]["gist"]
    assert "fiction.jsonl:3: the official gist was not found" in scenes.told(job)
    assert len(scenes.items(gists)) == 2
