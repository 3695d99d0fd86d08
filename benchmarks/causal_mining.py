"""How well and how fast pairs are mined, and how many are set aside for evaluation.

    RIYU_REAL_DATA=... python -m benchmarks.causal_mining

Times are processor time, each beside a yardstick from the same run.
"""

import resource
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import islice
from pathlib import Path

from models_app.causal.layout import sentences
from models_app.causal.mine import mine
from models_app.causal.mining.words import words
from models_app.causal.pairs import FAMILIES
from tests.models_app.causal.real_pairs import (
    CORPORA,
    data_folder,
    precision_and_recall,
    set_aside_pairs,
    texts,
)


def seconds(work: Callable[[str], object], documents: Iterable[str]) -> float:
    start = time.process_time()
    for text in documents:
        work(text)
    return time.process_time() - start


def peak_megabytes() -> float:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


def tag_every_sentence(text: str) -> None:
    for span in sentences(text):
        words(text, *span)


def report_speed(folder: Path) -> None:
    sample = list(islice(texts(folder, *CORPORA), 0, None, 20))
    seconds(mine, sample)  # loads the dictionary
    peak_after_sample = peak_megabytes()
    gain = seconds(tag_every_sentence, sample) / seconds(mine, sample)
    count = sum(len(sentences(text)) for text in texts(folder, *CORPORA))
    rate = count / seconds(mine, texts(folder, *CORPORA))
    print(f"{count:,} sentences at {rate:,.0f} a second: {gain:.1f} x as fast as tagging them all")
    peak = peak_megabytes()
    print(f"peak {peak:.0f} MB: {peak / peak_after_sample:.2f} x that after a twentieth of them")
    line = "雨が降ったので道が濡れて" * 1000
    growth = seconds(mine, [line * 10]) / seconds(mine, [line])
    print(f"an unpunctuated line ten times as long takes {growth:.1f} x the time")


def main() -> None:
    folder = data_folder()
    for connectives in (("から", "ので"), ("から",), ("ので",)):
        precision, recall = precision_and_recall(folder, connectives)
        print(f"{'+'.join(connectives)}: precision {precision:.3f}, recall {recall:.3f}")
    report_speed(folder)
    for name in CORPORA:
        counts = Counter(pair.family for pair in set_aside_pairs(folder, name).values())
        print(f"{name} sets aside", ", ".join(f"{counts[at]} {at}" for at in FAMILIES))


if __name__ == "__main__":
    main()
