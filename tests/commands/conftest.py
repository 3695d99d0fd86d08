import json
from dataclasses import dataclass

import pytest
from django.core.management import call_command


@dataclass
class Outcome:
    status: int
    out: str
    err: str

    @property
    def rows(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def riyu(capsys, tmp_path, monkeypatch):
    """Runs a command in `tmp_path`. No database is open to it, so touching one fails the test."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        try:
            call_command(*map(str, arguments))
            status = 0
        except SystemExit as stop:
            status = stop.code
        return Outcome(status, *capsys.readouterr())

    return run
