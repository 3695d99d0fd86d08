"""The judgments that the gist tests and benchmarks use, and the measure that they report.

RIYU_REAL_DATA names a folder with `gist/NAME.jsonl.gz`; see docs/gist-model.md for the sources.
The measure shares no code with the model, so a fault in parsing or alignment cannot flatter it.
"""

import gzip
import json
import os
import re
import sys
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from models_app.gist.align import align
from models_app.gist.examples import Example
from models_app.gist.law.cases import read_case
from models_app.gist.model import GistModel
from models_app.spans import Span

_CLAUSE = re.compile(r"[^，。；：！？︰]+[，。；：！？︰]*")
_LEAST_DICE = 0.6


@dataclass(frozen=True)
class Judgment:
    text: str
    gist: str
    category: str

    @cached_property
    def example(self) -> Example:
        return Example(self.text, align(self.text, self.gist), category=self.category)

    @cached_property
    def clauses(self) -> list[Span]:
        return [found.span() for found in _CLAUSE.finditer(self.text) if _letters(found[0])]

    @cached_property
    def gold(self) -> set[int]:
        """The closest clause to each of the gist's; of equals, the nearest to the one before."""
        candidates = [_letters(self.text[start:end]) for start, end in self.clauses]
        ties = []
        for wanted in filter(None, map(_letters, _CLAUSE.findall(self.gist))):
            dice = [2 * len(wanted & found) / (len(wanted) + len(found)) for found in candidates]
            if (best := max(dice, default=0)) >= _LEAST_DICE:
                ties.append([index for index, value in enumerate(dice) if value == best])
        marks = [next((tie[0] for tie in ties if len(tie) == 1), 0)]
        for tie in ties:
            marks.append(min(tie, key=lambda index: abs(index - marks[-1] - 1)))
        return set(marks[1:])

    def selected(self, spans: Sequence[Span]) -> set[int]:
        """The clauses that have over half of their letters in the spans."""
        covered = {at for start, end in spans for at in range(start, end)}
        flags = (
            [at in covered for at in range(*c) if self.text[at].isalnum()] for c in self.clauses
        )
        return {index for index, inked in enumerate(flags) if 2 * sum(inked) > len(inked)}


def _letters(clause: str) -> frozenset[str]:
    return frozenset(filter(str.isalnum, unicodedata.normalize("NFKC", clause)))


def read_file(path: Path) -> list[Judgment]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        rows = [json.loads(line) for line in lines]
    return [
        Judgment(text := row.pop("text"), row.pop("gist"), read_case(text, row).category)
        for row in rows
    ]


def read_set(name: str) -> list[Judgment]:
    if not (root := os.environ.get("RIYU_REAL_DATA")):
        sys.exit("Set RIYU_REAL_DATA to the folder of real data.")
    return read_file(Path(root) / "gist" / f"{name}.jsonl.gz")


def score(judgments: Sequence[Judgment], spans: Sequence[Sequence[Span]]) -> dict[str, float]:
    """Precision, recall and F1, pooled over all clauses."""
    right = proposed = wanted = 0
    for judgment, found in zip(judgments, spans, strict=True):
        selected = judgment.selected(found)
        right += len(selected & judgment.gold)
        proposed += len(selected)
        wanted += len(judgment.gold)
    return {
        "precision": right / max(proposed, 1),
        "recall": right / max(wanted, 1),
        "f1": 2 * right / max(proposed + wanted, 1),
    }


def score_model(model: GistModel, judgments: Sequence[Judgment]) -> dict[str, float]:
    predictions = model.predict([judgment.text for judgment in judgments])
    return score(judgments, [prediction.spans for prediction in predictions])
