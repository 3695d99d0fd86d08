"""A full disk, and a form that is too large."""

import errno
from contextlib import contextmanager
from urllib.parse import urlencode

import pytest
from django.contrib.sessions.backends.db import SessionStore
from django.db import connection
from django.test import Client

from annotate.actions.people.api_tokens import issue_token
from annotate.reports import health
from annotate.uploads import SpooledUploadHandler
from models_app import disk
from tests.support import scenes

FULL = "disk is full"
FORM = "application/x-www-form-urlencoded"


@contextmanager
def full_database():
    """Each write of a row fails as it does when the database has no room."""
    with connection.cursor() as cursor:
        tables = ["annotate_decision", "annotate_attempt", "django_session"]
        if connection.vendor == "postgresql":
            cursor.execute(
                "CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql"
                " AS 'BEGIN RAISE disk_full; END'"
            )
            trigger = "CREATE TRIGGER {0}_full BEFORE INSERT ON {0} EXECUTE FUNCTION no_room()"
        else:
            cursor.execute("CREATE TABLE ballast (content)")
            [(pages,)] = cursor.execute("PRAGMA page_count").fetchall()
            cursor.execute(f"PRAGMA max_page_count = {pages + 20}")
            trigger = (
                "CREATE TRIGGER {0}_full BEFORE INSERT ON {0}"
                " BEGIN INSERT INTO ballast VALUES (zeroblob(100000000)); END"
            )
        for table in tables:
            cursor.execute(trigger.format(table))
    try:
        yield
    finally:
        with connection.cursor() as cursor:
            if connection.vendor == "postgresql":
                cursor.execute("DROP FUNCTION no_room CASCADE")
            else:
                cursor.execute("PRAGMA max_page_count = 1073741823")
                for table in tables:
                    cursor.execute(f"DROP TRIGGER {table}_full")
                cursor.execute("DROP TABLE ballast")


@pytest.fixture(autouse=True)
def forget_a_full_database(monkeypatch):
    monkeypatch.setattr(health, "_database_full_until", 0.0)


def test_a_full_database_is_named_by_pages_saves_the_api_and_healthz(
    transactional_db, pairs, owner, monkeypatch
):
    client, token = scenes.browser(owner), issue_token(owner, "fictional")
    card = scenes.hand(client, pairs)["cards"][0]
    assert client.get("/healthz").text == "ok\n"
    with full_database():
        save = scenes.send(client, pairs, card, label="causal")
        page = Client().post("/sign-in", {"username": "owner", "password": scenes.PASSWORD})
        api = Client().get("/api/v1/projects/", headers={"Authorization": f"Bearer {token}"})
        assert {one.status_code for one in (save, page, api)} == {507}
        assert FULL in save.json()["error"] and FULL in page.text and FULL in api.json()["detail"]
        checked = client.get("/healthz")
        assert checked.status_code == 503 and FULL in checked.text
        assert FULL in client.get("/status").text
    assert scenes.send(client, pairs, card, label="causal").status_code == 200
    monkeypatch.setattr(health, "_database_full_until", 0.0)
    assert client.get("/healthz").status_code == 200


def test_a_disk_that_fills_outside_a_view_is_named_too(gists, owner, monkeypatch):
    def no_room(*arguments, **options):
        raise OSError(errno.ENOSPC, "No space left on device")

    client = scenes.browser(owner)
    client.raise_request_exception = False
    monkeypatch.setattr(SpooledUploadHandler, "receive_data_chunk", no_room)
    with open(__file__, "rb") as file:  # noqa: PTH123
        assert client.post(scenes.url("add", gists), {"files": file}).status_code == 507
    monkeypatch.setattr(SessionStore, "save", no_room)
    page = client.post("/sign-in", {"username": "owner", "password": scenes.PASSWORD})
    assert page.status_code == 507 and FULL in page.text


def test_healthz_finds_a_full_disk_before_anyone_writes(owner, monkeypatch, settings):
    monkeypatch.setattr(disk, "LEAST_FREE_BYTES", 10**18)
    checked = Client().get("/healthz")
    assert (checked.status_code, checked.text) == (503, "The disk is full.\n")
    assert str(settings.RIYU_HOME) in scenes.browser(owner).get("/status").text


def test_a_long_url_encoded_form_is_refused_unread_and_the_page_takes_the_same_text(gists, owner):
    client, add, text = scenes.browser(owner), scenes.url("add", gists), "虛構之判決。" * 20_000
    refused = client.post(add, urlencode({"text": text}), FORM)
    assert refused.status_code == 413 and "may hold 1 MB" in refused.text
    assert refused.wsgi_request.read(5) == b"text="
    assert Client().post("/api/v1/docs/", urlencode({"text": text}), FORM).status_code == 413
    assert client.post(add, {"text": text}).status_code == 302
