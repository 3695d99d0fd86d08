from functools import partial
from threading import Event

import pytest
from django.core.files.base import ContentFile

from annotate.actions.files.upload_files import start_import
from annotate.models import Decision
from tests.support import scenes

pytestmark = pytest.mark.slow


def test_pairs_slice_the_stored_text_and_come_with_a_proposal(owner):
    project = scenes.project("causal", owner)
    text = "𠮷田さんの町で雨が降っ\nたので、祭りは中止になった。"
    scenes.add(project, [{"text": text}])
    item = project.items.get()
    assert item.document.text == text
    assert text[slice(*item.pair.connective)] == "ので"
    assert str(item.pair) == "𠮷田さんの町で雨が降った → 祭りは中止になった"
    assert 0 < item.probability < 1


def test_a_second_import_and_a_repeated_pair_make_no_duplicates(pairs):
    rows = scenes.corpus(13)
    job = scenes.add(pairs, [*rows, {"text": "昨日の話です。" + rows[0]["text"]}])
    assert scenes.told(job) == (
        "Documents added: 2. New pairs found: 1. Merged into a pair that says the same: 1. "
        "Already here, and left as they were: 12."
    )
    assert pairs.pairs.count() == 13


def test_bad_rows_and_files_are_named_and_good_rows_kept(owner):
    project = scenes.project("causal", owner)
    files = [
        ContentFile(scenes.json_lines(scenes.corpus(2)) + b'{"text": \n', "cut.jsonl"),
        ContentFile(bytes(range(256)) * 4, "noise.bin"),
    ]
    job = start_import(project, files)
    scenes.work()
    for part in ("New pairs found: 2.", "cut.jsonl:3", "noise.bin is not readable text"):
        assert part in scenes.told(job)


def test_three_people_label_while_text_imports_and_a_model_trains(transactional_db, pairs):
    scenes.join(pairs, "third")
    clients = [scenes.browser(one.user) for one in pairs.memberships.all()]
    scenes.queue_import(pairs, scenes.corpus(1000, start=12))
    finished = Event()

    def work():
        try:
            scenes.work()
        finally:
            finished.set()

    def label(client):
        statuses = []
        while not finished.wait(0.2):
            for card in scenes.hand(client, pairs)["cards"][:1]:
                statuses.append(scenes.send(client, pairs, card, label="causal").status_code)
        return statuses

    _, *answered = scenes.at_once(work, *(partial(label, client) for client in clients))

    assert all(set(statuses) == {200} for statuses in answered)
    assert Decision.objects.count() == sum(map(len, answered))
    assert set(pairs.lineage.jobs.values_list("status", flat=True)) == {"done"}
    assert (pairs.pairs.count(), pairs.lineage.active.number) == (1012, 1)
    assert not pairs.items.filter(answers__gt=2).exists()
