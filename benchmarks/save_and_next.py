"""Saving a decision and getting the next item; start-up; memory. Beside Label Studio. For Linux.

    python -m benchmarks.save_and_next [--label-studio PROGRAM] [--items 10000 1000000] [--postgres]

PROGRAM is `label-studio` in an environment of its own. One person labels pairs on each server, in
turns of 20, so that a slow minute hurts all alike. In Riyu, twenty people have labelled a tenth of
the items already. Start-up is from the command to the first page, in a new home and then again.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from uuid import uuid4

import numpy as np

from benchmarks import label_studio
from tests.support.servers import Machine, Postgres, Process
from tests.support.visitor import Visitor

TURN, TURNS = 20, 15


def start_up(server: Process, page: str) -> float:
    began = time.perf_counter()
    server.start()
    Visitor(server.port).ask(page)
    return time.perf_counter() - began


def megabytes(server: Process) -> float:
    status = Path(f"/proc/{server.child.pid}/status").read_text()
    return int(status.partition("VmRSS:")[2].split()[0]) * 1024 / 10**6


def riyu_labeller(machine: Machine, port: int | None, items: int) -> Callable[[], None]:
    fill = [sys.executable, "-m", "benchmarks.long_queue", str(machine.home), str(items)]
    made = json.loads(subprocess.check_output(fill, env=machine.environment))
    visitor, base = Visitor(port, sessionid=made["session"]), made["project"]
    visitor.ask(f"{base}review")
    hand = visitor.send(f"{base}review/refresh", {})

    def save_and_next() -> None:
        card = hand["cards"][0]
        body = {"key": uuid4().hex, "revision": card["revision"], "action": "answer", "seconds": 3}
        hand.update(visitor.send(f"{base}review/{card['id']}", body | {"label": "causal"}))
        assert hand["cards"][0]["id"] != card["id"]

    return save_and_next


def time_in_turns(labellers: dict[str, Callable[[], None]]) -> dict[str, list[float]]:
    times: dict[str, list[float]] = {name: [] for name in labellers}
    for _ in range(TURNS + 1):
        for name, save_and_next in labellers.items():
            for _ in range(TURN):
                began = time.perf_counter()
                save_and_next()
                times[name].append(1000 * (time.perf_counter() - began))
    # The first turn warms up.
    return {name: values[TURN:] for name, values in times.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--label-studio", type=Path, metavar="PROGRAM")
    parser.add_argument("--items", type=int, nargs="+", default=[10_000, 1_000_000])
    parser.add_argument("--postgres", action="store_true")
    options = parser.parse_args()
    servers, starts, labellers = {}, {}, {}
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        postgres = stack.enter_context(Postgres()) if options.postgres else None

        def launch(name: str, server: Process, page: str) -> None:
            first = start_up(server, page)
            server.stop()
            servers[name], starts[name] = server, (first, start_up(server, page))
            stack.callback(server.stop)

        for items in options.items:
            database = {"DATABASE_URL": postgres.new_database()} if postgres else {}
            machine = Machine(folder / str(items), **database)
            launch(name := f"Riyu, {items:,}", server := machine.server(), "/sign-in")
            labellers[name] = riyu_labeller(machine, server.port, items)
        if options.label_studio:
            server = label_studio.server(options.label_studio, folder / "label-studio")
            launch(name := f"Label Studio, {options.items[0]:,}", server, "/user/login/")
            labellers[name] = label_studio.labeller(server.port, options.items[0])
        times = time_in_turns(labellers)
        memory = {name: megabytes(server) for name, server in servers.items()}
    print("| Server, items | Median ms | p95 ms | Against row 1 | First start s | Next s | MB |")
    print("|---" * 7 + "|")
    reference = np.median(next(iter(times.values())))
    for name, values in times.items():
        median, slow = np.percentile(values, [50, 95])
        speed = f"{median:.1f} | {slow:.1f} | {median / reference:.2f}"
        first, again = starts[name]
        print(f"| {name} | {speed} | {first:.1f} | {again:.1f} | {memory[name]:.0f} |")


if __name__ == "__main__":
    main()
