"""The sentence is fictional."""

import random
from contextlib import suppress
from importlib import import_module

import pytest
from django.db.migrations.loader import MigrationLoader

from annotate.actions.queue.claim_items import claim_next_items
from annotate.actions.refusals import Refusal
from annotate.models import Decision, Item
from annotate.tasks.base.answers import Submission
from annotate.tasks.causal.training_data import causal_data
from tests.support import scenes
from tests.support.decisions import (
    label_item,
    send_recut,
    skip_item,
    undo_decision,
    withdraw_answer,
)
from tests.support.scenes import member

TEXT = "朝から風が吹き、橋が壊れたので、船が遅れた。"
WHOLE, SHORT, SHORTEST = "朝から風が吹き、橋が壊れた", "風が吹き、橋が壊れた", "橋が壊れた"


@pytest.fixture(params=[1, 2], ids=["one label", "two labels"])
def project(request, owner, colleague):
    made = scenes.project("causal", owner, colleague, labels_required=request.param)
    pair = {"cause": WHOLE, "connective": "ので", "effect": "船が遅れた"}
    scenes.add(made, [{"text": TEXT, **pair}])
    return made


def on(review):
    review.refresh_from_db()
    return Submission(review.pk, review.revision)


def cut(who, review, cause):
    return send_recut(who, on(review), [TEXT.index(cause), 13], [16, 21])


def live(project):
    return [pair.clauses.cause for pair in project.pairs.filter(item__status__in=Item.VOTED)]


def hand(who):
    return [review.item.pair.clauses.cause for review in claim_next_items(who, 6)]


def next_card(who):
    return claim_next_items(who, 1)[0]


@pytest.mark.slow
def test_undoing_a_recut_brings_back_the_old_cut_alone(project, owner):
    who = member(project, owner)
    old = cut(who, next_card(who), SHORT)
    assert live(project) == hand(who) == [SHORT]
    assert old.item.pair.likeness in causal_data(project).exclude
    undo_decision(who, on(old))
    assert live(project) == hand(who) == [WHOLE]


def test_another_answer_ends_a_recut_and_undoing_that_answer_restores_it(project, owner):
    who = member(project, owner)
    old = cut(who, next_card(who), SHORT)
    new = label_item(who, on(next_card(who)), "causal")
    label_item(who, on(old), "not_causal")
    assert live(project) == [WHOLE]
    undo_decision(who, on(old))
    new.refresh_from_db()
    assert (live(project), new.label, hand(who)) == ([SHORT], "causal", [])


@pytest.mark.slow
def test_cutting_back_to_the_original_and_undoing_step_by_step(project, owner):
    who = member(project, owner)
    old = cut(who, next_card(who), SHORT)
    new = cut(who, next_card(who), WHOLE)
    assert live(project) == hand(who) == [WHOLE]
    label_item(who, on(old), "causal")
    for review, expected in ((old, WHOLE), (new, SHORT), (old, WHOLE)):
        undo_decision(who, on(review))
        assert live(project) == hand(who) == [expected]


def test_a_second_annotator_gets_the_new_cut_alone_and_can_cut_it_back(project, owner, colleague):
    who, other = member(project, owner), member(project, colleague)
    old = next_card(who)
    claim_next_items(other, 6)
    cut(who, old, SHORT)
    skip_item(who, on(next_card(who)))
    assert hand(other) == [SHORT]
    cut(other, next_card(other), WHOLE)
    assert live(project) == hand(other) == [WHOLE]
    assert label_item(other, on(next_card(other)), "causal").item.status == "disputed"


def test_the_new_cut_comes_before_assigned_work(project, owner):
    who = member(project, owner)
    old = next_card(who)
    scenes.add(project, scenes.corpus(3))
    claim_next_items(who, 6)
    who.reviews.update(assigned=True)
    cut(who, old, SHORT)
    assert hand(who)[0] == SHORT


def test_a_cut_that_others_confirmed_stays(project, owner, colleague):
    who = member(project, owner)
    old = cut(who, next_card(who), SHORT)
    new = skip_item(who, on(next_card(who)))
    for user in [colleague, scenes.join(project, "third")][: project.labels_required]:
        scenes.answer(user, new.item, "causal")
    with pytest.raises(Refusal, match="confirmed this sentence"):
        undo_decision(who, on(old))
    assert (live(project), old.item.decisions.count()) == ([SHORT], 1)


@pytest.mark.slow
def test_whatever_two_people_do_the_sentence_has_one_live_cut(project, owner, colleague):
    chance, people = random.Random(1), [member(project, user) for user in (owner, colleague)]
    for _ in range(120):
        who = chance.choice(people)
        claim_next_items(who, 1)
        if not (seats := list(who.reviews.order_by("pk"))):
            continue
        review, cause = chance.choice(seats), chance.choice([WHOLE, SHORT, SHORTEST])
        with suppress(Refusal):
            if act := chance.choice(
                [None, None, None, undo_decision, undo_decision, skip_item, withdraw_answer]
            ):
                act(who, on(review))
            else:
                cut(who, review, cause)
                assert live(project) == hand(who) == [cause]
        assert len(live(project)) == 1


def test_an_upgrade_retires_an_old_cut_that_was_left_in_the_queue(project, owner):
    who = member(project, owner)
    old = cut(who, next_card(who), SHORT)
    project.items.update(status=Item.Status.OPEN)
    Decision.objects.update(recut_to=None)
    migration = "0010_undo_and_live_cuts"
    apps = MigrationLoader(None).project_state(("annotate", migration)).apps
    import_module(f"annotate.migrations.{migration}").retire_old_cuts(apps, None)
    assert live(project) == [SHORT]
    undo_decision(who, on(old))
    assert live(project) == [WHOLE]
