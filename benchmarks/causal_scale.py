"""`causal_mine` at the study's scale, with one worker and with two. For Linux.

    python -m benchmarks.causal_scale [SENTENCES]

The corpora are named over and over until they hold 10.6 million sentences, and each copy is read
and mined afresh; one worker gets a fifth as many.
Memory is the most that all the processes held at once, counting shared pages in
each. Exits with 1 if two workers take over 10 minutes or 1 GB, or gain under 1.7 times.
"""

import math
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from models_app.causal.layout import sentences
from tests.models_app.causal.real_pairs import CORPORA, data_folder, texts

STUDY = 10_600_000


def resident_megabytes(process: str) -> float:
    with suppress(OSError):
        pages = int(Path(f"/proc/{process}/statm").read_text().split()[1])
        lists = Path(f"/proc/{process}/task").glob("*/children")
        children = [child for one in lists for child in one.read_text().split()]
        return pages / 256 + sum(map(resident_megabytes, children))
    return 0


def mine(files: list[Path], workers: int) -> tuple[float, float]:
    command = [sys.executable, "-m", "riyu", "causal_mine", "-v0", f"--workers={workers}", *files]
    with tempfile.TemporaryFile() as output:
        began, peak = time.perf_counter(), 0.0
        with subprocess.Popen(command, stdout=output) as process:
            while process.poll() is None:
                peak = max(peak, resident_megabytes(str(process.pid)))
                time.sleep(0.25)
        seconds = time.perf_counter() - began
        if process.returncode:
            sys.exit("causal_mine failed.")
        return seconds, peak


def main() -> int:
    folder, wanted = data_folder(), int(sys.argv[1]) if sys.argv[1:] else STUDY
    in_a_copy = sum(len(sentences(text)) for text in texts(folder, *CORPORA))
    copies = math.ceil(wanted / in_a_copy)
    corpora = [folder / f"{name}.jsonl.gz" for name in CORPORA]
    print("| Workers | Sentences | Seconds | Sentences a second | Peak memory |")
    speeds = []
    for workers, count in ((1, math.ceil(copies / 5)), (2, copies)):
        seconds, peak = mine(corpora * count, workers)
        speeds.append(count * in_a_copy / seconds)
        figures = f"{count * in_a_copy:,} | {seconds:.0f} | {speeds[-1]:,.0f} | {peak:.0f} MB"
        print(f"| {workers} | {figures} |", flush=True)
    print(f"Two workers are {speeds[1] / speeds[0]:.2f} times as fast.")
    return 0 if seconds < 600 and peak < 1024 and speeds[1] >= 1.7 * speeds[0] else 1


if __name__ == "__main__":
    sys.exit(main())
