import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from annotate.actions.queue.claim_items import claim_next_items
from annotate.reports import progress
from annotate.tasks.causal.cards import CARDS_IN_HAND
from tests.support import scenes


@pytest.mark.parametrize("labeller", ["only", "first", "second"])
def test_saving_an_answer_and_getting_the_next_cards_takes_few_queries(
    pairs, owner, colleague, labeller
):
    required = 1 if labeller == "only" else 2
    scenes.adjust(pairs, labels_required=required, retrain_after=50, blind_percent=50)
    if labeller == "second":
        for review in claim_next_items(scenes.member(pairs, owner), 12):
            scenes.answer(owner, review.item, "causal")
    client = scenes.browser(colleague)
    cards, counts = scenes.hand(client, pairs)["cards"], []
    for _ in range(6):
        with CaptureQueriesContext(connection) as queries:
            cards = scenes.send(client, pairs, cards[0], label="causal").json()["cards"]
        assert len(cards) > CARDS_IN_HAND // 2
        counts.append(len(queries))
    # The counts include the session and the account, and the two ends of the transaction.
    assert sum(counts) <= 15 * len(counts) and max(counts) - 2 <= 15, counts
    assert cards == scenes.hand(client, pairs)["cards"]


def test_in_a_long_queue_one_s_own_progress_shows_at_once(pairs, owner, colleague, monkeypatch):
    monkeypatch.setattr(progress, "LONG_QUEUE", 5)
    scenes.adjust(pairs, labels_required=1)
    client = scenes.browser(owner)
    card = scenes.hand(client, pairs)["cards"][0]
    scenes.answer(colleague, scenes.items(pairs)[-1], "causal")
    quick = scenes.send(client, pairs, card, action="skip").json()["standing"]
    counted = scenes.hand(client, pairs)["standing"]
    assert [(one["skipped"], one["left"]) for one in (quick, counted)] == [(1, 11), (1, 10)]
