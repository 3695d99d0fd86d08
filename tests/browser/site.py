"""A real `riyu serve`, with its worker, in a home of its own."""

import json
import re
import subprocess

from tests.support.real_servers import query


class Site:
    def __init__(self, machine):
        self.machine = machine
        self.server = machine.server(stdout=subprocess.PIPE, text=True)
        self.url = f"http://127.0.0.1:{self.server.port}"
        self.first_link = None

    def start(self):
        printed = self.server.start().child.stdout
        assert self.url in printed.readline()
        if not self.query("select 1 from annotate_user"):
            printed.readline()
            self.first_link = re.search(r"http\S+", printed.readline()).group()

    def stop(self):
        self.server.stop()

    def query(self, sql, *parameters):
        return query(self.machine, sql, *parameters)

    def decisions(self, project):
        """The action, label, spans and comment of each of the project's decisions, in order."""
        rows = self.query(
            "select action, d.label, spans, comment from annotate_decision d"
            " join annotate_item i on i.id = item_id where project_id = ? order by d.id",
            project.id,
        )
        return [(action, label, json.loads(spans), said) for action, label, spans, said in rows]
