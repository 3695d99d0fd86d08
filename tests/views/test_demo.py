from io import StringIO

import pytest
from django.core.management import call_command
from django.urls import reverse

from annotate.models import Document, Project
from tests.support import scenes
from tests.views.routes import CAUSAL_ONLY, IN_A_PROJECT, paths

GIST_PAGES = {
    "judgment",
    "correct_judgment",
    "archive",
    "digest_issues",
    "sign_off",
    "sign_off_gist",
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


def test_loading_the_demonstration_twice_adds_nothing(transactional_db):
    call_command("demo", stdout=StringIO())
    first = Document.objects.count()
    call_command("demo", stdout=StringIO())
    assert (Project.objects.count(), Document.objects.count()) == (2, first)
    assert all(scenes.items(project) for project in Project.objects.all())
