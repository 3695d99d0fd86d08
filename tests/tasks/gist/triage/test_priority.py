import random

import pytest

from annotate.models import Project
from annotate.tasks.gist.models import Judgment
from annotate.tasks.gist.precedent.api import StoredTriageFields
from annotate.tasks.gist.queueing import order_judgments
from annotate.tasks.gist.triage.hidden import is_hidden
from annotate.tasks.gist.triage.models import Triage
from annotate.tasks.gist.triage.shown import best_passages, by_priority, triage_of
from models_app.gist.reflow import gist_text
from tests.api.conftest import api, script
from tests.support import scenes

pytestmark = pytest.mark.slow

FIELDS = set(StoredTriageFields().fields)


@pytest.fixture
def project(owner, colleague):
    """Twenty judgments whose priorities are all different, and in no order."""
    made = scenes.project("gist", owner, colleague, priority_first=True)
    scenes.add(made, scenes.judgments(20))
    steps = random.Random(0).sample(range(1, 100), 20)
    for item, step in zip(made.items.order_by("pk"), steps, strict=True):
        Triage.objects.filter(pk=item.pk).update(priority=step / 100)
    order_judgments(made, made.items.all())
    return made


def queue(project):
    return [item.pk for item in scenes.items(project)]


def listed(project):
    return list(by_priority(Judgment.objects.all(), project))


def test_new_projects_queue_by_priority_and_others_if_their_admin_chooses(project, owner):
    reply = script(owner).post(api("projects"), {"name": "N", "kind": "gist"}, "application/json")
    assert Project.objects.get(pk=reply.json()["id"]).priority_first
    assert not Project().priority_first
    ranked = list(Triage.objects.order_by("-priority").values_list("pk", flat=True))
    assert queue(project) == ranked == [one.pk for one in listed(project)]

    scenes.adjust(project, priority_first=False)
    assert queue(project) == sorted(ranked)
    Judgment.objects.filter(pk=ranked[-1]).update(disagreement=0.001)
    scenes.adjust(project, priority_first=True, contested_first=True)
    assert queue(project) == [ranked[-1], *ranked[:-1]]


def test_the_list_shows_the_first_choice_as_the_best_passage(project):
    judgment = listed(project)[0]
    best = best_passages(project, [judgment.pk])[judgment.pk]
    assert best.text == gist_text(judgment.text, triage_of(judgment).choices[0]) != ""
    assert best.is_proposed == bool(judgment.proposed_spans) != bool(best.no_proposal_text)


def test_a_blind_judgments_place_does_not_depend_on_its_priority(project):
    scenes.adjust(project, blind_percent=50)
    blind = [item.pk for item in project.items.order_by("pk") if is_hidden(item)]
    assert 0 < len(blind) < 20
    rows = listed(project)[-len(blind) :]
    assert [(one.pk, one.is_hidden, one.priority) for one in rows] == [
        (key, True, None) for key in blind
    ]
    assert best_passages(project, queue(project)).keys() == set(queue(project)) - set(blind)
    for key in blind:
        places = set()
        for priority in (0, 1):
            Triage.objects.filter(pk=key).update(priority=priority)
            order_judgments(project, project.items.all())
            places.add(project.items.get(pk=key).position)
        assert len(places) == 1


def test_the_api_tells_nothing_of_blind_judgments_before_or_after_they_are_opened(project, owner):
    scenes.adjust(project, blind_percent=50)
    client = script(owner)
    told = {
        key: FIELDS & client.get(api("item", project.pk, key)).json().keys()
        for key in queue(project)
    }
    seats = client.post(api("queue", project.pk), {"count": 20}, "application/json").json()["seats"]
    assert {seat["item"]: FIELDS & seat.keys() for seat in seats} == told
    assert told == {item.pk: set() if item.blind else FIELDS for item in project.items.all()}


def test_an_evaluation_set_keeps_no_triage_until_it_is_cancelled(project, owner, colleague):
    evaluation = scenes.draw(project, owner, colleague)
    drawn = set(evaluation.items.values_list("pk", flat=True))
    assert not Triage.objects.filter(pk__in=drawn).exists()
    assert {one.pk for one in listed(project) if one.is_hidden} == drawn
    client = script(owner)
    [seat] = client.post(api("queue", project.pk), {}, "application/json").json()["seats"]
    assert seat["item"] in drawn
    assert not FIELDS & seat.keys()

    client.delete(api("evaluation_set", project.pk, evaluation.number))
    scenes.work()
    assert Triage.objects.filter(pk__in=drawn).count() >= len(drawn) - evaluation.size
    assert [one.pk for one in listed(project) if one.is_hidden] == [seat["item"]]
