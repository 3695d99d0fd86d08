import re
from html import unescape
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.test import Client
from django.urls import reverse

from annotate.actions.projects.add_sample_answers import add_sample_answers
from annotate.actions.projects.load_demonstration import load_demonstration
from annotate.actions.queue.claim_items import claim_item
from annotate.models import Decision, Document, Event, Project, User
from annotate.models.people import SAMPLE_USERNAMES
from annotate.tasks.causal.database.models import Tally
from annotate.tasks.gist.models import SearchEntry
from models_app import stored
from models_app.jobs.perform import perform
from models_app.models import Job, Lineage, ModelVersion
from tests.jobs.test_export import exported, inside
from tests.support import scenes
from tests.views.routes import CAUSAL_ONLY, IN_A_PROJECT, paths

GIST_PAGES = {
    "judgment",
    "correct_judgment",
    "archive",
    "digest_issues",
    "sign_off",
    "sign_off_gist",
    "preview_withdrawn",
    "withdrawn",
}


@pytest.mark.slow
def test_every_page_opens_on_the_demonstration_before_and_after_answers(owner, colleague):
    client = scenes.browser(owner)
    client.post(reverse("demo"))
    scenes.work()
    for project in Project.objects.all():
        project.memberships.create(user=colleague)
        scenes.adjust(project, labels_required=2, check_percent=10)
        item = scenes.items(project)[0]
        choices = (
            (scenes.sentences(item, 3), []) if project.kind == "gist" else ("causal", "not_causal")
        )
        for user, choice in [(None, None), *zip((owner, colleague), choices, strict=True)]:
            if user:
                scenes.answer(user, item, choice, comment="架空", seconds=2)
            keys = {"item_id": [item.pk], "job_id": [], "review_id": [], "member_id": []}
            for name in IN_A_PROJECT:
                for path in paths(name, project.pk, **keys):
                    response = client.get(path, follow=True)
                    response.getvalue()
                    hidden = name in ("item", "sign_off_gist") and not user
                    absent = name in (CAUSAL_ONLY if project.kind == "gist" else GIST_PAGES)
                    expected = (404,) if absent else (403,) if hidden else (200, 405)
                    assert response.status_code in expected, path
    assert "Demo: fictional judgments" in client.get("/").text


def test_the_command_fills_every_stop_of_the_tour_and_leaves_work_to_do(owner):
    call_command("demo", stdout=StringIO())
    first = Document.objects.count(), Decision.objects.count()
    call_command("demo", stdout=StringIO())
    gists, pairs = Project.objects.order_by("pk")
    assert [add_sample_answers(project) for project in (gists, pairs)] == [0, 0]
    assert (Document.objects.count(), Decision.objects.count()) == first
    assert set(Job.objects.values_list("status", flat=True)) == {"done"}
    assert pairs.connectives == pairs.task.settings.defaults["connectives"]
    for project in (gists, pairs):
        rows = project.task.demonstration.answers_file.read_text(encoding="utf-8").splitlines()
        assert project.items.filter(answers=2).count() == len(rows)
        assert len(scenes.items(project)) >= 5

    client = scenes.browser(owner)
    stops = re.findall(r'<li><a href="(.*?)">(.*?)</a> <small>', client.get("/").text)
    pages = {title: client.get(unescape(url), follow=True) for url, title in stops}
    assert all("A language model wrote" in page.text for page in pages.values())
    digest = pages["Read a finished digest"].context
    assert digest["issue"].sent_at and len(digest["rows"]) == 3
    assert "虛構字第9號" in pages["Settle a dispute"].text
    assert len(pages["Follow the causal graph"].context["found"].chains) >= 3
    # The table is 19, 1 / 3, 18: chance agreement is (20 * 22 + 21 * 19) / 41 ** 2.
    assert "kappa is <strong>0.81" in pages["See how far the answers agree"].text
    assert pairs.lineage.active.details["evidence"]["against_starter"]["count"] == 37
    assert "Version 1 makes the proposals" in pages["See what the model learnt"].text
    card = inside(exported(pairs, owner, "jsonl", everyone=False))["README.md"]
    assert b"model-labelled samples" in card


def test_sample_accounts_take_no_seat_from_a_visitor_and_let_nobody_in(owner):
    load_demonstration()
    pairs = Project.objects.get(kind="causal")
    importing, sampling = pairs.lineage.jobs.order_by("pk")
    client = scenes.browser(owner)
    assert not perform(sampling.pk) and perform(importing.pk)
    assert "Preparing" in (home := client.get("/").text) and "tour" not in home
    opened = pairs.items.get(document__external_id="架空-02")
    claim_item(scenes.member(pairs, owner), opened)
    assert perform(sampling.pk) and not opened.decisions.exists()

    samples = User.objects.filter(decisions__isnull=False).distinct()
    assert {one.username for one in samples} == set(SAMPLE_USERNAMES)
    for one in samples:
        assert not (one.is_active or one.has_usable_password() or one.memberships.exists())
    with pytest.raises(CommandError, match="nobody can sign in"):
        call_command("reset_link", SAMPLE_USERNAMES[0])
    User.objects.filter(pk=owner.pk).update(is_active=False)
    assert not Client().get(reverse("sign_in")).context["anyone_exists"]()


def test_removing_it_leaves_the_site_as_it_was(owner, pairs, django_capture_on_commit_callbacks):
    def site():
        tables = (Project, Lineage, ModelVersion, Job, Document, Decision, User, SearchEntry, Tally)
        return [table.objects.count() for table in tables], sorted(stored.folders_in("models"))

    before, client = site(), scenes.browser(owner)
    assert "fictional." not in client.get(pairs.get_absolute_url()).text
    load_demonstration()
    scenes.work()
    gists = Project.objects.get(kind="gist")
    erased, answered, *_ = scenes.items(gists)
    client.post(scenes.url("erase", gists, erased.pk))
    scenes.answer(owner, answered, [])
    assert gists.erasures.exists() and "Answers: 1." in client.get(reverse("remove_demo")).text

    scenes.browser(scenes.person("second", is_superuser=True)).post(reverse("remove_demo"))
    User.objects.filter(username="second").delete()
    busy = Job.objects.filter(lineage__project__is_demo=True, task="import_corpus")
    busy.update(status="running")
    assert "under way" in client.post(reverse("remove_demo"), follow=True).text
    assert Project.objects.count() == 3
    busy.update(status="done")
    with django_capture_on_commit_callbacks(execute=True):
        assert "Load the demonstration" in client.post(reverse("remove_demo"), follow=True).text
    assert site() == before
    assert Event.objects.filter(project=None, category="erasure").count() == 2
