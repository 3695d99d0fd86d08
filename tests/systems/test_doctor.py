import sqlite3
from contextlib import closing

import pytest
from django.db import connection
from django.utils import timezone

from models_app import stored
from models_app.models import ModelVersion, Worker
from riyu.doctor import machine, site
from riyu.doctor.findings import State
from tests.support.servers import Machine

OF_THE_MACHINE = {"Riyu", "Home", "Free disk", "Device", "LightGBM", "Fonts", "libarchive"}


def subjects(done, *states):
    return {line[7:17].strip() for line in done.stdout.splitlines() if line[:5].strip() in states}


@pytest.mark.slow
def test_a_fresh_installation_has_no_fault_and_gains_no_file(tmp_path):
    done = Machine(tmp_path / "home").run("doctor")
    assert (done.returncode, done.stderr) == (0, ""), done.stdout
    everything = OF_THE_MACHINE | {"Database", "Storage", "Workers", "Encoders"}
    assert subjects(done, "ok", "lacks") == everything
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
def test_settings_that_stop_django_hide_nothing_else(tmp_path):
    (home := tmp_path / "file").touch()
    done = Machine(home, DATABASE_URL="nonsense://riyu:hush@db/x", RIYU_DEVICE="tpu").run("doctor")
    assert (done.returncode, done.stderr) == (1, "")
    assert subjects(done, "FAULT") == {"Home", "Settings", "Device"}
    assert subjects(done, *State) >= OF_THE_MACHINE and "hush" not in done.stdout


@pytest.mark.parametrize(
    ("kept_bytes", "state", "said"),
    [(None, State.LACKS, "is empty"), (5000, State.FAULT, "malformed|damaged")],
)
def test_an_sqlite_file_is_read_and_left_as_it_was(
    db, monkeypatch, tmp_path, kept_bytes, state, said
):
    if connection.vendor != "sqlite":
        pytest.skip("The site is not on SQLite.")
    with closing(sqlite3.connect(file := tmp_path / "資料 #1.sqlite3")) as database:
        database.executescript("pragma journal_mode=wal; create table a (b); create table c (d)")
    file.write_bytes(before := file.read_bytes()[:kept_bytes])
    monkeypatch.setattr(site, "_sqlite_file", lambda: file)
    with site.reading_only():
        [found] = site.check_database()
    assert found.state == state and any(word in found.text for word in said.split("|"))
    assert list(tmp_path.iterdir()) == [file] and file.read_bytes() == before


def test_a_site_in_use_is_told_what_it_lacks(pairs):
    assert [one.state for one in (*site.check_database(), *site.check_storage())] == ["ok", "ok"]
    Worker.objects.create(name="desk:1", queues=["import", "score"], alive_at=timezone.now())
    working, idle = site.check_workers()
    assert "desk:1" in working.text and idle.text.startswith("None for train.")

    ModelVersion.objects.update(number=1, encoders=["fictional/encoder"])
    stored.delete(folder := ModelVersion.objects.get().stored_as)
    *_, lost = site.check_storage()
    [encoder] = site.check_encoders_in_use()
    assert (lost.state, encoder.state) == (State.FAULT, State.FAULT)
    assert folder in lost.text and "fictional/encoder" in encoder.text


@pytest.mark.parametrize(("limit", "state"), [("AMPLE", "lacks"), ("LEAST_FREE", "FAULT")])
def test_a_disk_is_low_before_it_is_full(monkeypatch, limit, state):
    monkeypatch.setattr(machine, f"{limit}_BYTES", 10**18)
    assert {one.state for one in machine.check_free_disk()} == {state}
