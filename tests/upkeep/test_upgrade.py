import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.support.real_servers import query
from tests.support.servers import Machine

# Each waits until both have started, so that they reach the empty database together.
UPGRADE_ON_A_SIGNAL = """
import django
django.setup()
from annotate.upkeep.upgrade import is_up_to_date, upgrade
print(flush=True)
input()
assert upgrade() is None and is_up_to_date()
"""
CHECK_RELEASED = """
from annotate.actions.versions.request_training import newly_confirmed
from annotate.models import Project
from models_app.models import ModelVersion
from models_app.version_files import is_usable
for version in ModelVersion.objects.filter(pruned=False):
    folder = version.folder
    assert is_usable(version) and version.folder == folder
    assert "waits" not in str(version.verdict)
for project in Project.objects.all():
    trained = project.lineage.jobs.filter(task="train", status="done").latest("pk")
    later = project.items.filter(confirmed_at__gt=trained.started_at, evaluation=None)
    assert newly_confirmed(project) == later.count() < project.items.exclude(label="").count()
"""


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
@pytest.mark.slow
def test_two_first_servers_take_turns_to_migrate(request, tmp_path, database):
    variables = {"DJANGO_SETTINGS_MODULE": "riyu.settings"}
    if database == "postgres":
        variables["DATABASE_URL"] = request.getfixturevalue("postgres").new_database()
    machine, pipe = Machine(tmp_path, **variables), subprocess.PIPE
    options = {"env": machine.environment, "stdin": pipe, "stdout": pipe, "bufsize": 0}
    both = [subprocess.Popen([sys.executable, "-c", UPGRADE_ON_A_SIGNAL], **options) for _ in "ab"]
    for one in both:
        one.stdout.readline()
    for one in both:
        one.stdin.write(b"\n")
    for one in both:
        one.communicate()
    assert [one.returncode for one in both] == [0, 0]
    applied = query(machine, "select app, name from django_migrations")
    assert len(applied) == len(set(applied))


@pytest.mark.slow
def test_released_versions_open_as_they_are_and_only_unread_labels_are_new(tmp_path):
    path, machine = Path(__file__).parent / "released/format-1.zip", Machine(tmp_path)
    assert machine.run("restore", path).returncode == 0
    done = machine.run("shell", "-c", CHECK_RELEASED)
    assert done.returncode == 0, done.stderr
    with zipfile.ZipFile(path) as archive:
        models = [name for name in archive.namelist() if name.startswith("models/")]
        assert all((tmp_path / name).read_bytes() == archive.read(name) for name in models)
