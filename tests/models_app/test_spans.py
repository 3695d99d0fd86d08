from hypothesis import given, settings
from hypothesis import strategies as st

from models_app.spans import chosen, merge, tidy


def test_spans_apart_only_by_a_line_break_are_one():
    assert merge("甲乙\r\n  丙丁戊", [(6, 8), (0, 2)]) == [(0, 8)]


def test_a_span_keeps_a_character_with_its_variation_selector():
    text = "在葛\U000e0100城"
    assert tidy(text, [(0, 2)]) == [(0, 3)]
    assert tidy(text, [(2, 4)]) == [(1, 4)]


def test_a_trimmed_sentence_is_chosen_only_when_over_half_is_left():
    text = "甲乙\n    丙丁"
    assert chosen(text, [(0, 9)], [(0, 7)]) == [False]
    assert chosen(text, [(0, 9)], [(0, 8)]) == [True]


@settings(derandomize=True, max_examples=200)
@given(st.data(), st.text("甲𠮷 \n\ufe00。", max_size=20))
def test_tidy_spans_are_ordered_apart_and_lose_no_letter(data, text):
    offset = st.integers(0, len(text))
    spans = data.draw(st.lists(st.tuples(offset, offset).map(sorted), max_size=4))
    tidied = tidy(text, spans)
    ends = [offset for span in tidied for offset in span]
    assert ends == sorted(set(ends))
    kept = {i for start, end in tidied for i in range(start, end)}
    assert all(i in kept or text[i].isspace() for start, end in spans for i in range(start, end))
