"""The public data sets that the causal tests and benchmarks read, and what they measure on them."""

import csv
import gzip
import json
import os
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from pathlib import Path
from statistics import fmean
from typing import Any

from sklearn.metrics import roc_auc_score

from models_app.causal.holdout import may_be_set_aside
from models_app.causal.mine import FoundPair, mine
from models_app.causal.model import CausalModel, starter
from models_app.causal.pairs import EXPLICIT, Labelled, Pair
from models_app.digests import exact_digest

CORPORA = ("corpus_economy_watchers", "corpus_wikinews", "corpus_jaquad")
MODEL_LABELLED = Path(__file__).parent / "model_labelled.json"
# Model-labelled under the common-sense guideline. A row has the first 16 digits of its document's
# `exact_digest`, and code-point offsets into that document.
COMMON_SENSE_LABELS = Path(__file__).parent / "common_sense_labels.csv"
_MARKED_CONNECTIVES = frozenset(
    ("ため", "そのため", "このため", "から", "ので", "により", "によって", "ことで", "による")
)


def data_folder() -> Path:
    if not os.environ.get("RIYU_REAL_DATA"):
        sys.exit("Set RIYU_REAL_DATA to the folder of real data.")
    return Path(os.environ["RIYU_REAL_DATA"]) / "causal"


def rows(folder: Path, name: str) -> Iterator[dict[str, Any]]:
    is_packed = name in CORPORA or name.startswith("recalls")
    opener, suffix = (gzip.open, ".jsonl.gz") if is_packed else (open, ".jsonl")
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
    """The distinct pairs, by key, of the documents that no bootstrap trains on.

    They have the wide cut, under which the model-labelled ones were judged.
    """
    kept = {}
    for text in texts(folder, *names):
        pairs = [found.pair(text) for found in mine(text, trimmed=False)]
        if may_be_set_aside(text, {pair.family for pair in pairs}):
            kept.update({pair.key: pair for pair in pairs})
    return kept


def model_labelled(pairs: dict[str, Pair]) -> list[Labelled]:
    """Those of `pairs` that a language model labelled."""
    labels = json.loads(MODEL_LABELLED.read_text(encoding="utf-8"))["causal"]
    return [Labelled(pairs[key], causal) for key, causal in labels.items() if key in pairs]


def common_sense_labels(folder: Path) -> dict[str, list[Labelled]]:
    """The sets "train" and "test". The second is from set-aside documents."""
    with COMMON_SENSE_LABELS.open(encoding="utf-8", newline="") as lines:
        labels = list(csv.DictReader(lines))
    wanted = {row["document"] for row in labels}
    documents = {
        digest: text
        for text in texts(folder, *CORPORA)
        if (digest := exact_digest(text)[:16]) in wanted
    }
    sets: dict[str, list[Labelled]] = {"train": [], "test": []}
    for row in labels:
        parts = ("cause", "connective", "effect")
        spans = [(int(row[f"{part}_start"]), int(row[f"{part}_end"])) for part in parts]
        pair = FoundPair((spans[0][0], spans[2][1]), *spans).pair(documents[row["document"]])
        sets[row["set"]].append(Labelled(pair, row["causal"] == "1"))
    return sets


def right_answers(model: CausalModel, labelled: Sequence[Labelled]) -> list[bool]:
    probabilities = model.predict([item.pair for item in labelled])
    return [(p >= 0.5) == item.causal for p, item in zip(probabilities, labelled, strict=True)]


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


def scores_on_notices(notices: Iterable[dict[str, Any]]) -> tuple[float, float, float]:
    """Recall, precision and tightness against the spans that people marked in recall notices."""
    closest: list[float] = []
    mined = matched = 0
    for notice in notices:
        pairs = [found.pair(notice["text"]) for found in mine(notice["text"], EXPLICIT)]
        chosen = set()
        for link in notice["links"]:
            overlaps = [_overlap(pair, link) for pair in pairs]
            if best := max(overlaps, default=0.0):
                chosen.add(overlaps.index(best))
            if link["relation"] == "reason" and link["connective"] in _MARKED_CONNECTIVES:
                closest.append(best)
        mined, matched = mined + len(pairs), matched + len(chosen)
    found = [one for one in closest if one]
    return len(found) / len(closest), matched / mined, fmean(found)


def _overlap(pair: Pair, link: dict[str, str]) -> float:
    """The mean character F1 of the two sides, or 0 if either shares too little."""
    if pair.cause in pair.effect or pair.effect in pair.cause:
        return 0.0
    total = 0.0
    for cut, marked in ((pair.cause, link["cause"]), (pair.effect, link["effect"])):
        common = SequenceMatcher(a=cut, b=marked, autojunk=False).find_longest_match().size
        if common < 10 and 2 * common < len(marked):
            return 0.0
        total += common / (len(cut) + len(marked))
    return total
