"""The cast: an owner, a colleague and an outsider, and the owner's project of each kind."""

import gc
import shutil

import pytest
from django.conf import settings

from annotate.models import Project, User
from tests.support import scenes
from tests.support.real_servers import require
from tests.support.servers import Postgres, Redis


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Marks what is worth running again on the other database."""
    for item in items:
        if {"db", "transactional_db"}.intersection(item.fixturenames):
            item.add_marker("database")
    # Many short files at the end keep every process busy to the last.
    items.sort(key=lambda item: item.nodeid.startswith("tests/models_app/"))


def pytest_configure():
    """With torch loaded, collecting garbage as often as Python does takes a tenth of the time."""
    gc.set_threshold(50_000)


@pytest.fixture(autouse=True)
def no_checkpoints_left():
    """A rolled-back database hands out the same keys again, and checkpoints are named by key."""
    yield
    shutil.rmtree(settings.RIYU_HOME / "checkpoints", ignore_errors=True)


@pytest.fixture(scope="session")
def postgres():
    require("postgres")
    with Postgres(durable=False) as server:
        yield server


@pytest.fixture
def redis():
    require("redis-server")
    with Redis() as server:
        yield server


@pytest.fixture
def owner(db) -> User:
    """A site admin, and the admin of both projects."""
    return scenes.person("owner", is_superuser=True)


@pytest.fixture
def colleague(db) -> User:
    """An annotator in both projects."""
    return scenes.person("colleague")


@pytest.fixture
def outsider(db) -> User:
    """Has an account, and no part in either project."""
    return scenes.person("outsider")


@pytest.fixture
def pairs(owner, colleague) -> Project:
    """Twelve pairs, each wanting two labels."""
    project = scenes.project("causal", owner, colleague)
    scenes.add(project, scenes.corpus(12))
    return project


@pytest.fixture
def drawable(owner, colleague) -> Project:
    """Enough pairs for a small evaluation set and its reserve."""
    project = scenes.project("causal", owner, colleague)
    scenes.add(project, scenes.corpus(90))
    return project


@pytest.fixture
def gists(owner, colleague) -> Project:
    """Three judgments, each wanting two labels."""
    project = scenes.project("gist", owner, colleague)
    scenes.add(project, scenes.judgments(3))
    return project
