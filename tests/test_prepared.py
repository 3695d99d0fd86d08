from django.utils import timezone

from annotate.models import Item
from annotate.prepared import prepared
from annotate.reports import progress
from tests.support import scenes


def test_each_call_and_thread_gets_its_own_arguments_and_fresh_rows(transactional_db, pairs, gists):
    def build(project, before):
        made = Item.objects.filter(project=project, document__created_at__lt=before)
        return made.select_related("document").order_by("pk")

    items, now = prepared(build), timezone.now()
    asked = [(pairs.pk, now), (gists.pk, now), (pairs.pk, pairs.created_at)]
    expected = [list(build(*one)) for one in asked]
    assert list(map(len, expected)) == [12, 3, 0]
    assert [items(*one) for one in asked] == expected
    assert scenes.at_once(*(lambda one=one: items(*one) for one in asked)) == expected
    Item.objects.update(answers=7)
    assert [item.answers for item in items(gists.pk, now, limit=2)] == [7, 7]


def test_in_a_long_queue_one_s_own_progress_shows_at_once(pairs, owner, colleague, monkeypatch):
    monkeypatch.setattr(progress, "LONG_QUEUE", 5)
    scenes.adjust(pairs, labels_required=1)
    client = scenes.browser(owner)
    card = scenes.hand(client, pairs)["cards"][0]
    scenes.answer(colleague, scenes.items(pairs)[-1], "causal")
    quick = scenes.send(client, pairs, card, label="causal").json()["standing"]
    counted = scenes.hand(client, pairs)["standing"]
    assert [(one["done"], one["left"]) for one in (quick, counted)] == [(1, 11), (1, 10)]
