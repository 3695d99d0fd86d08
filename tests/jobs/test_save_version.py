"""A new version learns every label, and goes live only on evidence that it is no worse."""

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
from annotate.models import Item
from annotate.tasks.gist.training_data import confirmed_judgments
from models_app import versions
from models_app.causal.model import CausalModel
from models_app.gist.model import GistModel
from models_app.jobs.perform import Interrupted, perform
from models_app.updates.evidence import ScoreDifference
from tests.support import scenes
from tests.support.scenes import member

pytestmark = pytest.mark.slow


@pytest.fixture
def project(owner):
    made = scenes.project("causal", owner, labels_required=1)
    # In ため alone, so that no bootstrap makes a version before there are labels.
    scenes.add(made, scenes.corpus(450)[2::3])
    return made


@pytest.fixture
def admin(project, owner):
    return member(project, owner)


@pytest.fixture
def taught(monkeypatch):
    """How many labels each model was taught."""
    counts, retaught = [], CausalModel.retaught

    def counting(model, labelled, **options):
        counts.append(len(labelled))
        return retaught(model, labelled, **options)

    monkeypatch.setattr(CausalModel, "retaught", counting)
    return counts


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


def test_a_version_is_judged_without_some_labels_and_then_learns_them_all(
    project, admin, taught, monkeypatch
):
    confirm(project, 100)
    assert "On 100 held-out pairs" in (told := train(admin))
    assert "went live, since it was no worse" in told
    assert taught == [75, 75, 75, 75, 100]
    confirm(project, 20)
    monkeypatch.setattr(CausalModel, "fit", lambda *_, **__: pytest.fail("It mined again."))
    assert "Version 2 is ready. On 120 held-out pairs" in train(admin)
    learnt = [len(one.card.documents) for one in project.lineage.versions.order_by("number")]
    assert learnt == [0, 100, 120]
    assert "Nothing has changed" in train(admin)


def test_a_version_of_an_earlier_release_is_compared_on_the_labels_that_it_lacks(project, admin):
    confirm(project, 100)
    train(admin)
    (released := project.lineage.active).path.joinpath("labels.json").unlink()
    del released.details["checksums"]
    released.save()
    confirm(project, 20)
    assert "On 20 held-out pairs" in train(admin)
    assert project.lineage.versions.get(number=2).details["labels"] == 120


def test_an_interrupted_training_goes_on_after_its_last_trial(project, admin, taught, monkeypatch):
    confirm(project, 40)
    counting = CausalModel.retaught

    def stop_at_the_third(model, labelled, **options):
        if len(taught) == 2:
            raise Interrupted
        return counting(model, labelled, **options)

    monkeypatch.setattr(CausalModel, "retaught", stop_at_the_third)
    perform((job := retrain_now(admin)).pk)
    monkeypatch.setattr(CausalModel, "retaught", counting)
    scenes.work()
    assert "On 40 held-out pairs" in scenes.told(job)
    assert taught == [30, 30, 30, 30, 40]


def test_a_worse_version_is_kept_aside_with_its_reason_and_not_made_twice(
    project, admin, monkeypatch
):
    retaught = CausalModel.retaught

    def learn_the_opposite(model, labelled, **options):
        return retaught(model, [replace(x, causal=not x.causal) for x in labelled], **options)

    monkeypatch.setattr(CausalModel, "retaught", learn_the_opposite)
    confirm(project, 120)
    train(admin)
    assert {item.proposed_by.number for item in scenes.items(project)} == {in_use(project)} == {0}
    page = scenes.browser(admin.user).get(scenes.url("models", project)).text
    assert "kept aside, since it was worse" in page
    assert "Nothing has changed" in train(admin)
    promote_version(admin, project.lineage.versions.get(number=1))
    scenes.work()
    assert {item.proposed_by.number for item in scenes.items(project)} == {1}


