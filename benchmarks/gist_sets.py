"""Which judgments train the starter, and which only measure it.

`gist_labels.jsonl` has model-made labels for judgments of `judgments/unlabelled`: a digest, the
spans of the gist, and a use. docs/gist-model.md says how they were drawn and labelled.
"""

import gzip
import json
import os
import sys
from pathlib import Path
from typing import Any

from models_app.digests import wording_digest
from models_app.gist.examples import Example
from models_app.gist.law.cases import read_case
from tests.models_app.gist.real_judgments import Judgment, read_set

LABELS = Path(__file__).with_name("gist_labels.jsonl")
UNSEEN_INTERPRETATIONS = 200
RECENT_FROM = "2020"


def real_data_folder() -> Path:
    if not (root := os.environ.get("RIYU_REAL_DATA")):
        sys.exit("Set RIYU_REAL_DATA to the folder of real data.")
    return Path(root)


def read_rows(name: str) -> list[dict[str, Any]]:
    with gzip.open(real_data_folder() / f"{name}.jsonl.gz", "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def interpretations() -> tuple[list[Judgment], list[Judgment]]:
    """Those that train, and those with the lowest digests, which the starter never sees."""
    ordered = sorted(read_set("interpretations"), key=lambda one: wording_digest(one.text))
    return ordered[UNSEEN_INTERPRETATIONS:], ordered[:UNSEEN_INTERPRETATIONS]


def routine_texts() -> list[str]:
    """Routine traffic cases, which only ever measure."""
    files = sorted((real_data_folder() / "judgments" / "opendata").glob("*.json"))
    return [json.loads(file.read_bytes())["JFULL"] for file in files]


def recent_unlabelled() -> list[Example]:
    """Recent judgments that nobody labelled. Like unquoted ones, most have no gist.

    They are all that shows the model the statutes which routine judgments recite today.
    """
    labels = map(json.loads, LABELS.read_text(encoding="utf-8").splitlines())
    barred = {label["digest"] for label in labels} | set(map(wording_digest, routine_texts()))
    return [
        Example(row["text"], [], category=read_case(row["text"]).category, quoted=True)
        for row in read_rows("judgments/unlabelled")
        if row["date"] >= RECENT_FROM and wording_digest(row["text"]) not in barred
    ]


def model_labelled(use: str) -> list[Example]:
    """`use` is "train" or "measure"."""
    labels = map(json.loads, LABELS.read_text(encoding="utf-8").splitlines())
    wanted = {label["digest"]: label["spans"] for label in labels if label["use"] == use}
    examples = []
    for row in read_rows("judgments/unlabelled"):
        text = row.pop("text")
        if (spans := wanted.pop(wording_digest(text), None)) is not None:
            category = read_case(text, row).category
            examples.append(
                Example(text, [(start, end) for start, end in spans], category=category)
            )
    if wanted:
        sys.exit(f"{len(wanted)} labelled judgments are missing from judgments/unlabelled.")
    return examples
