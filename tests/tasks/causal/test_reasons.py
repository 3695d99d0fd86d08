import json

import pytest
from django.core.files.base import ContentFile

from annotate.actions.files.export_files import export_labels
from annotate.actions.files.upload_files import upload_files
from annotate.actions.queue.claim_items import claim_item
from annotate.tasks.causal.formats.answers import REASONS
from annotate.tasks.causal.reasons import Reason
from tests.api.conftest import api, script
from tests.support import scenes
from tests.support.scenes import answer, member
from tests.tasks.causal.test_results import ask, download, rows


def test_files_and_pages_know_the_same_reasons():
    assert list(REASONS) == Reason.values


@pytest.mark.slow
def test_a_reason_counts_as_not_causal_and_travels_in_an_export(pairs, owner, colleague):
    item = scenes.items(pairs)[0]
    review = claim_item(member(pairs, colleague), item)

    def decide(label, reason):
        body = {"review": review.pk, "revision": 0, "label": label, "reason": reason}
        return script(colleague).post(api("decisions", pairs.pk), body, "application/json")

    assert decide("causal", "purpose").status_code == 400
    assert decide("not_causal", "whim").status_code == 400
    assert decide("not_causal", "purpose").status_code == 201
    answer(owner, item, "not_causal")
    assert (item.status, item.label) == ("confirmed", "not_causal")

    export_labels(member(pairs, owner), "jsonl", everyone=False)
    exported = download(owner, pairs).read("labels.jsonl")
    assert json.loads(exported)["not_causal_reason"] == "purpose"
    other = scenes.project("causal", owner)
    upload_files(member(other, owner), [ContentFile(exported, "labels.jsonl")], as_set=True)
    scenes.work()
    ask(owner, other, evaluation_set=1)
    [row] = rows(download(owner, other), "tables/errors-by-reason.csv")
    assert (row["Reason"], row["Pairs"]) == ("purpose", "1")
