"""A real `riyu serve`, with its worker, in a home of its own."""

import json
import os
import re
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing


class Site:
    def __init__(self, home):
        self.home = home
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.first_link = None

    def start(self):
        environment = {k: v for k, v in os.environ.items() if k != "DATABASE_URL"}
        self.process = subprocess.Popen(
            [sys.executable, "-m", "riyu", "serve", "--port", str(self.port)],
            env=environment | {"RIYU_HOME": str(self.home)},
            stdout=subprocess.PIPE,
            text=True,
        )
        assert self.url in self.process.stdout.readline()
        if not self.query("select 1 from annotate_user"):
            self.process.stdout.readline()
            self.first_link = re.search(r"http\S+", self.process.stdout.readline()).group()

    def stop(self):
        self.process.terminate()
        self.process.communicate(timeout=60)

    def query(self, sql, *parameters):
        with closing(sqlite3.connect(self.home / "riyu.sqlite3", timeout=30)) as database, database:
            return database.execute(sql, parameters).fetchall()

    def decisions(self, project):
        """The action, label, spans and comment of each of the project's decisions, in order."""
        rows = self.query(
            "select action, d.label, spans, comment from annotate_decision d"
            " join annotate_item i on i.id = item_id where project_id = ? order by d.id",
            project.id,
        )
        return [(action, label, json.loads(spans), said) for action, label, spans, said in rows]
