"""A gist project's recipe, threshold, queue order and drafts."""

import sys

import pytest

from annotate.actions.queue.claim_items import claim_next_items
from annotate.tasks.gist.models import Judgment
from models_app.digests import wording_digest
from models_app.gist.model import GistModel
from tests.support import scenes

TINY_GENERATOR = "layers=1,width=16,heads=2,positions=64,epochs=2"


@pytest.fixture
def project(owner):
    made = scenes.project("gist", owner, labels_required=1)
    scenes.add(made, scenes.judgments(2, start=50, official=True) + scenes.judgments(8))
    return made


@pytest.mark.slow
def test_approved_sentences_and_official_gists_train_the_ensemble(project, owner):
    pytest.importorskip("gensim")
    approved = scenes.items(project)[:3]
    for item in approved:
        scenes.answer(owner, item, scenes.sentences(item, 5, 6), wording="經查證人")
    scenes.adjust(project, recipe="bagged", recipe_changes="members=3", contested_first=True)
    scenes.work()
    scenes.put_newest_in_use(project)

    version = project.lineage.active
    assert (version.number, version.recipe, version.details["members"]) == (1, "bagged", 3)
    taught = GistModel.load(version.path).card.trained_on
    expected = {wording_digest(item.document.text): [5, 6] for item in approved}
    for row in scenes.judgments(2, start=50):
        expected[wording_digest(row["text"])] = [3, 4]
    assert taught == expected
    queue = [item.judgment for item in scenes.items(project)]
    assert {row[4] for judgment in queue for row in judgment.scores} == {3}
    assert not project.lineage.jobs.filter(task="train").last().checkpoints.exists()


def test_the_queue_can_put_contested_judgments_first(project, owner):
    in_order = [item.pk for item in scenes.items(project)]
    for pk, disagreement in ((in_order[4], 0.3), (in_order[6], 0.9)):
        Judgment.objects.filter(pk=pk).update(disagreement=disagreement)
    scenes.adjust(project, contested_first=True)
    taken = claim_next_items(scenes.member(project, owner), 3)
    assert [review.item_id for review in taken] == [in_order[6], in_order[4], in_order[0]]
    scenes.adjust(project, contested_first=False)
    assert [item.pk for item in scenes.items(project)] == in_order


def test_favouring_recall_lowers_the_cut_of_unopened_and_new_judgments(project, owner):
    [opened] = claim_next_items(scenes.member(project, owner), 1)
    usual = opened.item.judgment.threshold
    scenes.adjust(project, favour_recall=True)
    scenes.add(project, scenes.judgments(1, start=20))
    first, *others = (item.judgment.threshold for item in scenes.items(project))
    assert first == usual > others[0]
    assert set(others) == {project.lineage.active.details["recall_threshold"]}


def test_a_missing_encoder_says_how_to_supply_it_and_keeps_the_model(project, tmp_path):
    scenes.adjust(project, recipe="baseline", recipe_changes=f"encoder={tmp_path}")
    scenes.work()
    assert "give its path in place of the name" in scenes.told(project.lineage.jobs.last())
    assert project.lineage.active.number == 0


def test_without_gensim_a_word2vec_recipe_cannot_be_chosen(project, owner, monkeypatch):
    monkeypatch.setitem(sys.modules, "gensim", None)
    client, url = scenes.browser(owner), scenes.url("training", project)
    for chosen in ({"recipe": "bagged"}, {"recipe": "fast", "comparison_recipe": "doc2vec-dm"}):
        assert "which need gensim" in client.post(url, chosen).text
    client.post(url, {"recipe": "bagged", "recipe_changes": "representation=tfidf"})
    project.refresh_from_db()
    assert (project.recipe, project.recipe_changes) == ("bagged", "representation=tfidf")


def test_without_gensim_a_project_that_has_such_a_recipe_is_told(project, owner, monkeypatch):
    monkeypatch.setitem(sys.modules, "gensim", None)
    scenes.adjust(project, recipe="bagged")
    scenes.work()
    assert "which need gensim" in scenes.told(project.lineage.jobs.last())
    assert project.lineage.active.number == 0
    posted = {"recipe": "bagged", "favour_recall": "on"}
    scenes.browser(owner).post(scenes.url("training", project), posted)
    project.refresh_from_db()
    assert project.favour_recall


def test_drafts_are_off_until_asked_for_and_train_once(project, owner):
    page = scenes.browser(owner).get(scenes.url("review", project), follow=True)
    assert "use-draft" not in page.text and not project.lineage.jobs.filter(task="draft")
    scenes.adjust(project, draft_recipe="draft-small", draft_changes=TINY_GENERATOR)
    scenes.work()
    scenes.add(project, scenes.sample_judgments()[:1])
    project.refresh_from_db()
    assert project.draft_lineage.versions.get().details["labels"] == 2
    last = scenes.items(project)[-1]
    assert last.judgment.draft
    url = scenes.url("judgment", project, last.pk)
    assert "use-draft" in scenes.browser(owner).get(url).text
    scenes.adjust(project, draft_recipe="")
    assert "use-draft" not in scenes.browser(owner).get(url).text


def test_only_a_site_admin_changes_a_recipe_and_a_bad_change_is_named(project, owner):
    url = scenes.url("training", project)
    refused = scenes.browser(owner).post(url, {"recipe": "bagged", "recipe_changes": "colour=3"})
    assert "colour" in refused.context["form"].errors["recipe_changes"][0]
    admin = scenes.browser(scenes.join(project, "deputy", "admin"))
    admin.post(url, {"recipe": "baseline", "recipe_changes": "encoder=/elsewhere"})
    project.refresh_from_db()
    assert (project.recipe, project.recipe_changes) == ("baseline", "")


def test_the_comparison_recipes_are_out_of_the_main_menu_and_can_be_chosen(project, owner):
    client, url = scenes.browser(owner), scenes.url("training", project)

    def menu():
        return [name for name, _ in client.get(url).context["form"]["recipe"].field.widget.choices]

    assert menu() == ["auto", "fast", "best", "baseline", "bagged"]
    other = "tfidf"
    assert (other, other) in client.get(url).context["form"]["comparison_recipe"].field.choices
    client.post(url, {"recipe": "fast", "comparison_recipe": other})
    project.refresh_from_db()
    assert project.recipe == menu()[-1] == other
