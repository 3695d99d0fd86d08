import pytest

from annotate.actions.disputes.settle_item import reopen_settlement
from annotate.actions.refusals import Refusal
from annotate.actions.versions.request_training import request_training
from models_app.causal.model import CausalModel
from tests.support import scenes
from tests.support.scenes import answer, member


def scores(evaluation):
    scenes.work()
    return {row.version and row.version.number: row.scores for row in evaluation.scores.all()}


def train_on_one_more(project, *users):
    item = scenes.items(project)[0]
    for user in users:
        answer(user, item, "not_causal")
    request_training(project)
    scenes.work()
    scenes.put_newest_in_use(project)


@pytest.mark.slow
def test_a_settled_set_freezes_and_scores_past_and_later_versions(drawable, owner, colleague):
    train_on_one_more(drawable, owner, colleague)
    evaluation = scenes.draw(drawable, owner, colleague)
    items = scenes.drawn(evaluation)
    truth = [True, True, False, False, False, False]
    for item, causal in zip(items, truth, strict=True):
        answer(owner, item, "causal" if causal else "not_causal")
        answer(colleague, item, "not_causal" if item != items[1] else "causal")
    assert scores(evaluation) == {}

    scenes.rule(owner, items[0], "causal")
    assert scores(evaluation).keys() == {None, 0, 1}
    with pytest.raises(Refusal, match="frozen"):
        reopen_settlement(member(drawable, owner), items[0])
    with pytest.raises(Refusal, match="frozen"):
        answer(colleague, items[2], "causal")

    train_on_one_more(drawable, owner, colleague)
    found = scores(evaluation)
    assert (found[None]["accuracy"], found[None]["recall"]) == pytest.approx((4 / 6, 0))
    model = CausalModel.load(drawable.lineage.active.path)
    chances = model.predict([item.pair.clauses for item in items])
    right = sum((chance >= 0.5) == causal for chance, causal in zip(chances, truth, strict=True))
    assert found[2]["accuracy"] == pytest.approx(right / 6)
    [(_, rows, _)] = scenes.browser(owner).get(scenes.url("models", drawable)).context["scored"]
    assert [row.version and row.version.number for row in rows] == [2, 1, 0, None]


def test_a_set_of_judgments_is_scored_sentence_by_sentence(gists, owner, colleague):
    evaluation = scenes.draw(gists, owner, colleague)
    for item in scenes.drawn(evaluation):
        for user in (owner, colleague):
            answer(user, item, scenes.sentences(item, 3, 4))
    found = scores(evaluation)
    assert found.keys() == {None, 0}
    assert (found[None]["accuracy"], found[None]["f1"]) == (0.75, 0)
    assert scenes.browser(owner).get(scenes.url("models", gists)).status_code == 200
