"""All sentences here are fictional."""

import pytest

from models_app.causal.likeness import likeness
from models_app.causal.pairs import Pair
from models_app.causal.review_order import confident_first, uncertain_first
from models_app.causal.searching import searchable

USUAL = "客が10％減っている|ため|売上が伸びない"


@pytest.mark.parametrize(
    ("other", "alike"),
    [
        ("客も２５％、減っている|為|売り上げは伸びません", True),
        ("客が10％増えている|ため|売上が伸びない", False),
        ("客が10％減っている|ため|売上が伸びる", False),
        ("客が10％減っていた|ため|売上が伸びない", False),
        ("客が10％減っている|ために|売上が伸びない", False),
        ("客が10％減っている|ので|売上が伸びない", False),
        ("売上が伸びない|ため|客が10％減っている", False),
    ],
)
def test_only_what_leaves_the_meaning_alone_is_ignored(other, alike):
    assert (likeness(Pair(*USUAL.split("|"))) == likeness(Pair(*other.split("|")))) == alike


def test_a_clause_is_found_by_its_verbs_dictionary_form():
    assert searchable("ＰＣの 注文が増えた") == "増える pcの注文が増えた"


def test_the_uncertain_come_first_but_not_many_of_a_kind():
    clauses = [("雨が降った", "客が減った")] * 4 + [("橋を直す", "人を雇う"), ("寒い", "休む")]
    probabilities = [0.5, 0.501, 0.502, 0.503, 0.47, 0.9]
    assert uncertain_first(probabilities, clauses).argsort().tolist() == [0, 1, 4, 2, 3, 5]
    assert confident_first(probabilities).argsort().tolist() == [5, 3, 2, 1, 0, 4]
