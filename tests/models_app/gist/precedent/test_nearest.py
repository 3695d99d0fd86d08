import random

from hypothesis import given

from models_app.gist.precedent.nearest import index_keys, lookup_keys, nearest_gists
from tests.models_app.gist.fictional import RULE, jumbles, quickly, wrap

SHARED = "係指對於燈火有事實上管領之人而言，不以受有報酬為必要"


def test_the_overlap_is_marked_in_both_gists_as_they_are_written():
    gist, stored = f"所謂守燈人，{SHARED}。", wrap(RULE)
    others = {1: "渡船之出借，應以書面為之。", 2: stored, 3: f"{SHARED[:16]}，船長亦同。"}
    best, second = nearest_gists(gist, others)
    assert (best.id, second.id) == (2, 3)
    assert [gist[start:end] for start, end in best.spans] == [SHARED]
    assert ["".join(stored[start:end].split()) for start, end in best.other_spans] == [SHARED]
    assert best.similarity == 25 / 30


def test_keys_find_a_gist_from_a_part_of_it_and_a_part_from_the_whole():
    chance = random.Random(0)
    gists = ["".join(chr(chance.randrange(0x4E00, 0x5600)) for _ in range(300)) for _ in range(50)]
    index = [set(index_keys(gist)) for gist in gists]
    assert {len(keys) for keys in index} == {24}
    for at, gist in enumerate(gists):
        asked = lookup_keys(gist[100:200])
        assert [other for other, keys in enumerate(index) if keys.intersection(asked)] == [at]
        assert set(index_keys(gist[100:200])) <= set(lookup_keys(gist))


def test_stored_keys_stay_valid():
    assert index_keys("燈塔之\n看守。") == [78996521]


@quickly
@given(jumbles, jumbles)
def test_spans_lie_in_their_texts(gist, other):
    for near in nearest_gists(gist, {0: other}):
        assert 0 < near.similarity <= 1
        assert all(0 <= start < end <= len(gist) for start, end in near.spans)
        assert all(0 <= start < end <= len(other) for start, end in near.other_spans)
