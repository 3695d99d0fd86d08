"""Real processes, with homes of their own."""

import json
import subprocess
import sys
from contextlib import ExitStack
from uuid import uuid4

import boto3
import pytest
from moto.server import ThreadedMotoServer

from tests.support import scenes
from tests.support.real_servers import query, require
from tests.support.servers import Machine, wait_until
from tests.support.visitor import Visitor

KEYS = {"AWS_ACCESS_KEY_ID": "fictional", "AWS_SECRET_ACCESS_KEY": "fictional"}
UNFINISHED = "select 1 from models_app_job where status in ('queued', 'running')"


@pytest.fixture
def bucket():
    (server := ThreadedMotoServer("127.0.0.1", 0, verbose=False)).start()
    url = f"http://127.0.0.1:{server.get_host_and_port()[1]}"
    keys = {name.lower(): value for name, value in KEYS.items()}
    boto3.client("s3", "us-east-1", endpoint_url=url, **keys).create_bucket(Bucket="court")
    yield KEYS | {
        "RIYU_STORAGE": "s3://court/riyu",
        "AWS_ENDPOINT_URL": url,
        "AWS_DEFAULT_REGION": "us-east-1",
        "AWS_EC2_METADATA_DISABLED": "true",
    }
    server.stop()


@pytest.mark.slow
def test_two_servers_and_two_workers_share_only_the_database_redis_and_s3(
    postgres, redis, bucket, tmp_path
):
    shared = bucket | {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
    one, two, light, gpu = (
        Machine(tmp_path / name, RIYU_SECRET_KEY="k" * 50, **shared)
        for name in ("one", "two", "light", "gpu")
    )

    def jobs(status):
        return query(one, "select task from models_app_job where status = ?", status)

    with ExitStack() as stack:
        first = stack.enter_context(one.server("--queue", stdout=subprocess.PIPE, text=True))
        link = [first.child.stdout.readline() for _ in range(3)][-1].split(str(first.port))[1]
        here, password = Visitor(first.port), scenes.PASSWORD
        here.submit(link.strip(), username="owner", password1=password, password2=password)
        there = Visitor(stack.enter_context(two.server("--queue")).port, **here.cookies)
        importer = stack.enter_context(light.worker("--queue", "import", "score"))
        here.submit("/projects/new", name="Fictional", kind="causal", labels_required=1)
        base = here.location
        there.upload(f"{base}add", "files", "a.jsonl", scenes.json_lines(scenes.corpus(30)))
        wait_until(lambda: ("update",) in jobs("done"))
        cards = here.send(f"{base}review/refresh", {})["cards"]
        for visitor, card in zip((here, there) * 3, cards, strict=True):
            body = {"key": uuid4().hex, "revision": 0, "action": "answer", "label": "not_causal"}
            visitor.send(f"{base}review/{card['id']}", body)
        # With no quick updates, the first version comes from the worker that trains.
        mining = {"connectives": "から", "queue_order": "mixed", "recipe": "fast"}
        here.submit(f"{base}models/training", **mining)
        assert ("train",) in jobs("queued")
        assert b"riyu worker --queue train" in there.ask("/status")

        trainer = stack.enter_context(gpu.worker("--queue", "train"))
        wait_until(lambda: not query(one, UNFINISHED))
        assert not jobs("failed")
        assert b"Version 1 makes the proposals" in here.ask(f"{base}models")
        assert b"Every queue has a worker" in here.ask("/status")
        assert len(query(one, "select distinct worker from models_app_job")) == 2
        versions = "select distinct proposed_by_id from annotate_item where not opened"
        assert query(one, f"{versions} and status = ?", "open") == [(2,)]
        assert there.ask(f"{base}models/2.zip").startswith(b"PK")
        assert [importer.stop(), trainer.stop()] == [0, 0]
        assert not query(one, "select 1 from models_app_worker")
    assert not list(tmp_path.glob("*/models")) + list(tmp_path.glob("*/*.sqlite3"))


@pytest.mark.slow
def test_the_short_kill_drill():
    require("postgres", "redis-server")
    options = ["--postgres", "--kills", "2", "--people", "6", "--rows", "2000", "--pause", "0.5"]
    done = subprocess.run([sys.executable, "-m", "benchmarks.drill", *options], capture_output=True)
    assert done.returncode == 0, done.stdout + done.stderr[-3000:]
    found = json.loads(done.stdout)
    assert found["decisions"] and found["requests sent again"]


def test_behind_an_https_proxy_the_deployment_check_is_clean(tmp_path):
    machine = Machine(tmp_path, RIYU_HTTPS_ORIGINS="https://riyu.example")
    done = machine.run("check", "--deploy", "--fail-level", "WARNING")
    assert (done.returncode, done.stderr) == (0, "")
