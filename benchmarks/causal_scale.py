"""`causal_mine` at the study's scale, with one worker and with two. For Linux.

    python -m benchmarks.causal_scale [SENTENCES]

The corpora are named over and over until they hold 10.6 million sentences, and each copy is read
and mined afresh. Memory is the most that all the processes held at once, counting shared pages in
each. Exits with 1 if two workers take over 10 minutes or 1 GB, or gain under 1.7 times.
"""

import math
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from hashlib import file_digest
from pathlib import Path

from benchmarks.causal_data import CORPORA, data_folder, texts
from models_app.causal.mine import sentences

STUDY = 10_600_000


def resident_megabytes(process: str) -> float:
    with suppress(OSError):
        pages = int(Path(f"/proc/{process}/statm").read_text().split()[1])
        lists = Path(f"/proc/{process}/task").glob("*/children")
        children = [child for one in lists for child in one.read_text().split()]
        return pages / 256 + sum(map(resident_megabytes, children))
    return 0


def mine(files: list[Path], workers: int) -> tuple[float, float, str]:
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
        output.seek(0)
        return seconds, peak, file_digest(output, "sha256").hexdigest()


def main() -> int:
    folder, wanted = data_folder(), int(sys.argv[1]) if sys.argv[1:] else STUDY
    in_a_copy = sum(len(sentences(text)) for text in texts(folder, *CORPORA))
    copies = math.ceil(wanted / in_a_copy)
    files = [folder / f"{name}.jsonl.gz" for name in CORPORA] * copies
    one, two = mine(files, 1), mine(files, 2)
    print(f"{copies * in_a_copy:,} sentences; the same output: {one[2] == two[2]}\n")
    print("| Workers | Seconds | Speed | Peak memory |\n|---|---|---|---|")
    for workers, (seconds, peak, _) in enumerate((one, two), 1):
        print(f"| {workers} | {seconds:.0f} | {one[0] / seconds:.2f} | {peak:.0f} MB |")
    return (
        0 if one[2] == two[2] and two[0] < 600 and two[1] < 1024 and one[0] >= 1.7 * two[0] else 1
    )


if __name__ == "__main__":
    sys.exit(main())
