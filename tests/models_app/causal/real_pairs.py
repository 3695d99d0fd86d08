"""The public data sets that the causal tests and benchmarks read, and what they measure on them."""

import gzip
import json
import os
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from sklearn.metrics import roc_auc_score

from models_app.causal.holdout import may_be_set_aside
from models_app.causal.mine import mine
from models_app.causal.model import CausalModel, starter
from models_app.causal.pairs import Labelled, Pair

CORPORA = ("corpus_economy_watchers", "corpus_wikinews", "corpus_jaquad")
MODEL_LABELLED = Path(__file__).parent / "model_labelled.json"


def data_folder() -> Path:
    if not os.environ.get("RIYU_REAL_DATA"):
        sys.exit("Set RIYU_REAL_DATA to the folder of real data.")
    return Path(os.environ["RIYU_REAL_DATA"]) / "causal"


def rows(folder: Path, name: str) -> Iterator[dict[str, Any]]:
    opener, suffix = (gzip.open, ".jsonl.gz") if name in CORPORA else (open, ".jsonl")
    with opener(folder / (name + suffix), "rt", encoding="utf-8") as lines:
        yield from map(json.loads, lines)


def texts(folder: Path, *names: str) -> Iterator[str]:
    return (row["text"] for name in names for row in rows(folder, name))


def gold_pairs(folder: Path, name: str) -> list[Labelled]:
    return [
        Labelled(Pair(row["cause"], row["connective"], row["effect"]), row["causal"])
        for row in rows(folder, name)
    ]


def set_aside_pairs(folder: Path, *names: str) -> dict[str, Pair]:
    """The distinct pairs, by key, of the documents that no bootstrap trains on."""
    kept = {}
    for text in texts(folder, *names):
        pairs = [found.pair(text) for found in mine(text)]
        if may_be_set_aside(text, {pair.family for pair in pairs}):
            kept.update({pair.key: pair for pair in pairs})
    return kept


def model_labelled(pairs: dict[str, Pair]) -> list[Labelled]:
    """Those of `pairs` that a language model labelled."""
    labels = json.loads(MODEL_LABELLED.read_text(encoding="utf-8"))["causal"]
    return [Labelled(pairs[key], causal) for key, causal in labels.items() if key in pairs]


def auc(model: CausalModel, labelled: Sequence[Labelled]) -> float:
    probabilities = model.predict([item.pair for item in labelled])
    return float(roc_auc_score([item.causal for item in labelled], probabilities))


def taught(labelled: Sequence[Labelled]) -> CausalModel:
    return CausalModel.fit([], labelled=labelled, base=starter())


def precision_and_recall(folder: Path, connectives: tuple[str, ...]) -> tuple[float, float]:
    outcomes: Counter[tuple[bool, bool]] = Counter()
    for row in rows(folder, "connectives"):
        if row["connective"] in connectives:
            mined = {found.pair(row["text"]).connective for found in mine(row["text"])}
            outcomes[row["connective"] in mined, row["links_clauses"]] += 1
    right = outcomes[True, True]
    return right / (right + outcomes[True, False]), right / (right + outcomes[False, True])
