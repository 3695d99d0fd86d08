import re

import pytest

from annotate.actions.queue.assign_items import assign_chosen_items
from annotate.actions.queue.claim_items import claim_next_items
from annotate.actions.refusals import Refusal
from annotate.actions.versions.promote_version import promote_version
from annotate.actions.versions.request_training import retrain_now
from annotate.tasks.base.answers import Submission
from annotate.tasks.causal.runs.control_bootstrap import (
    continue_now,
    start_bootstrap,
    stop_bootstrap,
)
from models_app.causal.scorers.classifier import PairClassifier
from models_app.problems import spell_out
from tests.models_app.causal.fiction import corpus
from tests.support import scenes
from tests.support.decisions import skip_item
from tests.support.scenes import answer, member

RECIPE = "fast,rounds=2,stop_when_worse=no,agreement=no"


@pytest.fixture
def project(owner, colleague):
    made = scenes.project("causal", owner, colleague, labels_required=1)
    scenes.add(made, [{"text": text} for text in corpus()])
    return made


def run_of(project, owner, recipe=RECIPE, review_size=0):
    run = start_bootstrap(member(project, owner), recipe, 0, review_size)
    return worked(run)


def worked(run):
    scenes.work()
    run.refresh_from_db()
    return run


@pytest.mark.slow
def test_a_round_waits_for_people_and_uses_their_answers(project, owner, colleague, monkeypatch):
    run = run_of(project, owner, review_size=3)
    assert (run.waiting, run.asked_round, len(run.rounds)) == (True, 1, 1)
    with pytest.raises(Refusal, match="under way"):
        run_of(project, owner)
    asked = [review.item for review in claim_next_items(member(project, colleague), 3)]
    assert set(asked) == set(run.awaited.all())
    assert "3 of 3 pairs are still" in scenes.browser(owner).get(run.get_absolute_url()).text

    seen, train = [], PairClassifier.train
    monkeypatch.setattr(
        PairClassifier, "train", lambda *a, **k: seen.append(a[:2]) or train(*a, **k)
    )
    for item, label in zip(asked, ("causal", "not_causal", "bad_split"), strict=True):
        assert worked(run).asked_round == 1
        answer(colleague, item, label)
    worked(run)
    assert (run.waiting, run.asked_round) == (True, 2)
    assert [run.rounds[1][name] for name in ("labels", "accepted", "rejected")] == [2, 1, 1]
    [(self_made, labels)] = seen
    assert {one.pair: one.causal for one in labels} == {
        asked[0].pair.clauses: True,
        asked[1].pair.clauses: False,
    }
    added = self_made[run.rounds[0]["training_size"] :]
    positives = {(one.pair.cause, one.pair.effect) for one in added if one.causal}
    assert positives
    assert positives.isdisjoint((at.pair.clauses.cause, at.pair.clauses.effect) for at in asked)

    continue_now(member(project, owner), run)
    assert worked(run).version.details["labels"] == 2
    assert (len(run.rounds), run.checkpoints.exists()) == (3, False)
    assert not project.items.filter(status="open", position__lt=1).exists()


@pytest.mark.slow
def test_later_labels_build_on_the_bootstrap(project, owner):
    run = run_of(project, owner)
    assert project.lineage.active.number == 0
    promote_version(member(project, owner), run.version)
    scenes.work()
    first, unopened = scenes.items(project)[:2]
    assert unopened.proposed_by == run.version
    answer(owner, first, "not_causal")
    retrain_now(member(project, owner))
    scenes.work()
    newest = project.lineage.versions.latest("number")
    assert (newest.bootstrap_number, newest.details["labels"]) == (run.number, 1)
    assert newest.details["rounds"] == run.rounds


@pytest.mark.slow
def test_the_run_page_reports_on_a_frozen_set_that_never_trains(project, owner, colleague):
    labellers = [member(project, user) for user in (owner, colleague)]
    evaluation = scenes.draw_set(labellers[0], labellers, {"ので": 2, "ため": 2}, 1)
    for item in scenes.drawn(evaluation):
        for user in (owner, colleague):
            answer(user, item, "causal" if item.pair.family == "ので" else "not_causal")
    run, client = run_of(project, owner), scenes.browser(owner)
    assert {(one["evaluation"]["pairs"], one["labels"]) for one in run.rounds} == {(4, 0)}
    assert "The model of round 2 became" in client.get(run.get_absolute_url()).text
    url = scenes.url("run_round", project, run.pk)
    page = client.get(url, {"round": 2, "set": "evaluation"}).text
    assert all(item.pair.clauses.cause in page for item in scenes.drawn(evaluation))
    assert client.get(url, {"round": 3}).status_code == 404


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ("fewest_positives=3000", "too small for a bootstrap"),
        ("least_confidence=99", "pool ran out in round 1"),
        ("neural=frozen,encoder=/absent/folder", "could not be loaded"),
    ],
)
@pytest.mark.slow
def test_a_run_that_cannot_work_says_why_and_keeps_the_model(project, owner, changes, cause):
    before = project.lineage.active
    run = run_of(project, owner, f"fast,{changes}")
    page = scenes.browser(owner).get(run.get_absolute_url()).text
    assert cause in page and "The model in use stays" in page
    assert (project.lineage.active, run.unfinished, run.checkpoints.exists()) == (
        before,
        False,
        False,
    )


@pytest.mark.slow
def test_a_waiting_run_can_be_stopped(project, owner):
    run = run_of(project, owner, review_size=2)
    stop_bootstrap(member(project, owner), run)
    assert spell_out(worked(run).stopped) == "An admin stopped it."
    assert (run.version, run.checkpoints.exists()) == (None, False)
    assert run_of(project, owner).number == 2


def test_only_a_site_admin_changes_a_recipe_and_a_slip_is_named(pairs, owner):
    url, form = scenes.url("new_run", pairs), {"recipe": "best", "seed": 0, "review_size": 0}
    assert (
        "rounds must be from"
        in scenes.browser(owner).post(url, form | {"changes": "rounds=99"}).text
    )
    scenes.browser(scenes.join(pairs, "clerk", "admin")).post(url, form | {"changes": "encoder=/x"})
    assert pairs.runs.get().recipe == "best"


@pytest.mark.slow
def test_awaited_pairs_come_first_and_the_page_says_who_has_them(project, owner, colleague):
    who = member(project, colleague)
    run = run_of(project, owner, review_size=3)
    others = project.items.filter(status="open").exclude(pk__in=run.awaited.all())
    assign_chosen_items(member(project, owner), who, others.values_list("pk", flat=True)[:6])
    first, *rest = claim_next_items(who, 6)[:3]
    assert {review.item for review in (first, *rest)} == set(run.awaited.all())
    skip_item(who, Submission(first.pk, 0))
    page = scenes.browser(owner).get(run.get_absolute_url())
    assert page.context["delays"] == {colleague: {"claimed": 2, "skipped": 1}}
    assert re.search(r"colleague</th>\D+2\D+0\D+1<", page.text)
