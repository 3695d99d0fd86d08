"""The page, the API and the commands read documents and archives alike."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.api.conftest import api, script
from tests.commands.conftest import riyu  # noqa: F401
from tests.formats.archives import needs_libarchive, rar5, seven_zip
from tests.formats.samples import JUDGMENT, saved
from tests.formats.word_processors.files import as_docx, as_odt, as_rtf
from tests.support import scenes

pytestmark = needs_libarchive
TEXTS = {
    "gist": [JUDGMENT.replace("\r", "").replace("九九九九", number) for number in "一二三"],
    "causal": [f"架空の町で{weather}が降ったので、店の客が減った。" for weather in "雨雪雹"],
}


def packed(kind):
    first, second, third = ([(line, "") for line in text.splitlines()] for text in TEXTS[kind])
    inner = seven_zip({"乙.odt": as_odt(second), "丙.rtf": as_rtf(third)})
    return rar5({"甲.docx": as_docx(first), "其他.7z": inner})


@pytest.mark.parametrize("kind", TEXTS)
@pytest.mark.parametrize("way", ["page", "api"])
def test_an_import_stores_each_document(owner, kind, way):
    project = scenes.project(kind, owner)
    sent = {"files": SimpleUploadedFile("in.rar", packed(kind))}
    if way == "page":
        scenes.browser(owner).post(scenes.url("add", project), sent)
    else:
        script(owner).post(api("imports", project.pk), sent)
    scenes.work()
    stored = project.documents.order_by("pk").values_list("text", flat=True)
    assert [text.strip() for text in stored] == [text.strip() for text in TEXTS[kind]]


@pytest.mark.parametrize(("kind", "command"), [("gist", "gist_suggest"), ("causal", "causal_mine")])
def test_a_command_answers_for_each_document(riyu, tmp_path, kind, command):  # noqa: F811
    done = riyu(command, saved(tmp_path, packed(kind), "in.rar"))
    assert (done.status, len(done.rows)) == (0, len(TEXTS[kind]))
