import json
import shutil
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from annotate.models import Decision
from annotate.upkeep import backup
from annotate.upkeep.backup import MANIFEST, back_up
from models_app.problems import Problem
from tests.support import scenes
from tests.support.real_servers import query
from tests.support.servers import Machine

# A backup of each released format, of fictional projects. They must restore for ever: never
# replace one, only add.
RELEASED = Path(__file__).parent / "released"
FIRST = RELEASED / "format-1.zip"
# What a restored site adds.
GROWING = ("tables/annotate.event.jsonl", MANIFEST)
USE_EVERYTHING = """
from django.test import Client
from annotate.actions.versions.request_training import retrain_now
from annotate.models import Project
from tests.support import scenes
client = Client()
assert client.login(username="owner", password=scenes.PASSWORD)
for project in Project.objects.all():
    admin = project.memberships.get(user__username="owner")
    item = next(one for one in scenes.items(project) if not one.opened)
    scenes.answer(admin.user, item, [] if project.kind == "gist" else "causal")
    retrain_now(admin)
    scenes.work()
    assert not project.lineage.jobs.exclude(status="done").exists()
    for page in ("project", "agreement", "disputes", "models", "log", "evaluations"):
        assert client.get(scenes.url(page, project)).status_code == 200
    assert not project.priority_first
    assert not project.items.exclude(judgment=None).filter(judgment__case_name=None).exists()
    if project.kind == "gist":
        assert "new starter" in client.get(scenes.url("project", project)).text
"""


def contents(path):
    with zipfile.ZipFile(path) as archive:
        files = {name: archive.read(name) for name in archive.namelist() if name not in GROWING}
    return {
        name: list(map(json.loads, content.splitlines())) if name.startswith("tables/") else content
        for name, content in files.items()
    }


def succeeds(done):
    assert done.returncode == 0, done.stderr
    return done.stdout


def refusal(machine, path):
    done = machine.run("restore", path)
    assert done.returncode == 1 and "Traceback" not in done.stderr, done.stderr
    return done.stderr


def altered(target, change):
    with zipfile.ZipFile(FIRST) as old, zipfile.ZipFile(target, "w") as new:
        for name, content in change({name: old.read(name) for name in old.namelist()}).items():
            new.writestr(name, content)
    return target


@pytest.mark.parametrize("path", sorted(RELEASED.glob("*.zip")), ids=lambda path: path.stem)
@pytest.mark.slow
def test_a_released_backup_restores_whole_and_works(path, postgres, tmp_path):
    machine = Machine(tmp_path, DATABASE_URL=postgres.new_database())
    succeeds(machine.run("restore", path))
    with zipfile.ZipFile(path) as archive:
        rows = json.loads(archive.read(MANIFEST))["rows"]
    for table in ("document", "item", "decision", "review", "user"):
        [(count,)] = query(machine, f"select count(*) from annotate_{table}")
        assert count == rows[f"tables/annotate.{table}.jsonl"] > 0
    succeeds(machine.run("shell", "-c", USE_EVERYTHING))


@pytest.mark.slow
def test_a_backup_is_one_moment_and_crosses_databases_unchanged(
    transactional_db, gists, pairs, owner, colleague, postgres, tmp_path, monkeypatch
):
    first, second, *_ = scenes.items(pairs)
    scenes.answer(owner, first, "causal", comment="𠮷\n\u2028=1")
    scenes.queue_import(gists, scenes.judgments(1, start=7))
    dump = backup.dump

    def dump_while_someone_works(table, file):
        if Decision.objects.count() == 1 and not second.opened:
            scenes.at_once(lambda: scenes.answer(colleague, second, "not_causal"))
        return dump(table, file)

    monkeypatch.setattr(backup, "dump", dump_while_someone_works)
    back_up(path := tmp_path / "0.zip")
    original = contents(path)
    assert (Decision.objects.count(), len(original["tables/annotate.decision.jsonl"])) == (2, 2)
    assert any(name.startswith("uploads/") for name in original)
    assert path.stat().st_mode & 0o077 == 0
    for number, database in enumerate([{"DATABASE_URL": postgres.new_database()}, {}], start=1):
        machine = Machine(tmp_path / f"home-{number}", **database)
        assert "Decisions: 1." in succeeds(machine.run("restore", path))
        succeeds(machine.run("backup", path := tmp_path / f"{number}.zip"))
        assert contents(path) == original


