import pytest

from annotate.actions.queue.claim_items import claim_next_items
from annotate.reports.people import checks
from annotate.reports.report import Report
from annotate.tasks.causal.training_data import causal_data
from annotate.tasks.gist.training_data import gist_examples
from tests.support import scenes
from tests.support.scenes import answer, member


def work_through(project, user, choose, most):
    for _ in range(most):
        for review in claim_next_items(member(project, user), 1):
            answer(user, review.item, choose(review.item))


def flagged(project):
    return {one.name: one.flagged for one in checks(project)}


@pytest.mark.slow
def test_check_pairs_flag_someone_who_approves_everything(drawable, owner, colleague):
    scenes.adjust(drawable, check_percent=50)
    work_through(drawable, colleague, lambda item: "causal", 36)
    work_through(drawable, owner, lambda item: item.label or "causal", 36)

    assert flagged(drawable) == {"colleague": True, "owner": False}
    confirmed = drawable.items.filter(status="confirmed").count()
    assert Report(member(drawable, owner), "all").summary.items == confirmed
    taught = causal_data(drawable)
    assert len(taught.labelled) == confirmed
    assert not drawable.items.filter(status="check", document__in=taught.documents).exists()


@pytest.mark.slow
def test_check_judgments_flag_someone_who_approves_everything(owner, colleague):
    project = scenes.project("gist", owner, colleague, check_percent=50)
    scenes.add(project, scenes.judgments(20) + scenes.judgments(4, start=20, official=True))
    work_through(project, colleague, lambda item: item.judgment.proposed_spans, 24)
    work_through(project, owner, lambda item: scenes.sentences(item, 3, 4), 24)

    assert flagged(project) == {"colleague": True, "owner": False}
    texts = [example.text for example in gist_examples(project)]
    assert len(texts) == len(set(texts))


@pytest.mark.slow
def test_saving_the_settings_again_plants_nothing_more(pairs, gists):
    scenes.add(gists, scenes.judgments(2, start=3, official=True))
    for project, planted in ((pairs, 30), (gists, 2)) * 2:
        scenes.adjust(project, check_percent=10)
        assert project.items.filter(status="check").count() == planted


@pytest.mark.slow
def test_a_check_card_looks_like_any_other(pairs, colleague):
    scenes.adjust(pairs, check_percent=50)
    client = scenes.browser(colleague)
    cards = []
    for _ in range(10):
        cards += scenes.hand(client, pairs)["cards"]
        scenes.send(client, pairs, cards[-1], label="causal")
    assert pairs.reviews.filter(item__status="check").exists()
    assert len({tuple(card) for card in cards}) == 1
