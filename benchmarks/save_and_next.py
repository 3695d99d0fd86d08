"""Saving a decision and getting the next item; start-up; memory. Beside Label Studio. For Linux.

    python -m benchmarks.save_and_next [--label-studio PROGRAM] [--items 10000 1000000] [--postgres]
                                       [--beside CHECKOUT]

PROGRAM is `label-studio` in an environment of its own. One person labels pairs on each server, in
turns of 20, so that a slow minute hurts all alike. In Riyu, twenty people have labelled a tenth of
the items already. Start-up is from the command to the first page, in a new home and then again.
CHECKOUT holds another commit of Riyu, which becomes the first row. Processor time is the server's.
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
HERE = Path(__file__).parent.parent


def start_up(server: Process, page: str) -> float:
    began = time.perf_counter()
    server.start()
    Visitor(server.port).ask(page)
    return time.perf_counter() - began


def megabytes(server: Process) -> float:
    status = Path(f"/proc/{server.child.pid}/status").read_text()
    return int(status.partition("VmRSS:")[2].split()[0]) * 1024 / 10**6


def processor_seconds(server: Process) -> float:
    """Of all its threads, to the nanosecond."""
    threads = Path(f"/proc/{server.child.pid}/task").iterdir()
    return sum(int((thread / "schedstat").read_text().split()[0]) for thread in threads) / 10**9


def riyu_labeller(machine: Machine, server: Process, items: int) -> Callable[[], None]:
    fill = [sys.executable, "-m", "benchmarks.long_queue", str(machine.home), str(items)]
    made = json.loads(subprocess.check_output(fill, **server.options))
    visitor, base = Visitor(server.port, sessionid=made["session"]), made["project"]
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
    for _ in range(TURNS):
        for name, save_and_next in labellers.items():
            for _ in range(TURN):
                began = time.perf_counter()
                save_and_next()
                times[name].append(1000 * (time.perf_counter() - began))
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--label-studio", type=Path, metavar="PROGRAM")
    parser.add_argument("--items", type=int, nargs="+", default=[10_000, 1_000_000])
    parser.add_argument("--postgres", action="store_true")
    parser.add_argument("--beside", type=Path, metavar="CHECKOUT")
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

        sites = [(options.beside.resolve(), "Beside", options.items[0])] if options.beside else []
        for checkout, title, items in sites + [(HERE, "Riyu", count) for count in options.items]:
            database = {"DATABASE_URL": postgres.new_database()} if postgres else {}
            machine = Machine(folder / f"{title}-{items}", PYTHONPATH=checkout, **database)
            launch(
                name := f"{title}, {items:,}", server := machine.server(cwd=checkout), "/sign-in"
            )
            labellers[name] = riyu_labeller(machine, server, items)
        if options.label_studio:
            server = label_studio.server(options.label_studio, folder / "label-studio")
            launch(name := f"Label Studio, {options.items[0]:,}", server, "/user/login/")
            labellers[name] = label_studio.labeller(server.port, options.items[0])
        for warm_up in TURN * list(labellers.values()):
            warm_up()
        used = {name: processor_seconds(server) for name, server in servers.items()}
        times = time_in_turns(labellers)
        used = {name: processor_seconds(server) - used[name] for name, server in servers.items()}
        memory = {name: megabytes(server) for name, server in servers.items()}
    speeds = "Median ms | p95 ms | Against row 1 | Mean processor ms | Against row 1"
    print(f"| Server, items | {speeds} | First start s | Next s | MB |")
    print("|---" * 9 + "|")
    reference = np.median(next(iter(times.values())))
    for name, values in times.items():
        median, slow = np.percentile(values, [50, 95])
        speed = f"{median:.1f} | {slow:.1f} | {median / reference:.2f}"
        speed += f" | {1000 * used[name] / len(values):.1f}"
        speed += f" | {used[name] / next(iter(used.values())):.2f}"
        first, again = starts[name]
        print(f"| {name} | {speed} | {first:.1f} | {again:.1f} | {memory[name]:.0f} |")


if __name__ == "__main__":
    main()
