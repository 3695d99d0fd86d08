"""The command, the upload page, its paste box and the API read alike. The texts are fictional."""

import pytest
from django.core.files.base import ContentFile
from lxml import html

from tests.api.conftest import api, script
from tests.commands.conftest import riyu  # noqa: F401
from tests.formats.samples import saved
from tests.support import scenes
from tests.tasks.gist.digest.test_issues import word_file
from tests.tasks.gist.formats.fictional import RULES, header, judgment, with_line_numbers

pytestmark = pytest.mark.slow

TEXTS = [f"{header(1)}要旨：{RULES[1]}\n{judgment(1)}", header(2) + judgment(2)]
MIXED = "".join(TEXTS) + "110年度台上字第3號判決 依法屬不得公開之案件\n"
WITHHELD = "110年度台上字第3號: the court has withheld"


def test_a_withheld_judgment_fails_no_command(riyu, tmp_path):  # noqa: F811
    done = riyu("gist_suggest", saved(tmp_path, MIXED))
    assert (done.status, [row["text"] for row in done.rows]) == (0, TEXTS)
    assert WITHHELD in done.err


@pytest.mark.parametrize("way", ["page", "paste", "api"])
def test_every_way_in_stores_the_same(owner, way):
    project, file = scenes.project("gist", owner), ContentFile(MIXED.encode(), "in.txt")
    if way == "api":
        script(owner).post(api("imports", project.pk), {"files": file})
    else:
        sent = {"files": file} if way == "page" else {"text": MIXED}
        scenes.browser(owner).post(scenes.url("add", project), sent)
    scenes.work()
    job = project.lineage.jobs.get(task="import_judgments")
    assert (job.status, job.problems) == ("done", []) and WITHHELD in scenes.told(job)
    stored = [(one.document.text.strip(), one.status) for one in project.items.order_by("pk")]
    assert stored == [(TEXTS[0].strip(), "official"), (TEXTS[1].strip(), "open")]


@pytest.mark.parametrize(
    "text",
    [with_line_numbers(judgment(1)), judgment(1).replace("\n二、", "\nPage 1 of \n二、")],
    ids=["line numbers", "footer"],
)
def test_margins_are_not_on_the_screen_in_the_digest_or_in_the_gist(owner, text):
    project = scenes.project("gist", owner, labels_required=1)
    scenes.add(project, [{"text": text}])
    item = project.items.get()
    page = html.fromstring(scenes.browser(owner).get(item.judgment.get_absolute_url()).text)
    shown = page.get_element_by_id("judgment").text_content()
    assert "".join(shown.split()) == "".join(judgment(1).split())

    scenes.answer(owner, item, [(text.index("二、"), text.index("原審未察"))])
    gist = RULES[1].removeprefix("按")
    digest = [one.text for one in word_file(project, owner, full_texts=True).paragraphs]
    assert gist in digest and f"二、{RULES[1]}原審未察，自有可議。" in digest
    assert project.items.get().judgment.gist == gist
