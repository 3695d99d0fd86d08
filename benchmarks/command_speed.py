"""Speed and memory of `gist_suggest` and `causal_mine`, run as a shell would run them.

    python -m benchmarks.command_speed --judgments FILE... --corpus FILE... [--repeats N]

Start-up is the time that the same command takes on one record alone, and is subtracted.
The reference is a fixed amount of JSON work in the same run: time as a multiple of it can be
compared between machines. Exits with 1 if a target is missed in processor time or in memory.
Needs Linux or macOS.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from annotate.formats.limits import MEGABYTE
from annotate.management.file_command import Reader
from annotate.tasks.causal.formats.corpus import read_corpus
from annotate.tasks.gist.formats.judgments import read_judgments
from models_app.causal.layout import sentences
from models_app.problems import Problem

MOST_MEGABYTES = 1000
PEAK_UNIT = 1 if sys.platform == "darwin" else 1024


@dataclass(frozen=True)
class Cost:
    wall: float
    processor: float
    megabytes: float


def cost(command: str, files: list[Path], repeats: int) -> Cost:
    runs = []
    for _ in range(repeats):
        started = time.perf_counter()
        process = subprocess.Popen(
            [sys.executable, "-m", "riyu", command, "-v", "0", *files], stdout=subprocess.DEVNULL
        )
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            sys.exit(f"{command} failed.")
        wall = time.perf_counter() - started
        runs.append((wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * PEAK_UNIT / MEGABYTE))
    return Cost(*map(median, zip(*runs, strict=True)))


def reference_seconds() -> float:
    row = {"id": 1, "text": "理由" * 100}
    started = time.process_time()
    for _ in range(200_000):
        json.loads(json.dumps(row, ensure_ascii=False))
    return time.process_time() - started


def texts(reader: Reader, files: list[Path]) -> Iterator[str]:
    for path in files:
        for record in reader(path, str(path), lambda share_done: None):
            if isinstance(record, Problem):
                sys.exit(str(record))
            yield record.text


def measure(
    command: str, files: list[Path], first: str, count: int, target: int, repeats: int
) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        alone = Path(folder) / "first.jsonl"
        alone.write_text(json.dumps({"text": first}))
        start_up = cost(command, [alone], repeats)
    whole = cost(command, files, repeats)
    wall, processor = whole.wall - start_up.wall, whole.processor - start_up.processor
    if min(wall, processor) <= 0:
        sys.exit(f"The input of {command} is too small to measure.")
    print(
        f"| {command} | {count:,} | {count / processor:,.0f} | {count / wall:,.0f} "
        f"| {start_up.processor:.1f} s | {whole.megabytes:.0f} MB "
        f"| {processor / reference_seconds():.1f} | {whole.megabytes / start_up.megabytes:.2f} |",
        flush=True,
    )
    return count / processor >= target and whole.megabytes < MOST_MEGABYTES


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--judgments", type=Path, nargs="+", required=True)
    parser.add_argument("--corpus", type=Path, nargs="+", required=True)
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    print(
        "| Command | Judgments or sentences | A second, processor | A second, clock | Start-up "
        "| Peak memory | Time / reference | Memory / start-up |\n" + "|---" * 8 + "|"
    )
    count = sum(1 for _ in texts(read_judgments, options.judgments))
    first = next(texts(read_judgments, options.judgments))
    met = measure("gist_suggest", options.judgments, first, count, 20, options.repeats)
    count = sum(len(sentences(text)) for text in texts(read_corpus, options.corpus))
    # A sentence with a connective, so that start-up includes opening the dictionary.
    first = "雨が降ったので休んだ。"
    met &= measure("causal_mine", options.corpus, first, count, 10_000, options.repeats)
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
