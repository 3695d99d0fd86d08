"""A Traditional dictionary for jieba, whose own is Simplified: the user's, or a derived one."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from models_app.problems import Problem, gettext_noop

_LONGEST_WORD = 4
_LEAST_COUNT = 5
# In nats: how much likelier a word is than its parts meeting by chance, wherever it is cut,
_LEAST_COHESION = 2.0
# and how uncertain the character on each side of it is.
_LEAST_FREEDOM = 1.0
_HAN = (0x4E00, 0x9FFF)


def read_dictionary(path: Path) -> dict[str, int]:
    """jieba's format: a word a line, then optionally its count and its part of speech."""
    try:
        lines = path.read_text(encoding="utf-8-sig").splitlines()
    except (OSError, UnicodeError):
        lines = []
    rows = [[*fields, ""] for line in lines if (fields := line.split())]
    if not rows:
        raise Problem(
            gettext_noop("The dictionary %(file)s must be a UTF-8 file with one word a line."),
            file=str(path),
        )
    return {row[0]: int(row[1]) if row[1].isdecimal() else _LEAST_COUNT for row in rows}


def derive_dictionary(wordings: Sequence[str]) -> dict[str, int]:
    """Every character, and the runs of characters that stick together among varied neighbours."""
    text = "\n".join(["", *wordings, "\n" * _LONGEST_WORD])
    codes = np.frombuffer(text.encode("utf-32-le", "replace"), "<u4").astype(np.uint64)
    codes[(codes < _HAN[0]) | (codes > _HAN[1])] = 0
    starts = np.flatnonzero(codes)
    total, keys = len(starts), np.zeros(len(starts), np.uint64)
    # By length: how often the run that starts at each place occurs in the whole text.
    count_at = {}
    dictionary: dict[str, int] = {}
    for size in range(1, _LONGEST_WORD + 1):
        whole = codes[starts + size - 1] > 0
        starts = starts[whole]
        keys = keys[whole] << np.uint64(16) | codes[starts + size - 1]
        _, first, run, counts = np.unique(
            keys, return_index=True, return_inverse=True, return_counts=True
        )
        count_at[size] = np.zeros(len(codes))
        count_at[size][starts] = counts[run]
        places, keep = starts[first], np.ones(len(counts), bool)
        if size > 1:
            keep = counts >= _LEAST_COUNT
            for cut in range(1, size):
                by_chance = count_at[cut][places] * count_at[size - cut][places + cut] / total
                keep &= np.log(counts / by_chance) >= _LEAST_COHESION
            for neighbours in (codes[starts - 1], codes[starts + size]):
                keep &= _entropy(run, neighbours.astype(np.int64), counts) >= _LEAST_FREEDOM
        words = (text[at : at + size] for at in places[keep])
        dictionary |= dict(zip(words, counts[keep].tolist(), strict=True))
    return dictionary


def _entropy(run: np.ndarray, neighbours: np.ndarray, counts: np.ndarray) -> np.ndarray:
    pairs, together = np.unique(run << 16 | neighbours, return_counts=True)
    seen = counts[pairs >> 16]
    # Punctuation is a sure boundary, so each meeting with it counts as a new neighbour.
    chance = np.where(pairs & 0xFFFF, together, 1) / seen
    return np.bincount(pairs >> 16, -together / seen * np.log(chance), len(counts))
