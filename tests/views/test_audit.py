import pytest
from django.core.files.base import ContentFile
from django.urls import reverse

from annotate.actions.people import rate_limits
from annotate.models import Attempt, Event
from tests.support import scenes
from tests.support.scenes import member, url


def test_imports_exports_roles_and_erasures_are_logged_with_their_author(gists, owner, colleague):
    client, other = scenes.browser(owner), member(gists, colleague)
    client.post(url("add", gists), {"files": ContentFile(b"x", "<i>a.txt")})
    client.get(url("labels_csv", gists))
    client.post(url("change_role", gists, other.pk), {"role": "practitioner"})
    client.post(url("erase", gists, scenes.items(gists)[0].pk))
    client.post(url("remove", gists, other.pk))
    assert [(one.user, str(one)) for one in gists.events.order_by("pk")] == [
        (owner, "Created the project, and became its admin."),
        (owner, "Uploaded files (1): <i>a.txt"),
        (owner, "Downloaded labels.csv."),
        (owner, "Changed the role of colleague from annotator to practitioner."),
        (owner, "Erased 最高法院112年度台上字第9000號刑事判決."),
        (owner, "Removed colleague."),
    ]
    for path in (url("log", gists), reverse("site_log")):
        page = client.get(path, {"kind": "import"}).text
        assert "&lt;i&gt;a.txt" in page and "labels.csv" not in page
    with pytest.raises(TypeError):
        Event.objects.first().save()


def test_downloads_past_the_rate_are_refused_and_not_logged(pairs, owner):
    key = rate_limits.EXPORTS.spend(owner.pk).key
    Attempt.objects.bulk_create(Attempt(key=key) for _ in range(rate_limits.EXPORTS.most - 2))
    client = scenes.browser(owner)
    assert client.get(url("causes_csv", pairs)).streaming
    assert "The limit for this is 120" in client.get(url("causes_csv", pairs), follow=True).text
    assert pairs.events.filter(category="export").count() == 1


def test_the_status_page_says_which_queues_have_no_worker(gists, owner):
    scenes.add(gists, [{"text": ""}])
    scenes.queue_import(gists, scenes.judgments(1))
    client = scenes.browser(owner)
    page = client.get(reverse("status")).text
    assert "riyu worker --queue train" in page and "Nothing was imported" in page
    assert "No worker is running for the queue “import”" in client.get(url("project", gists)).text
