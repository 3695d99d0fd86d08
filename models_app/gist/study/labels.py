"""Which units are gist: as people marked them, or by the study's two ways to match a wording."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import extractOne

from models_app.gist.examples import Example
from models_app.gist.study.units import Units, gist_units
from models_app.spans import chosen

LEAST_DICE = 0.6
# Without a floor, a unit that the court wrote afresh would still mark its least unlike one.
LEAST_EDIT_LIKENESS = 0.4


@dataclass(frozen=True, eq=False)
class LabelledUnits:
    units: Units
    labels: np.ndarray
    # False for the units that people disagree on.
    settled: np.ndarray

    @classmethod
    def read(cls, example: Example, grain: str, method: str) -> Self:
        units = Units.read(example.text, grain)
        if method == "spans" or not example.gist.strip():
            labels = chosen(example.text, units.spans, example.spans)
        else:
            match = by_dice if method == "dice" else by_edit_distance
            labels = match(units.wordings, gist_units(example.gist, grain))
        settled = ~np.array(chosen(example.text, units.spans, example.unsettled), bool)
        return cls(units, np.array(labels, bool) & settled, settled)


def by_dice(units: Sequence[str], gist: Sequence[str]) -> list[bool]:
    """Every unit that shares enough of its characters with some unit of the gist."""
    wanted = [characters for unit in gist if (characters := _occurrences(unit))]
    return [
        any(2 * len(found & one) >= LEAST_DICE * (len(found) + len(one)) for one in wanted)
        for found in map(_occurrences, units)
    ]


def by_edit_distance(units: Sequence[str], gist: Sequence[str]) -> list[bool]:
    """For each unit of the gist, the one unit that needs the fewest edits for its length."""
    found = [_letters(unit) for unit in units]
    labels = [False] * len(units)
    for wanted in filter(None, map(_letters, gist)):
        nearest = extractOne(
            wanted,
            found,
            scorer=Levenshtein.normalized_similarity,
            score_cutoff=LEAST_EDIT_LIKENESS,
        )
        if nearest:
            labels[nearest[2]] = True
    return labels


def _occurrences(unit: str) -> set[tuple[str, int]]:
    """Repeats count. As bare sets of characters, any two long sentences look alike."""
    counts = Counter(_letters(unit))
    return {(letter, nth) for letter, count in counts.items() for nth in range(count)}


def _letters(unit: str) -> str:
    return "".join(filter(str.isalnum, unit))
