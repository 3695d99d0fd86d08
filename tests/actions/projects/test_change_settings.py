import pytest
from django.core.exceptions import PermissionDenied

from annotate.actions.projects.change_settings import change_settings
from annotate.tasks.gist.training_data import gist_examples
from tests.support import scenes
from tests.support.scenes import answer


def statuses(*items):
    for item in items:
        item.refresh_from_db()
    return [item.status for item in items]


def test_changing_the_number_of_labels_counts_every_item_again(pairs, owner, colleague):
    single, agreed, disputed, settled, *_ = items = scenes.items(pairs)[:4]
    for item in items:
        answer(owner, item, "causal")
    for item, label in ((agreed, "causal"), (disputed, "not_causal"), (settled, "not_causal")):
        answer(colleague, item, label)
    scenes.rule(owner, settled, "causal")

    scenes.adjust(pairs, labels_required=1)
    assert statuses(*items) == ["confirmed", "confirmed", "disputed", "confirmed"]
    scenes.adjust(pairs, labels_required=3)
    assert statuses(*items) == ["open", "open", "open", "confirmed"]
    assert (single.label, single.reviews.get().unlike_outcome) == ("", None)
    scenes.adjust(pairs, labels_required=2)
    assert statuses(*items) == ["open", "confirmed", "disputed", "confirmed"]


def test_a_gist_that_wants_another_label_stops_training(gists, owner):
    scenes.adjust(gists, labels_required=1)
    item = scenes.items(gists)[0]
    answer(owner, item, scenes.sentences(item, 3))
    scenes.adjust(gists, labels_required=2)
    assert (statuses(item), item.judgment.spans, gist_examples(gists)) == (["open"], [], [])


def test_an_annotator_changes_no_setting(pairs, colleague):
    with pytest.raises(PermissionDenied):
        change_settings(scenes.member(pairs, colleague), labels_required=1)