def test_a_backup_replaces_only_a_backup(transactional_db, tmp_path):
    back_up(path := tmp_path / "nightly.zip")
    back_up(path)
    path.write_text("a thesis")
    with pytest.raises(Problem, match="not a backup"):
        back_up(path)
    assert [(one.name, one.read_text()) for one in tmp_path.iterdir()] == [(path.name, "a thesis")]


@pytest.mark.slow
def test_the_deepest_model_restores_and_a_lost_one_costs_no_label(
    transactional_db, gists, pairs, tmp_path
):
    (deep := gists.lineage.active.path / "a/b/c/d/e").mkdir(parents=True)
    (deep / "notes.txt").touch()
    shutil.rmtree(pairs.lineage.active.path)
    with pytest.raises(Problem, match="lacks models/causal-"):
        back_up(tmp_path / "b.zip")
    assert not (tmp_path / "b.zip").exists()
    restored = Machine(tmp_path / "home").run("restore", tmp_path / "b.zip.incomplete")
    assert "Projects: 2." in succeeds(restored)


@pytest.mark.slow
def test_a_home_or_a_database_that_is_not_empty_is_refused(postgres, tmp_path):
    (tmp_path / "notes").write_text("mine")
    assert "is not empty" in refusal(Machine(tmp_path), FIRST)
    assert [path.name for path in tmp_path.iterdir()] == ["notes"]
    machine = Machine(tmp_path / "home", DATABASE_URL=postgres.new_database())
    query(machine, "create table theirs (id int)")
    assert "database is not empty" in refusal(machine, FIRST)


def manifest_with(**changes):
    return lambda files: files | {MANIFEST: json.dumps(json.loads(files[MANIFEST]) | changes)}


USERS = "tables/annotate.user.jsonl"
DAMAGE = {
    "a table missing": (lambda f: {k: v for k, v in f.items() if k != USERS}, "not the ones"),
    "a path outside": (lambda files: files | {"models/../../out": ""}, "not allowed"),
    "a newer release": (manifest_with(migrations=[["annotate", "9999_later"]]), "newer Riyu"),
    "rows missing": (lambda files: files | {USERS: files[USERS].splitlines()[0]}, "is damaged"),
}


@pytest.mark.parametrize("case", DAMAGE)
@pytest.mark.slow
def test_a_damaged_archive_is_refused_and_the_home_stays_empty(tmp_path, case):
    change, cause = DAMAGE[case]
    assert cause in refusal(Machine(tmp_path / "home"), altered(tmp_path / "bad.zip", change))
    assert not list((tmp_path / "home").iterdir())


@pytest.mark.slow
def test_a_flipped_bit_or_bad_rows_leave_postgresql_empty(postgres, tmp_path):
    machine = Machine(tmp_path / "home", DATABASE_URL=postgres.new_database())
    content = bytearray(FIRST.read_bytes())
    content[len(content) // 2] ^= 1
    (tmp_path / "flipped.zip").write_bytes(content)
    for path in (tmp_path / "flipped.zip", altered(tmp_path / "b.zip", DAMAGE["rows missing"][0])):
        assert "is damaged" in refusal(machine, path)
    assert not query(machine, "select 1 from pg_tables where schemaname = 'public'")
    assert not list(machine.home.iterdir())


@pytest.mark.slow
def test_serving_copies_an_older_database_before_it_migrates(tmp_path):
    machine = Machine(tmp_path)
    succeeds(machine.run("migrate", "annotate", "0003"))
    assert "not up to date" in machine.run("worker").stderr
    with machine.server("--queue"):
        [copy] = tmp_path.glob("before-upgrade/*")
    with closing(sqlite3.connect(copy)) as database:
        tables = {name for (name,) in database.execute("select name from sqlite_master")}
    assert "annotate_item" in tables and "annotate_event" not in tables
    assert copy.name in query(machine, "select note from annotate_event")[0][0]
