"""Against a real server and worker, with nothing but a token."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.management import call_command

from annotate.sample_texts import SAMPLES
from tests.support.servers import Machine

MANUAL = Path(__file__).parents[2] / "docs" / "api.md"
ISSUE = """
from annotate.actions.people.api_tokens import issue_token
from annotate.models import User
print(issue_token(User.objects.create(username="owner", is_superuser=True), "test"))
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    machine = Machine(tmp_path_factory.mktemp("api"))
    with machine.server() as server:
        token = machine.run("shell", "-v0", "-c", ISSUE, check=True).stdout.strip()
        yield machine.environment | {
            "RIYU_URL": f"http://127.0.0.1:{server.port}",
            "RIYU_TOKEN": token,
        }


def test_the_schema_is_valid_and_warns_of_nothing(tmp_path):
    from drf_spectacular.management.commands.spectacular import Command

    import annotate.api.schema  # noqa: F401

    file = tmp_path / "schema.yaml"
    call_command(Command(), urlconf="riyu.api_urls", file=file, validate=True, fail_on_warn=True)
    assert "operationId: suggest_gist" in file.read_text()


@pytest.fixture(scope="module")
def loop(site, tmp_path_factory):
    """Runs the manual's examples, which leave a project of each kind."""
    tmp_path = tmp_path_factory.mktemp("script")
    blocks = re.findall(r"```python\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
    (tmp_path / "judgment.txt").write_bytes((SAMPLES / "judgments" / "1.txt").read_bytes())
    command = [sys.executable, "-c", "\n".join(blocks)]
    done = subprocess.run(command, env=site, cwd=tmp_path, capture_output=True, text=True)
    return done, re.findall(r"\)  # (.*)$", "".join(blocks), re.MULTILINE), tmp_path


def test_the_manual_s_script_runs_the_whole_loop(loop):
    done, promised, tmp_path = loop
    assert (done.stderr, done.stdout.splitlines()) == ("", promised) and len(promised) > 4
    assert (tmp_path / "labels.zip").read_bytes().startswith(b"PK")


@pytest.mark.slow
def test_schemathesis_finds_no_server_error(site, loop, tmp_path):
    # Most requests are to reach real rows.
    (tmp_path / "schemathesis.toml").write_text(
        "[dictionaries.keys]\nvalues = [1, 2]\n[parameters]\n"
        + "".join(
            f'"path.{name}_id" = {{ dictionary = "keys", probability = 0.9 }}\n'
            for name in ("project", "item", "job")
        )
    )
    command = [
        *(
            Path(sys.executable).with_name("schemathesis"),
            "run",
            f"{site['RIYU_URL']}/api/v1/schema/",
        ),
        *("--header", f"Authorization: Bearer {site['RIYU_TOKEN']}", "--seed", "1"),
        *("--checks", "not_a_server_error,response_schema_conformance,content_type_conformance"),
        *("--phases", "fuzzing", "--max-examples", "15", "--generation-database", "none"),
    ]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0 and re.search(r"Selected: (\d+)/\1\s+Tested: \1\b", done.stdout), (
        done.stdout
    )
