from itertools import pairwise

import pytest
from hypothesis import given

from models_app.gist.align import align
from models_app.problems import Problem
from tests.models_app.gist.fictional import (
    APPLICATION,
    RULE,
    TABLE,
    judgment,
    jumbles,
    quickly,
    read,
)


def found(text, gist):
    return read(text, align(text, gist))


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_an_excerpt_is_found_across_wraps(newline):
    assert found(judgment(newline=newline), RULE) == [f"二、{RULE}"]


def test_light_edits_do_not_lose_a_clause():
    gist = RULE.replace("按", "").replace("倘行為人", "如行為人").replace("，亦無", "亦無")
    assert found(judgment(), gist) == [f"二、{RULE}"]


def test_part_of_a_sentence_is_found_alone():
    assert found(judgment(), "不以受有報酬為必要。") == ["不以受有報酬為必要。"]


def test_separate_holdings_give_separate_spans():
    second = "渡船之出借，應以書面為之。"
    assert found(RULE + APPLICATION + second, f"{RULE}\n{second}") == [RULE, second]


def test_a_stock_phrase_is_taken_from_beside_the_rest():
    gist = "燈塔無人看守者，不得點燈，自屬當然。"
    assert found(f"渡船應繫於碼頭，自屬當然。{APPLICATION}{gist}風車亦同，自屬當然。", gist) == [
        gist
    ]


def test_variant_characters_are_alike_and_stay_as_stored():
    stored = "臺\uf967１２３。"
    assert found(APPLICATION + stored, "台不123。") == [stored]


@pytest.mark.parametrize("gist", ["", "。", "今天天氣晴朗，適合出門散步。", "Nothing alike."])
def test_an_unrelated_gist_is_found_nowhere(gist):
    assert align(judgment(), gist) == []


def test_a_table_is_never_gist():
    assert align(f"{judgment()}\n附表\n{TABLE}", "按燈油應予沒收。") == []


def test_an_endless_gist_is_refused():
    with pytest.raises(Problem, match="too long"):
        align("燈，" * 5000, "燈，" * 5000)


@quickly
@given(jumbles, jumbles)
def test_spans_are_ordered_and_slice_the_stored_text(text, gist):
    spans = align(text + RULE, gist + RULE)
    assert all(0 <= start < end <= len(text + RULE) for start, end in spans)
    assert all(first[1] < second[0] for first, second in pairwise(spans))
