import pytest

from annotate.actions.queue.claim_items import claim_next_items
from annotate.actions.versions.request_training import retrain_now
from tests.support import scenes
from tests.support.scenes import answer, member


def train(project, owner):
    job = retrain_now(member(project, owner))
    scenes.work()
    return scenes.told(job)


def proposal(item):
    item.refresh_from_db()
    return item.judgment.scores if item.project.kind == "gist" else item.probability


def test_enough_confirmed_labels_start_one_training(pairs, owner, colleague):
    scenes.adjust(pairs, retrain_after=2)
    waiting = pairs.lineage.jobs.filter(status="queued", task="train")
    counts = []
    for item in scenes.items(pairs)[:4]:
        for user in (owner, colleague):
            answer(user, item, "not_causal")
            counts.append(waiting.count())
    assert counts == [0, 0, 0, 1, 1, 1, 1, 1]
    scenes.work()
    assert pairs.lineage.versions.get(number=1).details["labels"] == 4


@pytest.mark.parametrize("name", ["pairs", "gists"])
@pytest.mark.slow
def test_a_new_version_refreshes_only_unopened_items_and_is_made_once(request, name, owner):
    project = request.getfixturevalue(name)
    scenes.adjust(project, labels_required=1)
    labelled, opened, unopened, *_ = scenes.items(project)
    answer(
        owner, labelled, scenes.sentences(labelled, 6) if project.kind == "gist" else "not_causal"
    )
    claim_next_items(member(project, owner), 1)
    before = proposal(opened), proposal(unopened)

    assert train(project, owner).startswith("Version 1 is ready. There were too few labels")
    assert project.lineage.active.number == 0
    scenes.put_newest_in_use(project)
    assert (proposal(opened), opened.proposed_by.number) == (before[0], 0)
    assert proposal(unopened) != before[1]
    assert unopened.proposed_by.number == 1
    assert "Nothing has changed" in train(project, owner)
    assert project.lineage.versions.count() == 2


@pytest.mark.slow
def test_with_nothing_confirmed_no_version_is_made(pairs, gists, owner):
    assert "nothing to learn from" in train(gists, owner)
    assert "stay as they are" in train(pairs, owner)
    assert pairs.lineage.active.number == gists.lineage.active.number == 0


@pytest.mark.slow
def test_only_proposals_that_differ_are_reported_as_changed(owner):
    project = scenes.project("gist", owner)
    scenes.add(project, scenes.sample_judgments() + scenes.judgments(1, official=True))
    before = [item.judgment.proposed_spans for item in scenes.items(project)]
    train(project, owner)
    scenes.put_newest_in_use(project)
    after = [item.judgment.proposed_spans for item in scenes.items(project)]
    changed = sum(old != new for old, new in zip(before, after, strict=True))
    assert changed < 5
    assert f"Proposals changed: {changed}." in scenes.told(project.lineage.jobs.get(task="propose"))


def test_labels_train_even_when_they_leave_nothing_to_bootstrap_on(owner):
    project = scenes.project("causal", owner)
    scenes.add(project, scenes.corpus(12))
    project.items.update(status="confirmed", label="not_causal")
    train(project, owner)
    assert "too small" in project.lineage.active.details["stopped"]["template"]
    assert project.lineage.active.details["labels"] == 12
