"""All text here is fictional."""

import pytest

from annotate.actions.queue.claim_items import claim_next_items
from models_app.causal.pairs import CONNECTIVES, FAMILIES
from tests.support import scenes

STORY = "雪が降ったせいで、道が凍った。そのため、バスが遅れた。寒いものだから、家で休んだ。"


def queued(project):
    return sorted(item.pair.family for item in scenes.items(project))


def switch(project, *names):
    scenes.adjust(project, connectives=list(names))
    scenes.work()


def test_switching_mines_old_text_and_moves_unopened_pairs(owner):
    project = scenes.project("causal", owner, connectives=list(FAMILIES))
    scenes.add(project, [{"text": STORY}])
    assert queued(project) == ["から"]
    switch(project, *FAMILIES, "せいで", "そのため", "ものだから")
    assert queued(project) == ["から", "せいで", "そのため"]
    [seat] = claim_next_items(scenes.member(project, owner), 1)
    switch(project, "ため")
    assert scenes.items(project) == [seat.item]
    switch(project, *CONNECTIVES)
    assert queued(project) == ["adjacent", "から", "せいで", "そのため"]


def test_near_duplicates_become_one_item(owner):
    project = scenes.project("causal", owner)
    texts = ["客が10％減ったので、売上が落ちた。", "客も２割減ったので、店を閉めた。"]
    scenes.add(project, [{"text": text} for text in texts])
    job = scenes.add(project, [{"text": "客も２５％減ったので、売り上げは落ちました。"}])
    assert "New pairs found: 0. Merged into a pair that says the same: 1." in scenes.told(job)
    assert project.pairs.count() == 2


@pytest.mark.slow
def test_a_new_pair_of_an_evaluation_document_stays_out_of_the_queue(owner, colleague):
    project = scenes.project("causal", owner, colleague)
    scenes.add(project, [{"text": row["text"] + "道は静かだった。"} for row in scenes.corpus(90)])
    drawn = scenes.draw(project, owner, colleague).items.values("document")
    switch(project, *FAMILIES, "adjacent")
    adjacent = project.items.filter(pair__family="adjacent")
    assert {item.status for item in adjacent.filter(document__in=drawn)} == {"set_aside"}
    assert {item.status for item in adjacent.exclude(document__in=drawn)} == {"open"}


@pytest.mark.parametrize("order", ["uncertain", "confident"])
def test_the_queue_follows_the_chosen_order_and_can_go_back(pairs, owner, order):
    scenes.add(pairs, [{"text": "寒いので、窓を閉めてください。切符を買うために、駅へ行く。"}])
    before = scenes.items(pairs)
    scenes.browser(owner).post(
        scenes.url("training", pairs), {"connectives": FAMILIES, "queue_order": order}
    )
    scenes.work()
    chances = [item.probability for item in scenes.items(pairs)]
    if order == "confident":
        assert chances == sorted(chances, reverse=True)
    else:
        assert chances[0] == min(chances, key=lambda chance: abs(chance - 0.5))
    scenes.adjust(pairs, queue_order="random")
    scenes.work()
    assert scenes.items(pairs) == before
