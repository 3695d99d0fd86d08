"""What labels and new corpora do to the starter.

    RIYU_REAL_DATA=... python -m benchmarks.causal_learning

The KWDLC pairs are only ever scored. Every other label is on a pair that the starter never saw.
"""

import re
import time
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from random import Random

import numpy as np

from benchmarks.causal_mining import peak_megabytes, seconds
from models_app.causal.mine import mine
from models_app.causal.model import CausalModel, starter
from models_app.causal.pairs import Labelled
from tests.models_app.causal.real_pairs import (
    CORPORA,
    auc,
    data_folder,
    gold_pairs,
    model_labelled,
    set_aside_pairs,
    taught,
    texts,
)

DRAWS = 20
# A made-up guideline that the starter cannot know: only an effect that is a change counts.
CHANGE = re.compile("増え|増加|減|伸び|落ち|悪化|上昇|低下|回復|良くな|悪くな")


def spread(changes: Sequence[float]) -> str:
    return f"mean {np.mean(changes):+.3f}, from {min(changes):+.3f} to {max(changes):+.3f}"


def report_harm(labels: Sequence[Labelled], kwdlc: Sequence[Labelled], count: int) -> None:
    draws = (Random(seed).sample(labels, count) for seed in range(DRAWS))
    changes = [auc(taught(draw), kwdlc) - auc(starter(), kwdlc) for draw in draws]
    print(f"{count} model-labelled, change on KWDLC: {spread(changes)}")


def report_gain(name: str, labels: Sequence[Labelled], counts: Sequence[int], held: int) -> None:
    orders = [Random(seed).sample(labels, len(labels)) for seed in range(DRAWS // 2)]
    before = [auc(starter(), order[-held:]) for order in orders]
    for count in counts:
        after = [auc(taught(order[:count]), order[-held:]) for order in orders]
        changes = np.subtract(after, before).tolist()
        print(f"{count} {name}, change from {np.mean(before):.3f} on {held}: {spread(changes)}")


def report_corpus(folder: Path, name: str, kwdlc: Sequence[Labelled]) -> None:
    mining = seconds(mine, texts(folder, name))
    reports = [time.process_time()]
    model = CausalModel.fit(
        texts(folder, name), base=starter(), progress=lambda _: reports.append(time.process_time())
    )
    whole, silence = reports[-1] - reports[0], max(b - a for a, b in pairwise(reports))
    print(
        f"{name}: change on KWDLC {auc(model, kwdlc) - auc(starter(), kwdlc):+.3f}; {whole:.0f} s, "
        f"{whole / mining:.1f} x mining; longest silence {silence:.1f} s; {peak_megabytes():.0f} MB"
    )


def main() -> None:
    folder = data_folder()
    kwdlc = gold_pairs(folder, "kwdlc_pairs")
    rebuilt, pairs = CausalModel.fit(texts(folder, *CORPORA)), [one.pair for one in kwdlc]
    same = np.allclose(rebuilt.predict(pairs), starter().predict(pairs), atol=1e-3)
    print("The starter is what the corpora give." if same else "The starter is stale: rebuild it.")
    for name in CORPORA:
        report_corpus(folder, name, kwdlc)
    unseen = set_aside_pairs(folder, *CORPORA)
    labels = model_labelled(unseen)
    for count in (1, 20, 200):
        report_harm(labels, kwdlc, count)
    report_gain("model-labelled", labels, (20, 200), held=len(labels) - 200)
    ruled = [Labelled(pair, bool(CHANGE.search(pair.effect))) for pair in unseen.values()]
    report_gain("rule-labelled", ruled, (20, 200, 2000), held=1000)


if __name__ == "__main__":
    main()
