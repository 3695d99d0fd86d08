"""The commands as a shell runs them."""

import io
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.management.base import OutputWrapper

from annotate.management.meter import Meter
from tests.formats.samples import STORY, json_lines, saved

MANAGE = Path(__file__).parents[2] / "manage.py"


@pytest.fixture
def start(tmp_path):
    def run(*arguments, stdout=subprocess.PIPE):
        return subprocess.Popen(
            [sys.executable, MANAGE, *arguments],
            cwd=tmp_path,
            env=os.environ | {"RIYU_HOME": str(tmp_path / "home"), "PYTHONIOENCODING": "ascii"},
            stdout=stdout,
            stderr=subprocess.PIPE,
        )

    return run


def test_output_is_utf8_whatever_the_locale_and_nothing_is_left_behind(start, tmp_path):
    path = saved(tmp_path, json_lines({"id": "甲\u2028乙", "text": STORY}) + "{oops\n")
    process = start("causal_mine", "in.txt")
    out, err = process.communicate()
    assert [json.loads(line)["source"] for line in out.decode().splitlines()] == ["甲\u2028乙"] * 2
    assert "雨".encode() in out
    assert (
        process.returncode == 1 and b"in.txt:2: not valid JSON" in err and b"Traceback" not in err
    )
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.slow
def test_a_closed_pipe_is_quiet(start, tmp_path):
    saved(tmp_path, STORY * 5000)
    with start("causal_mine", "in.txt") as process:
        process.stdout.readline()
        process.stdout.close()
        err = process.stderr.read()
    assert process.returncode == 141 and b"pipe" not in err.lower() and b"Traceback" not in err


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="Needs a device that is always full.")
def test_a_full_disk_is_named(start, tmp_path):
    saved(tmp_path, STORY)
    with Path("/dev/full").open("wb") as full:
        process = start("causal_mine", "in.txt", stdout=full)
        _, err = process.communicate()
    assert process.returncode == 1 and err.splitlines()[-1].startswith(b"Reading or writing failed")


def test_verbosity_zero_silences_all_but_problems(riyu, tmp_path):
    done = riyu("causal_mine", saved(tmp_path, STORY), "absent", "-v", "0")
    assert len(done.rows) == 2 and done.err.startswith("absent") and done.err.count("\n") == 1


@pytest.mark.parametrize(
    ("terminal", "expected"),
    [
        (False, r"Mining: 25%, about \d+ s left\nDone\n"),
        (True, r"\rMining: 25%, about \d+ s left\r {27,}\rDone\n"),
    ],
)
def test_progress_shows_the_time_left(terminal, expected, monkeypatch):
    stream = io.StringIO()
    stream.isatty = lambda: terminal
    meter = Meter(OutputWrapper(stream), quiet=False)
    meter.step("Too soon to show")(0.5)
    for interval in ("TERMINAL_SECONDS", "LOG_SECONDS"):
        monkeypatch.setattr(f"annotate.management.meter.{interval}", 1e-6)
    progress = meter.step("Mining")
    for share_done in (0, 0.25, 1):
        progress(share_done)
    meter.say("Done")
    assert re.fullmatch(expected, stream.getvalue())
