import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from annotate.tasks.gist.formats.judgments import read_judgments
from annotate.tasks.gist.formats.selection import Selection
from tests.api.conftest import api, script
from tests.commands.conftest import riyu  # noqa: F401
from tests.formats.samples import saved
from tests.support import open_data, scenes

CHOICES = [
    ([], [], "CPEV TCHM TPAA TPDV TPHM TPSM TPSV"),
    (["最高法院"], [], "TPSM TPSV"),
    (["最高法院"], ["criminal"], "TPSM"),
    (["最高法院民事"], [], "TPSV"),
    ([], ["criminal", "administrative"], "TCHM TPAA TPHM TPSM"),
    (["台灣高等法院"], [], "TPHM"),
    (["台中高分院、台北地院"], [], "TCHM TPDV"),
    (["地方法院"], [], "CPEV TPDV"),
    (["新竹地方法院"], [], "CPEV"),
    (["tps", "ＴＰＨＭ"], [], "TPHM TPSM TPSV"),
]


def codes(identifiers):
    return " ".join(sorted(one[:4] for one in identifiers))


@pytest.mark.parametrize(("courts", "case_types", "taken"), CHOICES)
def test_an_archive_and_a_flat_file_give_the_same(tmp_path, courts, case_types, taken):
    for content in (open_data.month(), scenes.json_lines(open_data.records())):
        selection = Selection(courts, case_types)
        found = list(selection.of(read_judgments(saved(tmp_path, content), "in")))
        assert codes(one.id for one in found) == taken
        assert (selection.counts["left_out"], selection.courts_not_found()) == (7 - len(found), [])


def test_only_the_broken_files_of_wanted_courts_are_named(tmp_path):
    broken = {
        "202305/最高法院刑事/TPSM,112,台上,1,20230504,1.json": b'{"JID": "',
        "202305/臺灣高等法院刑事/TPHM,112,上訴,1,20230504,1.json": b'{"JID": "',
    }
    outcomes = read_judgments(saved(tmp_path, open_data.month(**broken)), "in")
    problem, *taken = Selection(["最高法院刑事", "竹北簡易庭"]).of(outcomes)
    assert "TPSM,112,台上,1," in str(problem)
    assert codes(one.id for one in taken) == "CPEV TPSM"


def test_the_command_names_a_court_that_it_did_not_find(riyu, tmp_path):  # noqa: F811
    path = saved(tmp_path, open_data.month(), "202305.zip")
    done = riyu("gist_suggest", path, "--court", "最高法院,最高法阮", "--case-type", "civil")
    assert (done.status, codes(row["id"] for row in done.rows)) == (1, "TPSV")
    assert "another court or case type: 6" in done.err and '"最高法阮"' in done.err


@pytest.mark.parametrize("way", ["page", "api"])
def test_an_import_takes_what_was_asked_for(owner, way):
    project = scenes.project("gist", owner)
    file = SimpleUploadedFile("202305.zip", open_data.month())
    sent = {"files": file, "courts": "最高法院 高等法院 東京地院", "case_types": ["criminal"]}
    if way == "page":
        scenes.browser(owner).post(scenes.url("add", project), sent)
    else:
        script(owner).post(api("imports", project.pk), sent)
    scenes.work()
    assert codes(project.documents.values_list("external_id", flat=True)) == "TPHM TPSM"
    told = scenes.told(project.lineage.jobs.get(task="import_judgments"))
    assert "another court or case type: 5" in told and told.count("No judgment was taken") == 1
