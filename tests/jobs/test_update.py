"""Quick updates, and the full trainings between them, in projects with the recipe `auto`."""

import pytest
from django.utils import timezone

from annotate.actions.versions import request_training
from annotate.actions.versions.promote_version import pin_version, roll_back_version
from annotate.actions.versions.request_training import retrain_now
from annotate.jobs import update as update_job
from annotate.jobs.compare_versions import record_of
from annotate.models import Item, Project, StoredFeatures
from annotate.tasks.causal.training import CausalTraining
from annotate.tasks.gist.erase_judgment import erase_judgment
from annotate.tasks.gist.training import GistTraining
from models_app.causal.model import CausalModel
from models_app.causal.updater import CausalUpdater
from models_app.gist.model import GistModel
from models_app.gist.updater import GistUpdater
from models_app.jobs.leases import claim
from models_app.jobs.perform import perform, perform_next
from models_app.jobs.queue import start
from models_app.models import Job
from tests.support import scenes
from tests.support.scenes import member

pytestmark = pytest.mark.slow


@pytest.fixture
def pairs(owner):
    made = scenes.project("causal", owner, recipe="auto", labels_required=1, retrain_after=10)
    scenes.add(made, scenes.corpus(300)[2::3])
    return made


@pytest.fixture
def gists(owner):
    made = scenes.project("gist", owner, recipe="auto", labels_required=1, retrain_after=10)
    scenes.add(made, scenes.judgments(24))
    return made


@pytest.fixture
def read_inputs(monkeypatch):
    """How many items had their features worked out, in each call."""
    counts, features = [], CausalUpdater.features
    monkeypatch.setattr(
        CausalUpdater,
        "features",
        lambda self, base, inputs, *rest: (
            counts.append(len(inputs)) or features(self, base, inputs, *rest)
        ),
    )
    return counts


def is_weather(item):
    return bool({"雨", "雪"} & set(item.pair.clauses.cause))


def confirm(project, count):
    """By a rule that the starter cannot know: only weather is a cause."""
    for item in (labelled := scenes.items(project)[:count]):
        label = "causal" if is_weather(item) else "not_causal"
        Item.objects.filter(pk=item.pk).update(
            status="confirmed", label=label, confirmed_at=timezone.now()
        )
    return labelled


def retrain(project, owner):
    job = retrain_now(member(project, owner))
    scenes.work()
    return scenes.told(job)


def accuracy(project):
    items = scenes.items(project)
    return sum((item.probability >= 0.5) == is_weather(item) for item in items) / len(items)


def test_a_new_project_learns_by_itself_after_ten_labels():
    assert (Project().recipe, Project().retrain_after) == ("auto", 10)


def test_ten_labels_change_the_next_cards_while_other_work_is_under_way(pairs, owner, monkeypatch):
    monkeypatch.setattr(CausalTraining, "next_cards", 5)
    for task in (Job.Task.TRAIN, Job.Task.PROPOSE):
        assert claim(start(pairs.lineage, task).pk)
    for item in scenes.items(pairs)[:10]:
        assert not perform_next("score")
        scenes.answer(owner, item, "not_causal")
    before = [item.probability for item in scenes.items(pairs)]
    assert perform_next("score")
    version, after = pairs.lineage.active, scenes.items(pairs)
    assert (version.number, version.recipe, version.details["labels"]) == (1, "auto", 10)
    assert [item.proposed_by.number for item in after[:7]] == [1] * 5 + [0] * 2
    assert all(item.probability < old for item, old in zip(after[:5], before, strict=False))
    model = CausalModel.load(version.path)
    assert model.predict([after[0].pair.clauses]) == pytest.approx([after[0].probability])


def test_an_update_reads_only_what_is_new_and_still_knows_every_label(
    pairs, owner, monkeypatch, read_inputs
):
    monkeypatch.setattr(CausalUpdater, "most_recent", 30)
    monkeypatch.setattr(CausalUpdater, "absorbed_at_once", 10)
    monkeypatch.setattr(request_training, "FEWEST_FOR_FULL_TRAINING", 1000)
    before = accuracy(pairs)
    for count in (30, 10, 10, 10):
        confirm(pairs, count)
        read_inputs.clear()
        assert "is ready" in retrain(pairs, owner)
        assert sum(read_inputs) == count
    newest = pairs.lineage.versions.latest("number")
    record = record_of(newest)
    assert (len(record.absorbed), len(record.recent), len(newest.card.documents)) == (30, 30, 60)
    assert StoredFeatures.objects.count() == 30
    assert accuracy(pairs) > max(before + 0.2, 0.9)
    assert "Nothing has changed" in retrain(pairs, owner)

    pairs.items.filter(pair__likeness=next(iter(record.absorbed))).update(status="open", label="")
    retrain(pairs, owner)
    documents = pairs.lineage.versions.latest("number").card.documents
    assert set(documents) == CausalTraining().confirmed_labels(pairs).keys()


