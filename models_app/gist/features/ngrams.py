"""Sentences as hashed character n-grams: no word segmenter, and no readable text in a model."""

import re
from collections.abc import Iterator, Sequence

import numpy as np
from scipy import sparse

from models_app.gist.text.dates import squeeze
from models_app.gist.text.markers import MARKER

BITS = 19
BUCKETS = 1 << BITS
# So few that every bucket stands for countless phrases, and none can be read back.
PHRASE_BITS = 22
PHRASE_BUCKETS = 1 << PHRASE_BITS
# What is in fewer judgments than this, such as a name, is forgotten.
FEWEST_JUDGMENTS = 3

# Courts changed from 第三百七十七條 to 第377條 in about 2017.
_NUMBER = re.compile(r"[\d○〇零一二三四五六七八九十百千]{2,}+|\d|(?<=[第之])[一二三四五六七八九十]")
_MIX = np.uint64(0x9E3779B97F4A7C15)
_EDGE_LENGTHS = (1, 2, 3, 4, 6)
_PHRASE_LENGTH = 7


def normalized_wording(sentence: str) -> str:
    """What a model reads of a sentence: no list marker, spaces, numbers or variant characters."""
    marker = MARKER.match(sentence)
    plain = squeeze(sentence[marker.end() if marker else 0 :]).lstrip("、.")
    return _NUMBER.sub("0", plain).replace("臺", "台").replace("..", ":") or "0"


def hash_ngrams(wordings: Sequence[str]) -> sparse.csr_array:
    """A row for each sentence, marking its 1- to 3-grams and, apart, how it opens and closes."""
    lengths = np.array([len(words) for words in wordings], dtype=np.int64)
    ends = np.cumsum(lengths)
    starts = ends - lengths
    owner = np.repeat(np.arange(len(wordings)), lengths)
    rows, hashes = [], []
    for size, rolling in enumerate(_rolling_hashes(wordings, max(_EDGE_LENGTHS)), start=1):
        if size <= 3:
            whole = owner[: len(rolling)] == owner[size - 1 :]
            rows.append(owner[: len(rolling)][whole])
            hashes.append(rolling[whole])
        if size in _EDGE_LENGTHS:
            fits = np.flatnonzero(lengths >= size)
            rows += [fits, fits]
            hashes += [
                rolling[starts[fits]] + np.uint64(1),
                rolling[ends[fits] - size] + np.uint64(2),
            ]
    return _marks(np.concatenate(rows), np.concatenate(hashes), len(wordings), BITS)


def hash_phrases(wordings: Sequence[str]) -> sparse.csr_array:
    """A row for each sentence, marking its runs of seven characters, or all of a shorter one."""
    padded = [words.ljust(_PHRASE_LENGTH) for words in wordings]
    owner = np.repeat(np.arange(len(padded)), [len(words) for words in padded])
    *_, rolling = _rolling_hashes(padded, _PHRASE_LENGTH)
    whole = owner[: len(rolling)] == owner[_PHRASE_LENGTH - 1 :]
    return _marks(owner[: len(rolling)][whole], rolling[whole], len(padded), PHRASE_BITS)


def _rolling_hashes(wordings: Sequence[str], longest: int) -> Iterator[np.ndarray]:
    """For each length from 1 on, the hash of the n-gram at each place in the joined wordings."""
    encoded = "".join(wordings).encode("utf-32-le", "replace")
    codes = np.frombuffer(encoded, dtype="<u4").astype(np.uint64)
    rolling = np.zeros(len(codes), dtype=np.uint64)
    for skipped in range(longest):
        rolling = (rolling[: len(codes[skipped:])] + codes[skipped:]) * _MIX
        rolling ^= rolling >> np.uint64(29)
        yield rolling


def _marks(rows: np.ndarray, hashes: np.ndarray, count: int, bits: int) -> sparse.csr_array:
    buckets = ((hashes * _MIX) >> np.uint64(64 - bits)).astype(np.int32)
    marks = sparse.csr_array(
        (np.ones(len(buckets), np.float32), (rows.astype(np.int32), buckets)),
        shape=(count, 1 << bits),
    )
    marks.data[:] = 1
    return marks
