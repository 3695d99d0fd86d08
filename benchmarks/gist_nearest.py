"""Finding the nearest of 30,000 gists through an index in SQLite, against comparing with each.

    python -m benchmarks.gist_nearest

The gists are runs of sentences from `judgments/unlabelled`, stock phrases and all. Each query is
a part of one, with one character in thirty changed. Comparing with each is given every advantage:
the shingles of all the gists are ready in memory, and only the best are compared in full.
Exits with 1 if the index takes over a tenth of that time, or finds under 95% as many.
"""

import heapq
import random
import sqlite3
import sys
import time
from collections.abc import Callable

import numpy as np

from benchmarks.gist_sets import read_rows
from models_app.gist.precedent.nearest import CANDIDATES, index_keys, lookup_keys, nearest_gists
from models_app.gist.precedent.overlap import letters_of, shingles
from models_app.gist.text.parse import parse

GISTS = 30_000
QUERIES = 100
LENGTH = 200


def passages() -> list[str]:
    found: dict[str, None] = {}
    for row in read_rows("judgments/unlabelled"):
        passage = ""
        for start, end in parse(row["text"]).sentences:
            passage += "".join(row["text"][start:end].split())
            if len(passage) >= LENGTH:
                found[passage], passage = None, ""
        if len(found) >= GISTS:
            break
    return list(found)[:GISTS]


def reworded(gist: str, chance: random.Random) -> str:
    start = chance.randrange(len(gist) // 3)
    part = gist[start : start + len(gist) * 2 // 3]
    return "".join("某" if chance.random() < 1 / 30 else character for character in part)


def through_index(gists: list[str]) -> Callable[[str], list[int]]:
    database = sqlite3.connect(":memory:")
    database.execute("CREATE TABLE keys (key, gist, PRIMARY KEY (key, gist)) WITHOUT ROWID")
    rows = ((key, at) for at, gist in enumerate(gists) for key in index_keys(gist))
    database.executemany("INSERT INTO keys VALUES (?, ?)", rows)

    def candidates(query: str) -> list[int]:
        keys = lookup_keys(query)
        found = database.execute(
            f"SELECT gist FROM keys WHERE key IN ({','.join('?' * len(keys))}) "
            "GROUP BY gist ORDER BY count(*) DESC LIMIT ?",
            [*keys, CANDIDATES],
        )
        return [at for (at,) in found]

    return candidates


def with_each(gists: list[str]) -> Callable[[str], list[int]]:
    def hashed(gist: str) -> np.ndarray:
        return np.array([hash(one) for one in shingles(letters_of(gist).text)])

    ready = [hashed(gist) for gist in gists]

    def candidates(query: str) -> list[int]:
        own = set(hashed(query).tolist())
        shared = [len(own.intersection(other.tolist())) for other in ready]
        return heapq.nlargest(CANDIDATES, range(len(gists)), key=shared.__getitem__)

    return candidates


def main() -> int:
    gists, chance = passages(), random.Random(0)
    queries = {at: reworded(gists[at], chance) for at in chance.sample(range(len(gists)), QUERIES)}
    results = []
    for name, prepare in (("Index", through_index), ("Each", with_each)):
        candidates, found = prepare(gists), 0
        started = time.process_time()
        for source, query in queries.items():
            nearest = nearest_gists(query, {at: gists[at] for at in candidates(query)})
            found += any(near.id == source for near in nearest)
        seconds = (time.process_time() - started) / QUERIES
        results.append((seconds, found))
        print(
            f"{name}: {1000 * seconds:.1f} ms a query among {len(gists):,}; found {found} sources."
        )
    (quick, found), (slow, findable) = results
    print(f"The index takes {quick / slow:.3f} of the time.")
    return quick > slow / 10 or found < 0.95 * findable


if __name__ == "__main__":
    sys.exit(main())
