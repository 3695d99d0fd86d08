import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from django.db import connection

from annotate.actions.versions.request_training import retrain_now
from annotate.jobs.tidy import tidy
from annotate.models import Decision, Document, Item
from annotate.tasks.gist.erase_judgment import erase_judgment
from annotate.tasks.gist.models import Erasure
from annotate.upkeep.backup import back_up
from models_app.gist.study.units import Units
from models_app.jobs.leases import claim
from models_app.neural.cache import Cache
from tests.support import scenes
from tests.support.scenes import answer, member

pytestmark = pytest.mark.slow


def test_erasing_removes_every_text_and_decision_from_the_disk(
    transactional_db, gists, owner, colleague
):
    [row] = scenes.judgments(1, start=50)
    row["text"] = row["text"].replace("貨物", "應予遺忘之物")
    scenes.add(gists, [row])
    item = scenes.items(gists)[-1]
    answer(owner, item, scenes.sentences(item, 3), comment="應予遺忘之語")
    answer(colleague, item, [])
    scenes.rule(owner, item, [])
    scenes.add(gists, [row | {"text": row["text"].replace("取走", "搬走")}])

    erase_judgment(member(gists, owner), scenes.items(gists)[-1].judgment)

    assert (Document.objects.count(), Decision.objects.count()) == (3, 0)
    if connection.vendor != "sqlite":
        return
    database = Path(connection.settings_dict["NAME"])
    stored = b"".join(path.read_bytes() for path in database.parent.glob(f"{database.name}*"))
    assert "貨物".encode() in stored
    assert "應予遺忘".encode() not in stored


def test_erasing_the_last_unsettled_judgment_of_a_set_freezes_it(gists, owner, colleague):
    evaluation = scenes.draw(gists, owner, colleague)
    kept, withdrawn = scenes.drawn(evaluation)
    for user in (owner, colleague):
        answer(user, kept, scenes.sentences(kept, 3))
    erase_judgment(member(gists, owner), withdrawn.judgment)
    scenes.work()
    assert evaluation.scores.count() == 2


def test_the_admin_is_told_which_models_and_copies_derive_from_it(
    transactional_db, owner, tmp_path
):
    project, client = scenes.project("gist", owner), scenes.browser(owner)
    for start, name in enumerate(["before.zip", "after.zip"]):
        scenes.add(project, scenes.judgments(2, start=2 * start, official=True))
        retrain_now(member(project, owner))
        scenes.work()
        scenes.put_newest_in_use(project)
        back_up(tmp_path / name)
    derived = project.lineage.active
    response = client.post(scenes.url("erase", project, Item.objects.last().pk), follow=True)
    assert ["Version 2" in response.text, "after.zip" in response.text] == [True, True]
    assert ["Version 1" in response.text, "before.zip" in response.text] == [False, False]
    scenes.work()
    assert project.lineage.active.details["labels"] == 3
    client.post(scenes.url("discard", project, derived.pk))
    assert "None that is still stored" in client.get(response.redirect_chain[0][0]).text
    derived.refresh_from_db()
    assert not derived.path.exists()


def test_a_training_that_has_read_it_starts_afresh(gists, owner):
    scenes.add(gists, scenes.judgments(1, start=9, official=True))
    running = claim(retrain_now(member(gists, owner)).pk)
    erase_judgment(member(gists, owner), Item.objects.get(status="official").judgment)
    running.refresh_from_db()
    assert running.cancel_requested
    assert gists.lineage.jobs.filter(task="train", status="queued").exists()


def test_each_machine_forgets_its_vectors_and_keeps_the_rest(gists, owner, monkeypatch, tmp_path):
    erased, kept = (item.judgment for item in scenes.items(gists)[:2])
    gone, staying = (Units.read(one.text, "coarse").wordings[3] for one in (erased, kept))
    erase_judgment(member(gists, owner), erased)
    for machine, left in (("one", [staying]), ("two", [staying]), ("long away", [])):
        monkeypatch.setenv("RIYU_CACHE", str(tmp_path / machine))
        vectors, words = Cache("vectors", "some model"), Cache("embeddings", "word2vec")
        vectors.put({gone: b"forget this vector", staying: b"1"})
        words.put({"all": b"2"})
        if not left:
            Erasure.objects.update(cache_keys=None)
        tidy()
        assert (list(vectors.get([gone, staying])), words.get(["all"])) == (left, {})
        assert b"forget this vector" not in vectors.path.read_bytes()


def test_it_does_not_wait_for_a_backup(transactional_db, gists, owner):
    admin, judgment = member(gists, owner), scenes.items(gists)[0].judgment
    if connection.vendor != "sqlite":
        return
    database, secret = Path(connection.settings_dict["NAME"]), judgment.text[60:90].encode()
    with closing(sqlite3.connect(database)) as backup:
        backup.executescript("BEGIN; SELECT count(*) FROM annotate_document;")
        assert erase_judgment(admin, judgment).imported_at == gists.lineage.jobs.first().created_at
    tidy()
    assert not any(
        secret in path.read_bytes() for path in database.parent.glob(f"{database.name}*")
    )
