"""The export page, and what the log says of it."""

import re
from html import unescape

import pytest

from tests.support import scenes
from tests.support.scenes import url

pytestmark = pytest.mark.slow


@pytest.fixture
def project(owner):
    made = scenes.project("gist", owner, labels_required=1)
    scenes.add(made, scenes.judgments(2))
    for item in scenes.items(made):
        scenes.answer(owner, item, scenes.sentences(item, 3))
    return made


def submit(client, page, name, **fields):
    action = re.search(f'action="([^"]*/exports/{name}[^"]*)"', page.text)[1]
    return client.post(unescape(action), fields, follow=True)


def test_the_page_keeps_its_filter_and_format_and_masks_each_digest_anew(project, owner):
    client = scenes.browser(owner)
    page = client.get(url("exports", project), {"words": "第9001號"})
    page = submit(client, page, "digest", unmasked="on")
    page = submit(client, page, "labels", scope="everyone", format="csv")
    assert "It would hold 1 gist." in page.text and 'name="unmasked">' in page.text
    assert (page.context["form"]["scope"].value(), page.context["form"]["format"].value()) == (
        "everyone",
        "csv",
    )
    page = submit(client, page, "digest")
    assert "It would hold 1 gist." in page.text
    digests = project.lineage.jobs.filter(arguments__format="docx").order_by("pk")
    assert [job.arguments["mask"] for job in digests] == [False, True]
    assert len({job.arguments["filters"] for job in digests}) == 1


def test_the_log_says_downloaded_only_of_a_download(project, owner):
    def logged():
        return list(map(str, project.events.filter(category="export").order_by("pk")))

    client = scenes.browser(owner)
    client.post(url("export_digest", project))
    path = url("download_export", project, project.lineage.jobs.get(task="export").pk)
    assert client.get(path).status_code == 302
    scenes.work()
    client.post(url("export_digest", project), {"printable": ""})
    assert logged() == ["Made the export digest-masked.docx.", "Opened a printable digest."]
    assert client.get(path).getvalue().startswith(b"PK")
    assert logged()[2:] == ["Downloaded digest-masked.docx."]
