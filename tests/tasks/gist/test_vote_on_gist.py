"""Which words a confirmed gist has."""

import pytest

from annotate.actions.disputes.settle_item import last_decision_id, reopen_settlement, settle_item
from annotate.actions.refusals import Refusal
from annotate.tasks.base.answers import SentAnswer
from annotate.tasks.gist.models import Judgment
from tests.support import scenes
from tests.support.scenes import answer, member

FIRST, SECOND = "行為人明知其事而仍為之", "係指行為人明知其事"


@pytest.fixture
def item(gists):
    return scenes.items(gists)[0]


@pytest.fixture
def lawyer(gists):
    return scenes.join(gists, "lawyer", "practitioner")


def gist(item):
    return Judgment.objects.get(pk=item.pk).gist


def word(user, item, wording):
    answer(user, item, scenes.sentences(item, 3), wording=wording, checked=True)


@pytest.mark.parametrize(
    ("theirs", "status"), [(FIRST, "confirmed"), (SECOND, "disputed"), ("", "disputed")]
)
def test_different_wordings_are_a_dispute(item, owner, lawyer, theirs, status):
    word(owner, item, FIRST), word(lawyer, item, theirs)
    assert item.status == status


def test_someone_who_cannot_reword_votes_on_the_sentences_alone(item, owner, colleague):
    word(colleague, item, ""), word(owner, item, FIRST)
    assert (item.status, gist(item)) == ("confirmed", FIRST)


def test_a_settlement_reads_as_it_was_given_and_never_as_an_answer_does(gists, item, owner, lawyer):
    word(owner, item, FIRST), word(lawyer, item, SECOND)
    admin, spans = member(gists, owner), scenes.sentences(item, 3)
    settle_item(admin, item, last_decision_id(item), SentAnswer(spans=spans, wording=SECOND))
    assert gist(item) == SECOND
    settle_item(admin, item, last_decision_id(item), SentAnswer(spans=spans))
    assert gist(item) == item.document.text[slice(*spans[0])].removeprefix("二、按")
    with pytest.raises(Refusal, match="does not"):
        settle_item(
            admin, item, last_decision_id(item), SentAnswer(spans=spans, wording="刑法第999條")
        )
    reopen_settlement(admin, item)
    assert item.status == "disputed"
