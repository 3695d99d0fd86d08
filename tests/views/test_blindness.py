"""Two worlds differ only in what a person must not learn. Every route must answer both alike."""

import re
from contextlib import contextmanager
from itertools import product

import pytest
from django.db import connection, transaction

from annotate.actions.disputes.settle_item import post_message
from annotate.actions.queue.claim_items import claim_item, claim_next_items
from annotate.actions.refusals import Refusal
from annotate.api.urls import in_a_project
from annotate.tasks.base.answers import Submission
from annotate.tasks.gist.models import Judgment
from tests.api.conftest import api, script
from tests.support import scenes
from tests.support.decisions import undo_decision
from tests.support.scenes import answer, member, url
from tests.views.routes import IN_A_PROJECT, paths

TOKENS_AND_TIMES = re.compile(
    r'value="\w{64}"|\.\d{6}\+|\d{4}-\d\d-\d\d|\d\d:\d\d(:\d\d)?'
    r"|\w+\s(seconds?|minutes?) ago|(?<=>)now(?=<)"
)
DESTRUCTIVE = {"erase", "remove", "invite", "reset_password", "retrain"}


@pytest.fixture(params=["causal", "gist"])
def project(request, owner, colleague):
    made = scenes.project(request.param, owner, colleague)
    scenes.add(made, scenes.judgments(5) if made.kind == "gist" else scenes.corpus(45))
    return made


@pytest.fixture(params=["annotator", "admin"])
def cast(request, owner, colleague):
    """Who looks, and who has answered."""
    return (owner, colleague) if request.param == "admin" else (colleague, owner)


@contextmanager
def undone():
    """Keys come out the same each time. Only SQLite rolls its counters back by itself."""
    counters = []
    if connection.vendor == "postgresql":
        (cursor := connection.cursor()).execute("select sequencename, last_value from pg_sequences")
        counters = cursor.fetchall()
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
    for name, last in counters:
        cursor.execute("select setval(%s, %s, %s)", [name, last or 1, bool(last)])


def choice(item, world):
    if item.project.kind == "gist":
        return scenes.sentences(item, 3, 4) if world else []
    return "causal" if world else "not_causal"


def answer_in(world, user, item):
    answer(user, item, choice(item, world), comment="秘密" * world, unsure=world, seconds=1 + world)


def everything_seen(user, project, items):
    client, who = scenes.browser(user), member(project, user)
    seen = {}

    def look(label, response):
        body = TOKENS_AND_TIMES.sub("", response.getvalue().decode())
        seen[label] = response.status_code, response.get("Location"), body

    couple = "first={}&second={}".format(*sorted(one.user_id for one in project.memberships.all()))
    queries = {
        "disputes": ["show=settled", "show=flagged"],
        "judgments": ["status=confirmed", "status=disputed", "within=gists&words=所謂"],
        "judgment": ["outcome"],
        "cell": [couple, f"{couple}&cell=both", "bad_split", "condition=blind", "stretch=1"]
        + [f"person={one.user_id}&unlike=model" for one in project.memberships.all()],
    }
    keys = {
        "number": [1],
        "item_id": [item.pk for item in items],
        "review_id": list(
            project.reviews.exclude(user=user).order_by("pk").values_list("pk", flat=True)[:1]
        ),
        "job_id": [],
        "member_id": [],
    }
    look("home", client.get("/"))
    for name, route in IN_A_PROJECT.items():
        scopes = ["set=1"] if str(route.pattern).startswith("agreement") else []
        for path in paths(name, project.pk, **keys):
            for query in ["", *scopes, *queries.get(name, [])]:
                look(f"{path}?{query}", response := client.get(f"{path}?{query}"))
            if response.status_code == 405 and name not in DESTRUCTIVE:
                with undone():
                    fields = {"text": "?", "seen": 0, "label": "causal", "spans": "[]"}
                    look(f"POST {path}", client.post(path, fields, follow=True))
    with undone():
        token = script(user)
        for route in in_a_project:
            for key in product(*(keys.get(name, []) for name in route.pattern.converters)):
                path = api(route.name, project.pk, *key)
                for query in ("", "status=confirmed", "show=flagged") if not key else ("",):
                    look(f"{path}?{query}", token.get(f"{path}?{query}"))
        look("seats", token.post(api("queue", project.pk), {"count": 3}, "application/json"))
    look("hand", client.post(url("refresh", project), {}, "application/json"))
    for review in who.reviews.filter(item__in=items).order_by("pk"):
        with undone():
            card = {"id": review.pk, "revision": review.revision}
            look(f"undo {review.pk}", scenes.send(client, project, card, action="undo"))
    return seen


