import pytest

from annotate.actions.queue.claim_items import claim_next_items
from annotate.reports.progress import progress_of, status_counts
from annotate.reports.report import Report
from annotate.tasks.base.answers import Submission
from annotate.tasks.causal.training_data import causal_data
from annotate.tasks.gist.training_data import gist_examples
from tests.support import scenes
from tests.support.decisions import undo_decision
from tests.support.scenes import answer, member, sentences


def outcome(item):
    item.refresh_from_db()
    return item.status, [tuple(span) for span in item.judgment.spans]


def test_predictions_alone_count_for_nothing(pairs, gists, owner):
    for project in (pairs, gists):
        claim_next_items(member(project, owner), 2)
        assert not project.items.filter(proposed_by=None).exists()
        assert progress_of(member(project, owner)).done == 0
        assert status_counts(member(project, owner))["confirmed"] == 0
        assert Report(member(project, owner), "all").summary.items == 0
    assert causal_data(pairs).labelled == gist_examples(gists) == []


@pytest.mark.parametrize(
    ("labels", "status", "label", "trains"),
    [
        (["causal"], "open", "", []),
        (["causal", "causal"], "confirmed", "causal", [True]),
        (["not_causal", "not_causal"], "confirmed", "not_causal", [False]),
        (["causal", "not_causal"], "disputed", "", []),
        (["causal", "bad_split"], "disputed", "", []),
        (["bad_split", "bad_split"], "confirmed", "bad_split", []),
    ],
)
@pytest.mark.slow
def test_a_pair_is_confirmed_by_enough_like_answers(
    pairs, owner, colleague, labels, status, label, trains
):
    item = scenes.items(pairs)[0]
    for user, given in zip((owner, colleague), labels, strict=False):
        answer(user, item, given)
    assert (item.status, item.label) == (status, label)
    assert [one.causal for one in causal_data(pairs).labelled] == trains


def test_an_undo_withdraws_the_confirmation(pairs, owner, colleague):
    item = scenes.items(pairs)[0]
    answer(owner, item, "causal")
    review = answer(colleague, item, "causal")
    undo_decision(member(pairs, colleague), Submission(review.pk, 1))
    item.refresh_from_db()
    assert (item.status, item.label, item.confirmed_at) == ("open", "", None)


def test_giving_the_same_answer_again_confirms_nothing_anew(gists, owner):
    scenes.adjust(gists, labels_required=1)
    item = scenes.items(gists)[0]
    answer(owner, item, sentences(item, 3))
    first = item.confirmed_at
    answer(owner, item, sentences(item, 3), comment="再確認")
    assert item.confirmed_at == first
    answer(owner, item, sentences(item, 4))
    assert item.confirmed_at > first


def test_a_disputed_gist_teaches_the_sentences_that_are_agreed(gists, owner, colleague):
    item = scenes.items(gists)[0]
    answer(owner, item, sentences(item, 3))
    assert gist_examples(gists) == []
    answer(colleague, item, sentences(item, 3, 4))
    assert outcome(item) == ("disputed", sentences(item, 3))
    [example] = gist_examples(gists)
    assert (example.spans, example.unsettled) == (sentences(item, 3), sentences(item, 4))


@pytest.mark.parametrize(("beyond_half", "status"), [(1, "confirmed"), (0, "disputed")])
def test_a_trimmed_sentence_is_chosen_if_over_half_of_it_is(
    gists, owner, colleague, beyond_half, status
):
    item = scenes.items(gists)[0]
    [(start, end)] = sentences(item, 4)
    answer(owner, item, [(start, end)])
    answer(colleague, item, [(start, start + (end - start) // 2 + beyond_half)])
    assert item.status == status


def test_a_few_words_that_only_one_person_kept_are_not_confirmed(gists, owner, colleague):
    alone, shared, _ = scenes.items(gists)
    for item in (alone, shared):
        start = item.judgment.sentences[6][0]
        answer(owner, item, [(start, start + 3)])
    answer(colleague, alone, [])
    answer(colleague, shared, [(start, start + 4)])
    assert (outcome(alone), alone.label) == (("confirmed", []), "no_gist")
    assert outcome(shared) == ("confirmed", [(start, start + 3)])


def test_three_people_can_confirm_a_gist_that_none_of_them_gave(gists, owner, colleague):
    scenes.adjust(gists, labels_required=3)
    item = scenes.items(gists)[0]
    for user, other in ((owner, 1), (colleague, 5), (scenes.join(gists, "third"), 7)):
        answer(user, item, sentences(item, other, 3))
    assert item.status == "disputed"
    scenes.adjust(gists, labels_required=2)
    assert outcome(item) == ("confirmed", sentences(item, 3))
