"""A new version goes live only if it is no worse."""

from dataclasses import replace

import pytest

from annotate.actions.refusals import Refusal, Stale
from annotate.actions.versions.promote_version import (
    discard_version,
    pin_version,
    promote_version,
    roll_back_version,
)
from annotate.actions.versions.request_training import retrain_now
from annotate.jobs import compare_versions
from annotate.models import Item
from annotate.tasks.gist.training import GistTraining
from annotate.tasks.gist.training_data import confirmed_judgments
from models_app import versions
from models_app.causal.model import CausalModel
from models_app.gist.model import GistModel
from models_app.problems import spell_out
from tests.support import scenes
from tests.support.scenes import member


@pytest.fixture
def project(owner):
    made = scenes.project("causal", owner, labels_required=1)
    # In ため alone, so that no bootstrap makes a version before there are labels.
    scenes.add(made, scenes.corpus(450)[2::3])
    return made


@pytest.fixture
def admin(project, owner):
    return member(project, owner)


def confirm(project, count):
    """By a rule that the starter cannot know: only weather is a cause."""
    for item in scenes.items(project)[:count]:
        causal = {"雨", "雪"} & set(item.pair.clauses.cause)
        label = "causal" if causal else "not_causal"
        Item.objects.filter(pk=item.pk).update(status="confirmed", label=label)


def train(admin):
    job = retrain_now(admin)
    scenes.work()
    return scenes.told(job)


def in_use(project):
    return project.lineage.active.number


def test_a_better_version_is_judged_on_labels_that_it_never_saw_and_goes_live(project, admin):
    confirm(project, 99)
    assert "too few labels to judge it: 0 held out, and 20 are needed" in train(admin)
    assert in_use(project) == 1
    confirm(project, 51)
    held = compare_versions.held_out(project)
    assert "On 30 held-out pairs" in (told := train(admin))
    assert "went live, since it was no worse" in told
    seen = [set(one.card.documents) for one in project.lineage.versions.all()]
    assert sorted(map(len, seen)) == [0, 99, 120]
    assert all(held.isdisjoint(some) for some in seen)
    assert in_use(project) == 2
    assert "Nothing has changed" in train(admin)


def test_a_worse_version_is_kept_aside_with_its_reason_and_not_made_twice(
    project, admin, monkeypatch
):
    fit = CausalModel.fit

    def learn_the_opposite(documents, labelled, **options):
        return fit(
            documents, labelled=[replace(x, causal=not x.causal) for x in labelled], **options
        )

    monkeypatch.setattr(CausalModel, "fit", learn_the_opposite)
    confirm(project, 120)
    train(admin)
    assert {item.proposed_by.number for item in scenes.items(project)} == {in_use(project)} == {0}
    page = scenes.browser(admin.user).get(scenes.url("models", project)).text
    assert "kept aside, since it was worse" in page
    assert "Nothing has changed" in train(admin)
    promote_version(admin, project.lineage.versions.get(number=1))
    scenes.work()
    assert {item.proposed_by.number for item in scenes.items(project)} == {1}


def test_gists_are_judged_by_f1_and_never_on_the_evaluation_set(owner, colleague, monkeypatch):
    monkeypatch.setattr(GistTraining, "fewest_to_compare", 2)
    fit, cuts = GistModel.fit, iter([0.0, 1.0])
    monkeypatch.setattr(
        GistModel, "fit", lambda *a, **k: replace(fit(*a, **k), threshold=next(cuts))
    )
    project = scenes.project("gist", owner, colleague)
    scenes.add(project, scenes.judgments(10, official=True) + scenes.judgments(2, start=10))
    for item in scenes.drawn(evaluation := scenes.draw(project, owner, colleague)):
        for user in (owner, colleague):
            scenes.answer(user, item, scenes.sentences(item, 0))
    assert "On 2 held-out judgments its F1 was" in train(member(project, owner))
    scenes.adjust(project, recipe_changes="trees=5")
    scenes.work()
    assert "F1 was 0.000" in spell_out(project.lineage.versions.get(number=2).verdict[0])
    assert in_use(project) == 1
    ordinary = {one.wording_digest for one in confirmed_judgments(project)}
    assert len(ordinary) == 10 and project.task.training.label_names(project) == ordinary
    assert evaluation.scores.filter(version__number=2).exists()


def test_a_pin_holds_and_a_roll_back_is_not_undone_on_trust(project, admin):
    confirm(project, 5)
    train(admin)
    pin_version(admin, first := project.lineage.active, True)
    confirm(project, 5)
    assert "was pinned" in train(admin)
    pin_version(admin, first, False)
    roll_back_version(admin, first)
    with pytest.raises(Stale):
        roll_back_version(admin, first)
    assert "Nothing has changed" in train(admin)
    confirm(project, 5)
    assert "an admin chose" in train(admin)
    assert {item.proposed_by.number for item in scenes.items(project)} == {in_use(project)} == {0}
    confirm(project, 130)
    assert "no worse" in train(admin)
    assert list(map(str, project.events.filter(category="model").order_by("pk"))) == [
        "Put version 1 in use.",
        "Pinned version 1.",
        "Unpinned version 1.",
        "Rolled back to version 0.",
        "Put version 4 in use.",
    ]


def test_pruning_keeps_the_starter_the_newest_and_a_way_back(
    transactional_db, project, admin, monkeypatch
):
    monkeypatch.setattr(versions, "NEWEST_KEPT", 1)
    for number in range(1, 6):
        confirm(project, 1)
        train(admin)
        if number == 3:
            pin_version(admin, project.lineage.active, True)
    every = list(project.lineage.versions.order_by("number"))
    assert [one.number for one in every if not one.pruned] == [0, 2, 3, 5]
    assert all(one.path.exists() != one.pruned for one in every)
    for act, version in (
        (promote_version, every[1]),
        (discard_version, every[0]),
        (discard_version, every[3]),
    ):
        with pytest.raises(Refusal):
            act(admin, version)
    discard_version(admin, every[5])
    assert not every[5].path.exists()