def differences(viewer, project, items, build):
    worlds = []
    for world in (False, True):
        with undone():
            build(world)
            worlds.append(everything_seen(viewer, project, items))
    assert worlds[0].keys() == worlds[1].keys()
    assert sum(status == 200 for status, _, _ in worlds[0].values()) > 8
    return [label for label in worlds[0] if worlds[0][label] != worlds[1][label]]


@pytest.mark.slow
def test_nothing_gives_away_an_answer_on_an_item_still_to_label(project, cast):
    viewer, other = cast
    held, waiting = items = scenes.items(project)[:2]
    claim_item(member(project, viewer), held)

    def build(world):
        answer_in(world, other, held)
        answer_in(world, other, waiting)

    assert differences(viewer, project, items, build) == []


@pytest.mark.slow
def test_nothing_gives_away_a_set_s_answers_until_one_s_own_part_is_done(project, cast):
    viewer, other = cast
    *done, owed = items = scenes.drawn(
        scenes.draw(project, *cast, size=1 + (project.kind == "gist"))
    )
    for item in done:
        answer_in(True, viewer, item)

    def build(world):
        for item in items:
            answer_in(world, other, item)

    assert differences(viewer, project, [done[0], owed], build) == []


@pytest.mark.slow
def test_nothing_gives_away_the_model_s_view_of_blind_items(project, cast):
    viewer, _ = cast
    scenes.adjust(project, blind_percent=100)
    items = scenes.items(project)[:1]

    def build(world):
        score = 0.9 if world else 0.1
        project.items.update(probability=None if project.kind == "gist" else score)
        for judgment in Judgment.objects.all():
            judgment.scores = [[*sentence, score] for sentence in judgment.sentences]
            judgment.save()
        items[1:] = scenes.drawn(scenes.draw(project, *cast, size=1))[:1]

    assert differences(viewer, project, items, build) == []


@pytest.mark.slow
def test_the_comparison_does_notice_answers_that_may_be_seen(pairs, owner, colleague):
    item = scenes.items(pairs)[0]
    answer_in(True, owner, item)
    found = differences(owner, pairs, [item], lambda world: answer_in(world, colleague, item))
    assert {f"{item.get_absolute_url()}?", f"{url('labels_csv', pairs)}?"} <= set(found)


@pytest.mark.slow
def test_the_earlier_text_does_not_give_away_its_revision(gists, cast):
    viewer, other = cast
    scenes.adjust(gists, labels_required=1)
    earlier, [row] = scenes.items(gists)[0], scenes.judgments(1)

    def build(world):
        answer_in(world, other, earlier)
        scenes.add(gists, [row | {"text": row["text"].replace("貨物", "現金")}])

    assert differences(viewer, gists, [earlier], build) == []


@pytest.mark.parametrize("name", ["disputes", "cell", "labels_csv"])
def test_an_answer_is_final_once_the_other_s_was_seen(pairs, owner, colleague, name):
    item = scenes.items(pairs)[0]
    answer(owner, item, "causal")
    answer(colleague, item, "not_causal")
    scenes.browser(owner).get(url(name, pairs))
    with pytest.raises(Refusal, match="can no longer change"):
        answer(owner, item, "not_causal")


def test_whoever_read_an_outcome_is_never_asked_to_label_it(gists, owner, colleague):
    scenes.adjust(gists, labels_required=1)
    item = scenes.items(gists)[0]
    answer_in(True, owner, item)
    page = scenes.browser(colleague).get(url("judgment", gists, item.pk))
    assert page.context["shown"] == "outcome"
    scenes.adjust(gists, labels_required=2)
    assert item not in [review.item for review in claim_next_items(member(gists, colleague), 3)]


def test_an_admin_who_saw_a_dispute_does_not_get_it_after_an_undo(pairs, owner, colleague):
    item, third = scenes.items(pairs)[0], scenes.join(pairs, "third")
    answer(third, item, "causal")
    review = answer(colleague, item, "not_causal")
    scenes.browser(owner).get(url("disputes", pairs))
    undo_decision(member(pairs, colleague), Submission(review.pk, 1))
    assert claim_item(member(pairs, owner), item) is None


def test_an_annotator_sees_a_dispute_only_if_they_are_party_to_it(pairs, owner, colleague):
    item = scenes.items(pairs)[0]
    answer_in(True, owner, item)
    answer_in(False, colleague, item)
    post_message(member(pairs, owner), item, "相談です")
    assert "相談です" in scenes.browser(colleague).get(item.get_absolute_url()).text
    third = scenes.browser(scenes.join(pairs, "third"))
    assert third.get(item.get_absolute_url()).status_code == 403
