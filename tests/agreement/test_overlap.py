import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from annotate.agreement.overlap import rouge, span_f1

TEXT = "甲乙丙丁。\n  戊己庚辛。壬癸。"


def test_identical_gists_agree_and_a_longer_one_agrees_less():
    assert span_f1(TEXT, [(0, 5)], [(0, 2), (2, 5)]) == 1
    assert span_f1(TEXT, [(0, 5)], [(0, 13)]) == pytest.approx(2 * 5 / (5 + 10))


def test_no_gist_agrees_only_with_no_gist():
    assert span_f1(TEXT, [], []) == 1
    assert span_f1(TEXT, [], [(0, 5)]) == 0


def test_rouge_counts_characters():
    expected = {"rouge1": 6 / 7, "rouge2": 2 / 5, "rougeL": 6 / 7}
    assert rouge("甲乙丙丁", "甲乙丁") == pytest.approx(expected)
    assert set(rouge("第１條\n 規定", "第1條規定").values()) == {1}


@settings(derandomize=True, deadline=None, database=None)
@given(st.text("甲乙丙 "), st.text("甲乙丙 "))
def test_rouge_is_symmetric_and_a_share(a, b):
    assert rouge(a, b) == rouge(b, a)
    assert all(0 <= score <= 1 for score in rouge(a, b).values())
