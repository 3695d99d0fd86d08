"""Finds the gists that say what a new one says, without comparing it with each.

A stored gist is indexed by the few of its shingles that hash lowest, which are a fair sample of
it. A new gist is looked up by all of its own, so it also finds a gist that it is only a part of,
or that is a part of it. Keys are stored by projects: changing how they are made needs a new index.
"""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

from models_app.gist.precedent.overlap import letters_of, shared_runs, shingles
from models_app.spans import Span

Id = TypeVar("Id")

# How many of the gists that share the most keys are worth comparing in full.
CANDIDATES = 50
_INDEX_KEYS = 24
# Fewer than any database allows as parameters of one query.
_LOOKUP_KEYS = 900
_SHORTEST_RUN = 8
_LEAST_SIMILARITY = 0.3


@dataclass(frozen=True)
class NearGist(Generic[Id]):
    id: Id
    # The share of the shorter gist's letters that the other has too.
    similarity: float
    # The shared wording, in the gist that was looked up and in this one.
    spans: list[Span]
    other_spans: list[Span]


def index_keys(gist: str) -> list[int]:
    """What to store for a gist, as rows of a key and the gist's id."""
    return _keys(gist)[:_INDEX_KEYS]


def lookup_keys(gist: str) -> list[int]:
    """The `CANDIDATES` stored gists that have the most of these are what `nearest_gists` needs."""
    return _keys(gist)[:_LOOKUP_KEYS]


def nearest_gists(gist: str, candidates: Mapping[Id, str], most: int = 3) -> list[NearGist[Id]]:
    """The candidates that share the most wording with the gist, if they share enough to matter."""
    own = letters_of(gist)
    own_shingles = shingles(own.text)
    found = []
    for identifier, text in candidates.items():
        other = letters_of(text)
        if not (there := shared_runs(other.text, own_shingles, _SHORTEST_RUN)):
            continue
        here = shared_runs(own.text, shingles(other.text), _SHORTEST_RUN)
        shared = min(sum(end - start for start, end in runs) for runs in (here, there))
        similarity = shared / min(len(own.text), len(other.text))
        if similarity >= _LEAST_SIMILARITY:
            spans = [own.span_in_whole(*run) for run in here]
            other_spans = [other.span_in_whole(*run) for run in there]
            found.append(
                (shared * similarity, NearGist(identifier, similarity, spans, other_spans))
            )
    found.sort(key=lambda ranked: -ranked[0])
    return [near for _, near in found[:most]]


def _keys(gist: str) -> list[int]:
    return sorted({zlib.crc32(one.encode()) >> 1 for one in shingles(letters_of(gist).text)})
