"""The cost of `gist_wording` beside `gist_suggest`, on the same judgments in one run.

    python -m benchmarks.gist_wording FILE [--repeats N]

FILE is what `gist_align` wrote. Each command runs on the whole file, and on its first row alone.
Exits with 1 if `gist_wording` takes more processor time in either. Needs Linux or macOS.
"""

import argparse
import json
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.command_speed import cost
from models_app.gist.wording.compose import compose_gist


def edit_against_first_reading(rows: list[dict]) -> float:
    """What a later edit of the highlights costs, as a share of the first call for a judgment."""
    seconds = [0.0, 0.0]
    for row in rows:
        for call in range(2):
            started = time.process_time()
            compose_gist(row["text"], row["spans"])
            seconds[call] += time.process_time() - started
    return seconds[1] / seconds[0]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    lines = options.file.read_bytes().splitlines()
    with tempfile.TemporaryDirectory() as folder:
        first = Path(folder) / "first.jsonl"
        first.write_bytes(lines[0])
        (our_one, our_all), (their_one, their_all) = (
            [cost(command, [file], options.repeats).processor for file in (first, options.file)]
            for command in ("gist_wording", "gist_suggest")
        )
    ratios = {
        "One judgment, with start-up": our_one / their_one,
        "Each further judgment": (our_all - our_one) / (their_all - their_one),
    }
    print("| Work | gist_wording / gist_suggest |\n|---|---|")
    for work, ratio in ratios.items():
        print(f"| {work} | {ratio:.2f} |")
    share = edit_against_first_reading(list(map(json.loads, lines)))
    print(f"\nAn edit of the highlights, against the first call: {share:.2f}")
    return 0 if max(ratios.values()) <= 1 else 1


if __name__ == "__main__":
    sys.exit(main())
