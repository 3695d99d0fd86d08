from annotate.actions.projects.create_project import create_project
from annotate.models import Item, Project
from annotate.reports.answers import ORDINARY, read_items
from annotate.stable_hash import stable_hash
from annotate.tasks.causal.blind_pairs import key_falls_blind
from annotate.tasks.causal.database.claim_found_pairs import claim_found_pairs
from annotate.tasks.causal.order_pairs import order_pairs
from tests.support import scenes


def queue(project):
    waiting = project.items.filter(status="open", opened=False)
    return list(waiting.select_related("pair").order_by("position"))


def test_a_new_project_mixes_its_queue(owner):
    assert create_project(owner, Project(name="New", kind="causal")).queue_order == "mixed"


def test_uncertain_pairs_are_dealt_into_a_sample_that_stays_fair(drawable, owner):
    scenes.adjust(drawable, queue_order="mixed", blind_percent=20)
    items = queue(drawable)
    for at, item in enumerate(items):
        item.probability = 0.99 if at % 5 else 0.5
    Item.objects.bulk_update(items, ["probability"])
    order_pairs(drawable)
    items = queue(drawable)
    fair = [stable_hash(one.pair.key) for one in items if not one.picked]
    assert fair == sorted(fair)
    picked = [one for one in items if one.picked]
    assert [one.probability for one in picked[:4]] == [0.5] * 4
    assert not any(key_falls_blind(drawable, one.pair.key) for one in picked)

    answered = []
    for _ in range(4):
        for item in queue(drawable)[:5]:
            scenes.answer(owner, item, "causal")
            answered.append(item)
        order_pairs(drawable)
    assert 6 <= sum(one.picked for one in answered) <= 10
    scenes.adjust(drawable, queue_order="random")
    order_pairs(drawable)
    assert not any(one.picked for one in queue(drawable))
    columns = read_items(scenes.member(drawable, owner), ORDINARY)
    assert set(columns.ids[columns.by_chance]) == {one.pk for one in answered if not one.picked}


def test_a_pair_from_a_search_is_not_compared_with_blind_ones(pairs, owner):
    found, dealt = scenes.items(pairs)[:2]
    claim_found_pairs(admin := scenes.member(pairs, owner), pairs.pairs.filter(pk=found.pk))
    for item in (found, dealt):
        scenes.answer(owner, item, "causal")
    columns = read_items(admin, ORDINARY)
    assert list(columns.ids[columns.by_chance]) == [dealt.pk]
