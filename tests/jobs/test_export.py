import io
import json
import zipfile

import pytest
from django.core.files.base import ContentFile
from openpyxl import load_workbook

from annotate.actions.files.export_files import export_labels, exported_file
from annotate.actions.files.upload_files import upload_files
from annotate.actions.refusals import Refusal
from annotate.forms.exports import FORMATS
from annotate.management.label_files import LabelReader
from annotate.management.label_table import LabelTable
from annotate.tasks.gist.digest.export_digest import DigestRequest, export_digest
from annotate.tasks.gist.erase_judgment import erase_judgment
from tests.formats.tools import from_label_studio
from tests.support import scenes
from tests.support.scenes import answer, member

pytestmark = pytest.mark.slow

AWKWARD = '=1+1, "𠮷" _x000D_ \x0c\u2028\r\n'
HEADING = (
    "最高法院刑事判決\n112年度台上字第1號\n上　訴　人　虛構明\n選任辯護人　架空華律師\n"
    "主　文\n上訴駁回。\n理　由\n"
)
RULE = "按刑法第二百七十一條第一項之故意，於虛構\n    明之情形亦同，同法第13條定有明文。"


def made(who, job):
    scenes.work()
    job.refresh_from_db()
    with exported_file(who, job)[1] as file:
        return file.read()


def exported(project, user, kind, everyone):
    admin = member(project, user)
    return made(admin, export_labels(admin, kind, everyone=everyone))


def inside(content):
    archive = zipfile.ZipFile(io.BytesIO(content))
    return {name: archive.read(name) for name in archive.namelist()}


@pytest.fixture(params=["gist", "causal"])
def labelled(request, owner, colleague):
    """One item agreed, one settled, one agreed the other way, and one only proposed."""
    project = scenes.project(request.param, owner, colleague)
    if project.kind == "gist":
        rows = scenes.judgments(4) + scenes.judgments(1, 9, official=True)
        rows[0]["text"] = rows[0]["text"].replace("一、", AWKWARD + "一、")
        rows[1]["text"] += "附表\n" + "虛構之𠮷字長文。" * 5000
    else:
        rows = [{"id": "=a", "text": "＝𠮷田町で雨が降った\nので、雨が降った。"}, *scenes.corpus(3)]
    scenes.add(project, rows)
    first, second, third, _ = project.items.filter(status="open").order_by("pk")
    yes = (
        (lambda item: scenes.sentences(item, 3, 5))
        if project.kind == "gist"
        else lambda item: "causal"
    )
    no = [] if project.kind == "gist" else "not_causal"
    answer(
        owner,
        first,
        yes(first),
        wording="@改寫" * (project.kind == "gist"),
        checked=True,
        seconds=2.5,
    )
    answer(colleague, first, yes(first), comment="'=註", unsure=True)
    answer(owner, second, yes(second)), answer(colleague, second, no)
    scenes.rule(owner, second, yes(second))
    answer(owner, third, no), answer(colleague, third, no)
    return project


@pytest.mark.parametrize("everyone", [False, True], ids=["confirmed", "everyone"])
def test_every_format_survives_the_round_trip(labelled, owner, everyone):
    def rows(project):
        lines = inside(exported(project, owner, "jsonl", everyone))["labels.jsonl"].splitlines()
        return sorted(map(json.loads, lines), key=lambda row: (row["id"], row.get("annotator")))

    before = rows(labelled)
    assert len(before) == (6 if everyone else 3 + (labelled.kind == "gist"))
    files = {f"{kind}.zip": exported(labelled, owner, kind, everyone) for kind in FORMATS}
    tasks = json.loads(inside(files["label_studio.zip"])["tasks.json"])
    files |= {f"a.{kind}": from_label_studio(tasks, kind) for kind in ("min.json", "csv")}
    for kind, content in files.items():
        empty, file = scenes.project(labelled.kind, owner), ContentFile(content, kind)
        jobs = [upload_files(member(empty, owner), [file]) for _ in range(1 + (kind == "csv.zip"))]
        scenes.work()
        assert "added: 0" in scenes.told(jobs[-1]) or len(jobs) == 1
        assert scenes.told(jobs[-1]) and not jobs[-1].problems, kind
        assert rows(empty) == before, kind


def test_the_card_and_the_command_give_the_page_s_agreement(labelled, owner, tmp_path):
    from annotate.agreement.coefficients import summarise
    from annotate.management.label_table import code_labels
    from annotate.reports.report import Report

    kappa = Report(member(labelled, owner), "all").summary.cohen.value
    for kind in FORMATS:
        (path := tmp_path / kind).write_bytes(exported(labelled, owner, kind, True))
        table = LabelTable()
        assert not any(map(table.add, LabelReader().read(path, kind)))
        assert summarise(*code_labels(table.records())).cohen.value == pytest.approx(kappa), kind
    card = inside(path.read_bytes())["README.md"].decode()
    assert "- Items: 3\n" in card and "By `colleague`: 3" in card and f"{kappa:.3f}" in card


def test_no_cell_is_a_formula_or_too_long_for_excel(labelled, owner):
    book = inside(exported(labelled, owner, "xlsx", True))["labels.xlsx"]
    cells = [cell for row in load_workbook(io.BytesIO(book)).active for cell in row]
    assert "f" not in {cell.data_type for cell in cells}
    assert max(len(str(cell.value).encode("utf-16-le")) // 2 for cell in cells) < 32_767


def test_an_export_leaves_out_what_its_maker_could_still_label(pairs, owner, colleague):
    answer(colleague, scenes.items(pairs)[0], "causal")
    with pytest.raises(Refusal, match="no such labels"):
        export_labels(member(pairs, owner), "csv", everyone=True)


@pytest.fixture
def approved(owner, colleague):
    project = scenes.project("gist", owner, colleague, labels_required=1)
    scenes.add(project, [{"text": f"{HEADING}{RULE}\n中華民國112年5月4日\n"}, *scenes.judgments(1)])
    answer(colleague, scenes.items(project)[0], [(len(HEADING), len(HEADING + RULE))])
    return project


def test_an_export_is_its_maker_s_and_goes_with_an_erasure(
    approved, owner, django_capture_on_commit_callbacks
):
    admin, other = member(approved, owner), scenes.join(approved, "other", "admin")
    made(admin, job := export_digest(admin, DigestRequest()))
    path = scenes.url("download_export", approved, job.pk)
    assert [scenes.browser(one).get(path).status_code for one in (other, owner)] == [404, 200]
    with django_capture_on_commit_callbacks(execute=True):
        erase_judgment(admin, approved.items.get(status="confirmed").judgment)
    with pytest.raises(Refusal, match="has been deleted"):
        exported_file(admin, job)
