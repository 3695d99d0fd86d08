"""The processor time of `gist_suggest` here, against another checkout of Riyu in the same run.

    python -m benchmarks.gist_suggest_cost OTHER_CHECKOUT FILE...

Exits with 1 if this one takes over 1.25 times as long. Needs Linux or macOS.
"""

import argparse
import os
import subprocess
import sys
from pathlib import Path

MOST = 1.25
REPEATS = 3


def processor_seconds(checkout: Path, files: list[Path]) -> float:
    process = subprocess.Popen(
        [sys.executable, "-m", "riyu", "gist_suggest", "-v", "0", *map(Path.resolve, files)],
        cwd=checkout,
        env=os.environ | {"PYTHONPATH": str(checkout.resolve())},
        stdout=subprocess.DEVNULL,
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"gist_suggest failed in {checkout}.")
    return usage.ru_utime + usage.ru_stime


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", type=Path)
    parser.add_argument("files", type=Path, nargs="+")
    options = parser.parse_args()
    checkouts = options.other, Path(__file__).parents[1]
    # In turn, so that a busy spell of the machine slows both.
    runs = [[processor_seconds(one, options.files) for one in checkouts] for _ in range(REPEATS)]
    there, here = map(min, zip(*runs, strict=True))
    print(f"{here:.2f} s here and {there:.2f} s there: {here / there:.2f} times.")
    return here / there > MOST


if __name__ == "__main__":
    sys.exit(main())
