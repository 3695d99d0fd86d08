"""On Windows these run as they are. On Linux, what Windows lacks or refuses is taken away."""

import io
import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path
from uuid import uuid4

import pytest

from riyu.cli import expand_wildcards
from tests.support import scenes
from tests.support.real_servers import query
from tests.support.servers import Machine, wait_until
from tests.support.visitor import Visitor

ROOT = Path(__file__).parents[2]
UNFINISHED = "select 1 from models_app_job where status in ('queued', 'running')"


@pytest.fixture
def like_windows(tmp_path):
    """The variables that make a process so. Nothing may have been refused by the end."""
    (log := tmp_path / "refused.txt").touch()
    variables = {"LIKE_WINDOWS_LOG": log, "PYTHONIOENCODING": "cp1252"}
    if sys.platform == "linux":
        folders = [ROOT / "tests/support/like_windows", ROOT]
        variables["PYTHONPATH"] = os.pathsep.join(map(str, folders))
    yield variables
    assert log.read_text(encoding="utf-8") == ""


def zipped(name, content):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr(name, content)
    return file.getvalue()


def finished_jobs(machine):
    wait_until(lambda: not query(machine, UNFINISHED))
    assert not query(machine, "select problems from models_app_job where status != 'done'")
    return {task for (task,) in query(machine, "select task from models_app_job")}


@pytest.mark.slow
def test_a_site_imports_trains_exports_and_is_backed_up_and_restored(like_windows, tmp_path):
    site = Machine(tmp_path / "法院 資料", **like_windows)
    with site.server(stdout=subprocess.PIPE, text=True) as server:
        link = [server.child.stdout.readline() for _ in range(3)][-1].split(str(server.port))[1]
        owner, password = Visitor(server.port), scenes.PASSWORD
        owner.submit(link.strip(), username="owner", password1=password, password2=password)
        owner.submit("/projects/new", name="架空", kind="causal", labels_required=1)
        base, rows = owner.location, scenes.json_lines(scenes.corpus(30))
        owner.upload(f"{base}add", "files", "架空:*?.zip", zipped("架空.jsonl", rows))
        assert "import_corpus" in finished_jobs(site)
        # The server drops a connection that has waited long.
        owner.connection.close()
        for card in owner.send(f"{base}review/refresh", {})["cards"]:
            body = {"key": uuid4().hex, "revision": 0, "action": "answer", "label": "not_causal"}
            owner.send(f"{base}review/{card['id']}", body)
        # With no quick updates, this asks for a full training.
        owner.submit(
            f"{base}models/training", connectives="から", queue_order="mixed", recipe="fast"
        )
        owner.submit(f"{base}exports/labels", format="xlsx", scope="everyone")
        assert {"train", "export"} <= finished_jobs(site)
        done = site.run("backup", tmp_path / "備份.zip")
        assert "備份.zip" in done.stdout, done.stderr

        # As Task Manager ends it. Its workers notice, and leave in good order.
        server.child.kill()
        wait_until(lambda: not query(site, "select 1 from models_app_worker"))
    restored = Machine(tmp_path / "restored", **like_windows)
    assert restored.run("restore", tmp_path / "備份.zip").stderr == ""
    versions = "select folder from models_app_modelversion order by 1"
    assert query(restored, versions) == query(site, versions)
    assert len(list(restored.home.glob("models/*/model.json"))) > 1


@pytest.mark.slow
def test_a_command_writes_utf8_whatever_the_code_page(like_windows, tmp_path):
    (file := tmp_path / "架空.jsonl").write_bytes(scenes.json_lines(scenes.corpus(1)))
    done = Machine(tmp_path, **like_windows).run("causal_mine", file, tmp_path / "無い.txt")
    assert json.loads(done.stdout)["connective"] == "から"
    assert "無い.txt" in done.stderr


def test_wildcards_are_expanded_and_brackets_are_not(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("b.txt", "a.txt", "[a].txt"):
        Path(name).touch()
    assert expand_wildcards("?.txt") == ["a.txt", "b.txt"]
    for argument in ("[a].txt", "*.pdf", "--seed"):
        assert expand_wildcards(argument) == [argument]
