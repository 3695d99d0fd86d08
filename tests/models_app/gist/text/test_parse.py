import re
from itertools import pairwise

import pytest
from hypothesis import example, given

from models_app.gist.text.markers import PRIVATE_MARKERS
from models_app.gist.text.parse import parse
from tests.models_app.gist import fictional
from tests.models_app.gist.fictional import (
    REASONS,
    TABLE,
    judgment,
    jumbles,
    paragraphs,
    quickly,
    sentences,
)


def inked(text, spans):
    return [at for start, end in spans for at in range(start, end) if not text[at].isspace()]


@quickly
@given(jumbles)
@example("")
def test_every_character_falls_in_one_paragraph_in_order(text):
    spans = [(paragraph.start, paragraph.end) for paragraph in parse(text).paragraphs]
    assert inked(text, spans) == inked(text, [(0, len(text))])
    assert all(text[start:end].strip() for start, end in spans)
    assert all(first[1] <= second[0] for first, second in pairwise(spans))


@quickly
@given(jumbles)
def test_sentences_tile_body_paragraphs_and_no_others(text):
    for paragraph in parse(text).paragraphs:
        whole = [(paragraph.start, paragraph.end)] if paragraph.role == "body" else []
        assert inked(text, paragraph.sentences) == inked(text, whole)
        assert all(text[a:b] == text[a:b].strip() != "" for a, b in paragraph.sentences)


def test_a_judgment_has_its_parts_in_order():
    found = [(paragraph.role, paragraph.section) for paragraph in parse(judgment()).paragraphs]
    assert list(dict.fromkeys(found)) == [
        ("caption", "front"),
        ("body", "front"),
        ("heading", "holding"),
        ("body", "holding"),
        ("heading", "reasons"),
        ("body", "reasons"),
        ("closing", "end"),
    ]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("indent", ["", "    ", "\u3000\u3000"])
def test_a_wrapped_sentence_is_one_sentence(newline, indent):
    text = judgment(newline=newline, indent=indent)
    assert paragraphs(text)[2:] == REASONS
    assert sentences(text)[2:] == re.findall("[^。]+。", "".join(REASONS))


def test_line_endings_may_be_mixed():
    assert sentences(judgment().replace("\n", "\r\n", 9)) == sentences(judgment())


def test_sections_and_items_are_found_with_no_line_breaks():
    text = "".join(judgment().split())
    assert paragraphs(text, "heading") == ["主文", "理由"]
    assert paragraphs(text) == paragraphs(judgment())
    assert paragraphs(text, "closing")[0].startswith("中華民國")


def test_a_wrapped_line_that_reads_like_a_heading_is_none():
    text = judgment(["一、" + "燈" * 20 + "，爰判決如下主文。"])
    assert "\n    主文。" in text
    assert paragraphs(text, "heading") == ["主文", "理由"]
    assert sentences(text)[-1].endswith("如下主文。")


@pytest.mark.parametrize("gap", ["\n", ""])
def test_an_amount_is_no_list_item(gap):
    text = f"一、被告應賠償燈塔之修繕費用，其金額如下：{gap}一、０００、０００元，並加計利息。"
    wrapped = f"{'燈' * 21}\n{text}" if gap else text
    assert not any(paragraph.startswith("一、０") for paragraph in paragraphs(wrapped))
    assert sentences(wrapped)[-1].endswith("如下：一、０００、０００元，並加計利息。")


@pytest.mark.parametrize("gap", ["\n", ""])
@pytest.mark.parametrize(
    "markers",
    [("一、", "二、"), "㈠㈡", "⒈⒉", ("（一）", "（二）"), ("壹、", "貳、"), "\uf6b0\uf6af"],
)
def test_paragraphs_start_at_list_markers(markers, gap):
    items = [f"{markers[0]}燈塔應有人看守。", f"{markers[1]}渡船應定期修繕。"]
    assert paragraphs(gap.join(items)) == items


def test_private_use_markers_have_a_reading():
    assert (PRIVATE_MARKERS["\uf6b0"], PRIVATE_MARKERS["\uf6a2"]) == ("一、", "十五、")


def test_items_nest_by_their_style_of_marker():
    text = "一、甲說。\n㈠乙說。\n⒈丙說。\n㈡丁說。\n二、戊說。"
    assert [paragraph.depth for paragraph in parse(text).paragraphs] == [0, 1, 2, 1, 0]


@pytest.mark.parametrize(
    "expected",
    [
        ["該法規定︰「燈塔應有人看守。」", "被告自應遵守。"],
        ["證人稱：「我在場。燈未亮。」等語，應可採信。", "被告所辯不實。"],
        ["燈塔應有人看守；", "渡船亦同（見卷第3頁；第5頁）。"],
    ],
)
def test_brackets_stay_with_their_sentence(expected):
    assert sentences("".join(expected)) == expected


def test_the_vertical_colon_introduces_a_list():
    assert paragraphs("本院查︰㈠燈未亮。㈡船未開。") == ["本院查︰", "㈠燈未亮。", "㈡船未開。"]


def test_a_table_keeps_its_spacing_and_has_no_sentences():
    table = "  " + TABLE.replace("\n", "\n  ")
    text = f"一、扣案物如下：\n{table}\n二、{fictional.APPLICATION}"
    [found] = [paragraph for paragraph in parse(text).paragraphs if paragraph.role == "table"]
    assert text[found.start : found.end] == table
    assert "燈油" not in "".join(sentences(text))


def test_a_table_that_lost_its_line_breaks_is_still_a_table():
    text = "".join(f"{judgment()}附表：{TABLE}".split())
    [table] = paragraphs(text, "table")
    assert table.endswith(TABLE.replace("\n", ""))
    assert sentences(text) == sentences(judgment())
