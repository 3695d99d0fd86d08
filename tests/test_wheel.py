"""The wheel works away from the checkout, with only its dependencies beside it."""

import json
import subprocess
import sys
from urllib.request import Request, urlopen

import pytest

from annotate.sample_texts import SAMPLES
from tests.catalogues import ROOT
from tests.support.servers import Machine


@pytest.mark.slow
def test_the_wheel_serves_and_suggests(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    [wheel], site = tmp_path.glob("*.whl"), tmp_path / "site"
    install = ["pip", "install", "-q", "--no-deps", "--no-index", "--no-compile", "-t", site, wheel]
    subprocess.run([sys.executable, "-m", *install], check=True, capture_output=True)
    machine = Machine(tmp_path / "home", PYTHONPATH=site, DJANGO_SETTINGS_MODULE="riyu.settings")

    where = (
        "from django.conf import settings as s; import models_app as m; print(s.ASSETS, m.__file__)"
    )
    places = machine.run("shell", "-v0", "-c", where, cwd=tmp_path).stdout.split()
    assert [place.startswith(str(site)) for place in places] == [True, True]
    suggested = machine.run("gist_suggest", SAMPLES / "judgments" / "1.txt", cwd=tmp_path)
    assert json.loads(suggested.stdout)["gist"]
    with machine.server(cwd=tmp_path) as server:

        def get(path):
            asked = Request(
                f"http://127.0.0.1:{server.port}{path}", None, {"Accept-Language": "ja"}
            )
            with urlopen(asked) as response:
                return response.read().decode()

        assert "サインイン" in get("/sign-in") and "--paper" in get("/static/css/base.css")
