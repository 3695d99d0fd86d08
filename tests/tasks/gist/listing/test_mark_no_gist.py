"""The list by priority, and marking many judgments as having no gist."""

import pytest

from annotate.actions.queue.claim_items import claim_item, claimable_items
from annotate.tasks.gist.listing.mark_no_gist import mark_no_gist, undo_no_gist
from annotate.tasks.gist.triage.models import Triage
from tests.api.conftest import api, script
from tests.support import scenes
from tests.support.scenes import answer, member, sentences, url


@pytest.fixture
def project(owner, colleague):
    made = scenes.project("gist", owner, colleague, labels_required=1)
    scenes.add(made, scenes.judgments(4))
    return made


def keys_of(project):
    return list(project.items.order_by("pk").values_list("pk", flat=True))


def test_the_list_sorts_by_priority_and_shows_the_best_passage(project, colleague):
    keys = keys_of(project)
    for key, priority in zip(keys, (0.2, 0.9, 0.1, 0.5), strict=True):
        Triage.objects.filter(pk=key).update(priority=priority)
    expected, asked = [keys[at] for at in (1, 3, 0, 2)], {"order": "priority"}
    page = scenes.browser(colleague).get(url("judgments", project), asked)
    rows = page.context["rows"]
    assert [row.judgment.pk for row in rows] == expected and "Priority 90%" in page.text
    assert rows[0].passage.text and rows[0].passage.text[:20] in page.text
    found = script(colleague).get(api("items", project.pk), asked).json()["results"]
    assert [one["id"] for one in found] == expected and found[0]["priority"] == 0.9


def test_blind_judgments_show_no_priority_and_must_be_read(project, colleague):
    scenes.adjust(project, blind_percent=100)
    page = scenes.browser(colleague).get(url("judgments", project))
    assert {(row.priority, row.passage) for row in page.context["rows"]} == {(None, None)}
    assert mark_no_gist(member(project, colleague), keys_of(project)) == []


def test_many_are_marked_at_once_and_go_back_on_undo(project, owner, colleague):
    answered, held, *free = project.items.order_by("pk")
    answer(colleague, answered, sentences(answered, 3))
    claim_item(member(project, owner), held)
    pages = scenes.browser(colleague)
    page = pages.post(url("mark_no_gist", project), {"item": keys_of(project)}, follow=True)
    assert list(project.items.filter(label="no_gist").order_by("pk")) == free
    assert "Marked as having no gist: 2." in page.text and "not yours to answer: 2." in page.text
    pages.post(url("undo_no_gist", project), {"item": page.context["just_marked"]})
    assert set(claimable_items(project, owner)) == set(free)
    assert project.items.get(pk=answered.pk).label == "gist"


def test_an_undo_leaves_an_answer_that_was_changed_or_settled(project, owner, colleague):
    changed, settled, untouched, _ = project.items.order_by("pk")
    keys = mark_no_gist(member(project, colleague), [changed.pk, settled.pk, untouched.pk])
    answer(colleague, changed, sentences(changed, 3))
    scenes.rule(owner, settled, [])
    assert undo_no_gist(member(project, colleague), keys) == [untouched.pk]