def test_features_stored_in_another_form_are_worked_out_anew(pairs, owner, monkeypatch):
    confirm(pairs, 10)
    with monkeypatch.context() as earlier:
        earlier.setattr(update_job, "STORED_FORM", "earlier")
        retrain(pairs, owner)
    assert StoredFeatures.objects.update(content=b"PK") == 10
    confirm(pairs, 5)
    assert "Version 2 is ready" in retrain(pairs, owner)


def test_too_few_labels_make_a_version_that_waits(pairs, owner):
    confirm(pairs, 4)
    assert "4 held out, and 5 are needed. It was kept aside" in retrain(pairs, owner)
    assert pairs.lineage.active.number == 0
    confirm(pairs, 16)
    assert "On 20 held-out pairs" in retrain(pairs, owner)
    assert pairs.lineage.active.number == 2


def test_a_pin_holds_and_a_roll_back_is_not_undone_by_the_same_labels(pairs, owner, read_inputs):
    admin = member(pairs, owner)
    confirm(pairs, 15)
    retrain(pairs, owner)
    roll_back_version(admin, pairs.lineage.active)
    assert "Nothing has changed" in retrain(pairs, owner)
    pin_version(admin, pairs.lineage.active, True)
    confirm(pairs, 5)
    assert "was pinned" in retrain(pairs, owner)
    assert (pairs.lineage.active.number, sum(read_inputs)) == (0, 20)


def test_what_a_pin_kept_aside_goes_live_once_it_is_gone(pairs, owner):
    pin_version(admin := member(pairs, owner), starter := pairs.lineage.active, True)
    confirm(pairs, 20)
    assert "was pinned" in retrain(pairs, owner)
    assert "Nothing has changed" in retrain(pairs, owner)
    pin_version(admin, starter, False)
    scenes.work()
    assert pairs.lineage.active.details["labels"] == 20


@pytest.mark.parametrize("stage", ["asked", "updating", "training"])
def test_a_second_press_asks_for_no_second_full_training(pairs, owner, stage):
    confirm(pairs, 40)
    first = retrain_now(admin := member(pairs, owner))
    if stage == "updating":
        assert claim(first.pk)
    elif stage == "training":
        perform(first.pk)
        assert claim(pairs.lineage.jobs.get(task="train").pk)
    second = retrain_now(admin)
    assert second == first if stage == "asked" else not second.arguments
    perform(second.pk)
    assert pairs.lineage.jobs.filter(task="train").count() == (stage != "updating")


def test_no_refresh_scores_the_next_cards_beside_the_update(pairs, owner, monkeypatch):
    refreshes, seen = pairs.lineage.jobs.filter(task="propose", status="queued"), []
    monkeypatch.setattr(update_job, "refresh_next_cards", lambda *_: seen.append(refreshes.count()))
    confirm(pairs, 20)
    perform(retrain_now(member(pairs, owner)).pk)
    assert (seen, refreshes.count()) == ([0], 1)


def test_a_pinned_version_that_knows_an_erased_judgment_is_pointed_out(gists, owner):
    def page():
        scenes.work()
        return scenes.browser(owner).get(scenes.url("models", gists)).text

    for item in (labelled := scenes.items(gists)[:10]):
        scenes.answer(owner, item, scenes.sentences(item, 3))
    assert "erased" not in page()
    pin_version(admin := member(gists, owner), knowing := gists.lineage.active, True)
    erase_judgment(admin, labelled[0].judgment)
    assert "Version 1, which is in use, learnt from text that has since been erased" in page()
    pin_version(admin, knowing, False)
    assert "which is in use, learnt" not in (text := page())
    assert text.count("Learnt from erased text") == 1
    clean = gists.lineage.active
    assert clean.details["labels"] == 9 and "against_in_use" not in clean.details["evidence"]


