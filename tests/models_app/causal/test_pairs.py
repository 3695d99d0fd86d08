"""All sentences here are fictional."""

import pytest

from models_app.causal.pairs import Pair


def test_the_key_ignores_layout_and_width():
    assert (
        Pair("１番 線が\n止まる", "ので", "歩く").key == Pair("1番線が止まる", "ので", "歩く").key
    )


def test_the_key_tells_connectives_and_splits_apart():
    pairs = Pair("雨", "ので", "休む"), Pair("雨", "から", "休む"), Pair("雨ので", "", "休む")
    assert len({pair.key for pair in pairs}) == 3


@pytest.mark.parametrize(
    ("connective", "family"),
    [
        ("から", "から"),
        ("ので", "ので"),
        ("ために", "ため"),
        ("為", "ため"),
        ("このため", "そのため"),
        ("が", ""),
        ("", "adjacent"),
    ],
)
def test_spellings_share_a_family(connective, family):
    assert Pair("雨", connective, "休む").family == family
