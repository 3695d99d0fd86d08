"""The web server's peak memory after the longest paste, sent in each way that a form can be.

python -m benchmarks.large_paste
"""

import json
import re
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from tests.support.servers import Machine
from tests.support.visitor import Refused, Visitor, signed_in

# Percent-encoded, these are 18 MB.
TEXT = "按所謂故意者，係指明知。\n" * 166_000


def peak_megabytes(process: int) -> int:
    status = Path(f"/proc/{process}/status").read_text()
    return int(re.findall(r"VmHWM:\s+(\d+)", status)[0]) // 1000


def send_multipart(visitor: Visitor, path: str, text: str) -> bytes:
    body = f'--edge\r\nContent-Disposition: form-data; name="text"\r\n\r\n{text}\r\n--edge--\r\n'
    kind = {"Content-Type": "multipart/form-data; boundary=edge"}
    return visitor.ask(path, body.encode(), **kind)


def main(home: Path) -> None:
    (machine := Machine(home)).become()
    from annotate.actions.projects.create_project import create_project
    from annotate.models import Project, User

    owner = User.objects.create_user("owner", is_superuser=True)
    path = f"{create_project(owner, Project(name='Fictional')).get_absolute_url()}add"
    ways: dict[str, Callable[[Visitor], bytes]] = {
        "URL-encoded, 18 MB": lambda visitor: visitor.submit(path, text=TEXT[:2_000_000]),
        "URL-encoded, 1 MB": lambda visitor: visitor.submit(path, text=TEXT[:115_000]),
        "as the page sends it": lambda visitor: send_multipart(visitor, path, TEXT[:2_000_000]),
    }
    for name, send in ways.items():
        with machine.server("--queue") as server:
            (visitor := signed_in(owner, server.port)).ask(path)
            before, began, outcome = peak_megabytes(server.child.pid), time.monotonic(), "accepted"
            try:
                send(visitor)
            except Refused as refusal:
                outcome = refusal.args[0]
            seconds, after = round(time.monotonic() - began, 2), peak_megabytes(server.child.pid)
        found = {"MB before": before, "MB after": after, "times": round(after / before, 1)}
        print(json.dumps({"paste": name, "outcome": outcome, "seconds": seconds, **found}))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