def test_full_trainings_follow_as_labels_grow_and_mine_the_same_text_once(owner, monkeypatch):
    project = scenes.project("causal", owner, recipe="auto")
    scenes.add(project, scenes.corpus(400))
    assert not project.lineage.jobs.filter(task="train").exists()
    fits, fit = [], CausalModel.fit
    monkeypatch.setattr(CausalModel, "fit", lambda *a, **k: fits.append(1) or fit(*a, **k))
    trainings = []
    for count in (39, 1, 19, 1):
        confirm(project, count)
        start(project.lineage, Job.Task.UPDATE)
        scenes.work()
        trainings.append(project.lineage.jobs.filter(task="train").count())
    assert (trainings, len(fits)) == ([0, 1, 1, 2], 1)
    full = project.lineage.versions.filter(recipe="fast", number__gt=0).earliest("number")
    assert full.details["rounds"] and full.details["labels"] == 40
    assert full.details["evidence"]["against_in_use"]["count"] == 40


def test_answers_of_no_gist_stop_proposals_on_like_judgments(owner):
    project = scenes.project("gist", owner, recipe="auto", labels_required=1, retrain_after=10)
    text = scenes.sample_judgments()[0]["text"]
    scenes.add(project, [{"text": f"{text}\n附記{sign}。"} for sign in scenes.HAN[:22]])
    assert all(item.judgment.proposed_spans for item in scenes.items(project))
    for item in scenes.items(project)[:18]:
        scenes.answer(owner, item, [])
    scenes.work()
    assert [item.judgment.proposed_spans for item in scenes.items(project)] == [[]] * 4
    # Its folder is an ordinary model, which also ranks such a judgment lower.
    [taught], [untaught] = (
        GistModel.load(version.path).predict([text])
        for version in (project.lineage.active, project.lineage.versions.get(number=0))
    )
    assert (taught.spans, taught.priority < untaught.priority) == ([], True)


def test_an_ensemble_goes_live_on_its_evidence_and_is_updated_in_turn(gists, owner, monkeypatch):
    monkeypatch.setattr(request_training, "FEWEST_FOR_FULL_TRAINING", 12)
    monkeypatch.setattr(GistTraining, "enough_to_compare", 5)
    # Quick updates that learn next to nothing leave the ensemble something to add.
    monkeypatch.setattr(GistUpdater, "flexibilities", (0.01,))
    monkeypatch.setattr(GistUpdater, "best_shifts", lambda *_: {})
    Project.objects.update(recipe_changes="forests=1,nets=1,trees=20,epochs=1,width=4")
    gists.refresh_from_db()
    scenes.add(gists, scenes.judgments(20, start=50, official=True))
    full = gists.lineage.active
    assert "went live" in scenes.told(gists.lineage.jobs.get(task="train"))
    assert (full.recipe, full.details["labels"], full.details["members"]) == ("best", 20, 2)
    assert full.details["evidence"]["against_starter"]["count"] == 5

    for item in scenes.items(gists)[:6]:
        scenes.answer(owner, item, scenes.sentences(item, 3, 4))
    start(gists.lineage, Job.Task.UPDATE)
    scenes.work()
    update = gists.lineage.active
    assert (update.base_number, update.details["labels"]) == (full.number, 26)
    evidence = update.details["evidence"]
    assert [evidence[name]["count"] for name in ("against_in_use", "against_starter")] == [6, 11]
    assert set(update.card.documents) > set(full.card.documents)

    erased = gists.items.filter(status="official").first().judgment
    erase_judgment(member(gists, owner), erased)
    perform(gists.lineage.jobs.get(task="update", status="queued").pk)
    clean = gists.lineage.active
    assert (clean.base_number, clean.details["labels"]) == (0, 25)
    assert erased.wording_digest not in clean.card.documents


def test_features_are_erased_with_their_judgment(gists, owner):
    for item in (labelled := scenes.items(gists)[:10]):
        scenes.answer(owner, item, scenes.sentences(item, 3))
    scenes.work()
    assert StoredFeatures.objects.count() == 10
    erase_judgment(member(gists, owner), labelled[0].judgment)
    assert StoredFeatures.objects.count() == 9


def test_an_update_that_is_worse_is_kept_aside(gists, owner, monkeypatch):
    monkeypatch.setattr(GistUpdater, "best_shifts", lambda *_: {"supreme/criminal": -20.0})
    for item in scenes.items(gists)[:10]:
        scenes.answer(owner, item, scenes.sentences(item, 3, 4))
    scenes.work()
    assert "kept aside, since it was worse" in scenes.told(gists.lineage.jobs.get(task="update"))
    assert {item.proposed_by.number for item in scenes.items(gists)} == {0}
