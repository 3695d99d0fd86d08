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
from models_app.causal.mine import mine, mined_rows
from models_app.causal.mining.words import words
from models_app.causal.pairs import EXPLICIT, FAMILIES, Pair
from tests.models_app.causal.real_pairs import (
    CORPORA,
    data_folder,
    precision_and_recall,
    rows,
    scores_on_notices,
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


def report_explicit(folder: Path) -> None:
    def with_events(connectives: tuple[str, ...]) -> float:
        start, documents = time.process_time(), enumerate(texts(folder, *CORPORA))
        while batch := list(islice(documents, 200)):
            mined_rows(connectives, batch)
        return time.process_time() - start

    ratio = with_events(FAMILIES) / with_events(EXPLICIT)
    print(f"explicit goes at {ratio:.2f} x the default's rate; peak {peak_megabytes():.0f} MB")


def report_events(folder: Path) -> None:
    events = {
        Pair(*(str(row[part]) for part in ("cause", "connective", "effect"))).key: row[
            "effect_event"
        ]
        for document in enumerate(texts(folder, CORPORA[0]))
        for row in mined_rows(FAMILIES, [document])
    }
    counts = Counter(filter(None, events.values()))
    share = sum(count for count in counts.values() if count >= 5) / len(events)
    print(
        f"{share:.3f} of {len(events):,} distinct pairs share their effect's event with four more"
    )


def main() -> None:
    folder = data_folder()
    for connectives in (("から", "ので"), ("から",), ("ので",)):
        precision, recall = precision_and_recall(folder, connectives)
        print(f"{'+'.join(connectives)}: precision {precision:.3f}, recall {recall:.3f}")
    recall, precision, tightness = scores_on_notices(rows(folder, "recalls_test"))
    print(f"notices: recall {recall:.3f}, precision {precision:.3f}, tightness {tightness:.3f}")
    report_speed(folder)
    report_explicit(folder)
    report_events(folder)
    for name in CORPORA:
        counts = Counter(pair.family for pair in set_aside_pairs(folder, name).values())
        print(f"{name} sets aside", ", ".join(f"{counts[at]} {at}" for at in FAMILIES))


if __name__ == "__main__":
    main()