@pytest.mark.parametrize(
    ("errs_more", "outcome"), [(True, "since it tied with the starter"), (False, "It went live")]
)
def test_a_tie_is_reported_as_a_tie(project, admin, monkeypatch, errs_more, outcome):
    tie = ScoreDifference(8, 0.5, 0.5, 0.0, 0.0, errs_more)
    monkeypatch.setattr(ScoreDifference, "between", lambda *_: tie)
    confirm(project, 8)
    assert "That is a tie." in (told := train(admin))
    assert outcome in told and "was worse" not in told
    assert in_use(project) == (not errs_more)


@pytest.mark.parametrize(
    ("new", "high", "outcome"),
    [
        (0.4, -0.05, "since it was worse."),
        (0.4, 0.1, "since it scored lower, though that may be chance."),
        (0.499, -0.001, "since it was worse than the starter."),
        (0.499, 0.1, "since it scored lower than the starter, though that may be chance."),
    ],
)
def test_a_version_is_called_worse_only_where_the_interval_shows_it(
    project, admin, monkeypatch, new, high, outcome
):
    lower = ScoreDifference(8, new, 0.5, -0.2, high, True)
    monkeypatch.setattr(ScoreDifference, "between", lambda *_: lower)
    confirm(project, 8)
    assert outcome in train(admin) and in_use(project) == 0


def test_gists_are_judged_by_f1_and_never_on_the_evaluation_set(owner, colleague, monkeypatch):
    fit, cut = GistModel.fit, 0.0
    monkeypatch.setattr(GistModel, "fit", lambda *a, **k: replace(fit(*a, **k), threshold=cut))
    project = scenes.project("gist", owner, colleague, recipe_changes="trees=5")
    scenes.add(project, scenes.judgments(6, official=True) + scenes.judgments(2, start=10))
    for item in scenes.drawn(evaluation := scenes.draw(project, owner, colleague)):
        for user in (owner, colleague):
            scenes.answer(user, item, scenes.sentences(item, 0))
    assert "On 6 held-out judgments, its F1" in scenes.told(project.lineage.jobs.get(task="train"))
    before, cut = in_use(project), 1.0
    scenes.adjust(project, recipe_changes="trees=4")
    scenes.work()
    assert project.lineage.versions.get(number=2).details["evidence"]["against_in_use"]["new"] == 0
    assert in_use(project) == before
    ordinary = {one.wording_digest for one in confirmed_judgments(project)}
    assert len(ordinary) == 6 and project.task.training.confirmed_labels(project).keys() == ordinary
    assert evaluation.scores.get(version__number=2).scores["against_starter"]["count"] == 2


def test_a_pin_holds_and_a_roll_back_is_undone_only_on_evidence(project, admin):
    confirm(project, 4)
    assert "nothing shows that it is as good" in train(admin)
    promote_version(admin, first := project.lineage.versions.get(number=1))
    pin_version(admin, first, True)
    confirm(project, 30)
    assert "was pinned" in train(admin)
    pin_version(admin, first, False)
    roll_back_version(admin, first)
    with pytest.raises(Stale):
        roll_back_version(admin, first)
    assert "Nothing has changed" in train(admin)
    assert {item.proposed_by.number for item in scenes.items(project)} == {in_use(project)} == {0}
    confirm(project, 30)
    assert "no worse" in train(admin)
    assert list(map(str, project.events.filter(category="model").order_by("pk"))) == [
        "Put version 1 in use.",
        "Pinned version 1.",
        "Unpinned version 1.",
        "Rolled back to version 0.",
        "Put version 3 in use.",
    ]


def test_pruning_keeps_the_starter_the_newest_and_a_way_back(
    transactional_db, project, admin, monkeypatch
):
    monkeypatch.setattr(versions, "NEWEST_KEPT", 1)
    for number in range(1, 6):
        confirm(project, 1)
        train(admin)
        if number <= 3:
            scenes.put_newest_in_use(project)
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
