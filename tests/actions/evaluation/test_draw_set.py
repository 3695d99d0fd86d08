from collections import Counter

import pytest

from annotate.actions.evaluation.draw_set import draw_set
from annotate.actions.queue.claim_items import claim_next_items
from annotate.actions.refusals import Refusal
from annotate.models import EvaluationSet
from annotate.tasks.causal.drawing import DEFAULT_MIX
from annotate.tasks.causal.set_aside_pairs import QUOTAS
from tests.support import scenes
from tests.support.scenes import member


def wordings(evaluation):
    return [item.document.text for item in scenes.drawn(evaluation)]


@pytest.mark.slow
def test_the_default_set_can_be_drawn_after_the_whole_queue_was_seen(owner, colleague):
    project = scenes.project("causal", owner, colleague)
    job = scenes.add(project, scenes.corpus(2100))
    aside = Counter(project.pairs.filter(item__status="set_aside").values_list("family", flat=True))
    assert aside["から"] == QUOTAS["から"]
    assert all(DEFAULT_MIX[family] < aside[family] <= QUOTAS[family] for family in QUOTAS)
    assert f"set aside for evaluation: {aside.total()}." in scenes.told(job)
    project.items.filter(status="open").update(opened=True)

    labellers = list(project.memberships.all())
    items = scenes.drawn(draw_set(member(project, owner), labellers, DEFAULT_MIX, 1))

    assert Counter(item.pair.family for item in items) == {"から": 50, "ので": 50, "ため": 100}
    assert all(item.document.held_out and item.probability is None for item in items)


@pytest.mark.parametrize(
    ("kind", "rows"), [("causal", scenes.corpus(60)), ("gist", scenes.judgments(8))]
)
@pytest.mark.slow
def test_the_same_texts_and_seed_give_the_same_set(owner, colleague, kind, rows):
    found = []
    for order, seed in ((rows, 1), (rows[::-1], 1), (rows, 2)):
        project = scenes.project(kind, owner, colleague)
        scenes.add(project, order)
        found.append(set(wordings(scenes.draw(project, owner, colleague, seed=seed))))
    assert found[0] == found[1] != found[2]


def test_each_labeller_gets_the_set_first_in_an_order_of_their_own(drawable, owner, colleague):
    claim_next_items(member(drawable, owner), 2)
    evaluation = scenes.draw(drawable, owner, colleague, size=3)
    first, second = (
        [review.item_id for review in claim_next_items(member(drawable, user), 9)]
        for user in (owner, colleague)
    )
    assert first != second
    assert set(first) == set(second) == {item.pk for item in scenes.drawn(evaluation)}


@pytest.mark.slow
def test_a_second_set_shares_nothing_with_the_first(owner, colleague):
    project = scenes.project("causal", owner, colleague)
    scenes.add(project, scenes.corpus(180))
    first, second = (scenes.draw(project, owner, colleague) for _ in range(2))
    assert (first.number, second.number) == (1, 2)
    assert len({*wordings(first), *wordings(second)}) == 12


def test_near_duplicates_count_once_and_the_refusal_gives_the_counts(owner, colleague):
    project = scenes.project("causal", owner, colleague)
    text = "汐見野町では夜通し強い雨が降ったので、月鳴川沿いの遊歩道が{}橋で水につかった。"
    scenes.add(project, [{"text": text.format(name)} for name in scenes.HAN])
    with pytest.raises(Refusal, match=r"ので: 2 wanted, 1 found, of 3[0-9] mined"):
        scenes.draw(project, owner, colleague)
    assert not EvaluationSet.objects.exists()
    assert len(scenes.items(project)) == project.pairs.count()


def test_judgments_that_were_opened_or_have_an_official_gist_are_not_drawn(gists, owner, colleague):
    scenes.add(gists, scenes.judgments(2, start=3, official=True))
    claim_next_items(member(gists, colleague), 1)
    with pytest.raises(Refusal, match="2 of the 3 wanted"):
        scenes.draw(gists, owner, colleague, size=3)


def test_a_set_needs_two_people_and_an_item(drawable, owner, colleague):
    with pytest.raises(Refusal, match="two or more"):
        scenes.draw(drawable, owner)
    with pytest.raises(Refusal, match="at least one"):
        scenes.draw(drawable, owner, colleague, size=0)


@pytest.mark.slow
def test_a_shortage_of_one_connective_is_offered_as_the_nearest_mix(owner, colleague):
    project = scenes.project("causal", owner, colleague)
    scenes.add(project, [row for row in scenes.corpus(150) if "ため" not in row["text"]])
    client, url = scenes.browser(owner), scenes.url("evaluations", project)
    form = {"labellers": [one.pk for one in project.memberships.all()], "seed": 1}
    page = client.post(url, form | {"から": 2, "ので": 2, "ため": 2})
    assert page.context["nearest"] == {"から": 3, "ので": 3, "ため": 0}
    assert "Draw the nearest mix" in page.text and not project.evaluations.exists()
    client.post(url, form | page.context["nearest"])
    assert len(scenes.drawn(project.evaluations.get())) == 6
