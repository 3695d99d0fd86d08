import pytest

from annotate.actions.files.undo_import import undo_import
from annotate.models import Item
from annotate.tasks.gist.precedent.models import GistKey
from annotate.tasks.gist.precedent.nearest import nearest_published
from annotate.tasks.gist.triage.shown import triage_of
from tests.api.conftest import api, script
from tests.support import scenes
from tests.support.precedent import holding_of, judgment_of
from tests.support.scenes import answer, member, sentences

pytestmark = pytest.mark.slow

ROWS = scenes.judgments(3)
WORDING = holding_of(ROWS[0])


def nearest(project, user):
    found = nearest_published(member(project, user), judgment_of(project, ROWS[1]), WORDING)
    return [one.item for one in found]


def test_an_official_gist_is_found_with_its_overlap_until_its_import_is_undone(gists, owner):
    job = scenes.add(gists, [ROWS[0] | {"gist": WORDING}])
    sent = {"item": judgment_of(gists, ROWS[1]).pk, "wording": f"茲先說明。{WORDING[:30]}"}
    reply = script(owner).post(api("nearest_gists", gists.pk), sent, "application/json")
    [near] = reply.json()["nearest"]
    [here], [there] = near["spans"], near["gist_spans"]
    assert sent["wording"][slice(*here)] == near["gist"][slice(*there)] == WORDING[:30]
    assert near["is_official"]

    undo_import(member(gists, owner), job)
    scenes.work()
    assert not GistKey.objects.exists()


def test_only_an_outcome_that_the_reader_may_see_is_shown(gists, owner, colleague):
    third, item = scenes.join(gists, "third"), judgment_of(gists, ROWS[0]).item
    answer(owner, item, sentences(item, 3, 4))
    assert nearest(gists, third) == []
    answer(colleague, item, sentences(item, 3, 4))

    # It would tell them that the other agreed, while they can still change their answer.
    assert nearest(gists, owner) == []
    assert not item.reviews.filter(final=True).exists()
    assert nearest(gists, third) == [item.pk]
    assert item.reviews.get(user=third).saw_others

    scenes.adjust(gists, labels_required=3)
    assert nearest(gists, scenes.join(gists, "fourth")) == []


def test_an_evaluation_set_gives_no_gist_and_is_given_none(gists, owner, colleague):
    scenes.add(gists, official := scenes.judgments(1, start=9, official=True))
    item = scenes.drawn(scenes.draw(gists, owner, colleague))[0]
    for user in (owner, colleague):
        answer(user, item, sentences(item, 3, 4))
    reader, other = member(gists, scenes.join(gists, "third")), judgment_of(gists, official[0])
    assert item.label == "gist"
    assert nearest_published(reader, item.judgment, official[0]["gist"]) == []
    found = nearest_published(reader, other, holding_of({"text": item.document.text}))
    assert found == []


def test_a_check_item_is_not_shown_its_answer_and_does_not_stand_out(gists, owner):
    scenes.adjust(gists, check_percent=10)
    scenes.add(gists, [ROWS[0] | {"gist": WORDING}])
    check = gists.items.get(status=Item.Status.CHECK).judgment
    assert nearest_published(member(gists, owner), check, WORDING) == []
    assert triage_of(check).priority == triage_of(judgment_of(gists, ROWS[0])).priority
    assert triage_of(check).choices[0] == check.proposed_spans
