"""House style. The holdings are fictional."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from models_app.gist.text.private_use import PRIVATE_USE
from models_app.gist.wording.compose import compose_gist
from models_app.spans import tidy
from tests.models_app.gist.fictional import jumbles, quickly


def styled(marked, taken_back=()):
    """What is in braces is left out of the highlights."""
    text, spans = "", []
    for index, piece in enumerate(re.split("[{}]", marked)):
        spans += [(len(text), len(text + piece))] * (index % 2 == 0)
        text += piece
    return compose_gist(text, spans, taken_back)


@pytest.mark.parametrize(
    ("marked", "wording"),
    [
        ("㈡按燈塔應點燈。", "燈塔應點燈。"),
        ("四、惟按：(一)、燈塔應點燈；", "燈塔應點燈。"),
        ("\uf67e又燈塔應點燈", "燈塔應點燈。"),
        ("再審之訴，按月給付。", "再審之訴，按月給付。"),
        ("查封不得為之。", "查封不得為之。"),
        ("故意者罰之。", "故意者罰之。"),
        ("一、二審均同。", "一、二審均同。"),
        ("燈塔應點燈。【16】", "燈塔應點燈。"),
        ("燈已點（見本院卷㈠第9頁，第11頁），", "燈已點。"),
        ("燈塔（下稱甲塔，見原審卷第9頁）已毀。", "燈塔（下稱甲塔）已毀。"),
        ("應點燈（見立法院公報第9卷第3期第2頁）。", "應點燈（見立法院公報第9卷第3期第2頁）。"),
        ("條文稱：「應點燈。」", "條文稱：「應點燈。」"),
        ("禁\ue400法第1條\uf583所定。", "禁〔缺字〕法第1條⑵所定。"),
        ("燈塔，{不論新舊，}應點燈。", "燈塔，應點燈。"),
        ("燈塔應點燈，{自不待言。}看守亦同。", "燈塔應點燈。看守亦同。"),
        ("燈塔應點燈。{餘略。}本件未點燈。", "（一）燈塔應點燈。\n（二）本件未點燈。"),
        ("燈塔應點燈。{餘略。}惟按渡船應鳴笛。", "（一）燈塔應點燈。\n（二）渡船應鳴笛。"),
        ("燈塔應點燈。{餘略。}至於渡船，應鳴笛。", "（一）燈塔應點燈。\n（二）渡船，應鳴笛。"),
        ("燈塔應點燈。{餘略。}按月檢查。", "燈塔應點燈。按月檢查。"),
        ("利在：1、亮；{2、耐久。弊在：1、費油；}2、招蟲。", "利在：\n1、亮；……\n2、招蟲。"),
        ("有燈者，應點燈；{無燈者，應鳴笛；}違者罰之。", "有燈者，應點燈；……違者罰之。"),
        ("㈠利有：\n⒈明亮。\n{⒉耐久。}\n⒊省油。", "利有：\n⒈明亮。……\n⒊省油。"),
        ("燈塔應點\r\nPage 2 of \r\n    燈。", "燈塔應點燈。"),
        ("{餘略。}\r\nPage 2 of \r\n惟按應點燈。\r\nPage 3 of\n", "應點燈。"),
        ("見Page 2 of Rules。", "見Page 2 of Rules。"),
        ("函稱：「應點燈。{餘略。」}", "函稱：「應點燈。」"),
        ("{函稱：「餘略。}應點燈。」自屬有據。", "「應點燈。」自屬有據。"),
        ("函稱：「依『點燈，{餘略。』」}", "函稱：「依『點燈。』」"),
        ("甲稱「有燈{」，乙稱「有}人」。", "甲稱「有燈」「人」。"),
        ("燈塔應點燈」，看守亦同。", "燈塔應點燈，看守亦同。"),
        ("經查：\n㈠應點燈。\n㈡應看守。", "（一）應點燈。\n（二）應看守。"),
        ("三、按應點燈。\n四、惟白日不必。", "（一）應點燈。\n（二）惟白日不必。"),
        (
            "㈠要件有二：\n⒈有燈。\n⒉有人。\n㈡又應點燈。",
            "（一）要件有二：\n⒈有燈。\n⒉有人。\n（二）應點燈。",
        ),
    ],
)
def test_house_style(marked, wording):
    assert styled(marked).wording == wording


def test_each_change_is_listed_and_can_be_taken_back_alone():
    text = "㈡按應點燈（見本院\r\n卷第9頁），"
    changes = styled(text).changes
    assert [(one.rule, text[one.start : one.end], one.after) for one in changes] == [
        ("marker", "㈡", ""),
        ("connective", "按", ""),
        ("record_reference", "（見本院\r\n卷第9頁）", ""),
        ("full_stop", "，", "。"),
    ]
    assert [styled(text, {one.key}).wording for one in changes] == [
        *("㈡應點燈。", "按應點燈。", "應點燈（見本院卷第9頁）。", "應點燈，")
    ]


def test_an_omission_and_a_quotation_mark_can_be_taken_back():
    text = "函稱：「1、有燈；{2、有人；}3、有船。{餘略。」}"
    assert {one.rule: styled(text, {one.key}).wording for one in styled(text).changes} == {
        "omission": "函稱：「1、有燈；3、有船。」",
        "quotation_mark": "函稱：「1、有燈；……3、有船。",
    }


def test_a_change_stays_taken_back_when_other_sentences_are_chosen():
    key = styled("{一、應有燈。}\n二、按應點燈。").changes[1].key
    both = "一、應有燈。\n二、按應點燈。"
    assert styled(both, {key}).wording == "（一）應有燈。\n（二）按應點燈。"
    assert styled(both, {key, "numbering"}).wording == "應有燈。\n按應點燈。"


@quickly
@given(
    jumbles | st.text("㈡按又惟，。；「」『（）見卷第9頁【】\n 甲a\uf6b0\ue400", max_size=30),
    st.data(),
)
def test_taking_every_change_back_gives_the_highlighted_text(text, data):
    edges = sorted(data.draw(st.lists(st.integers(0, len(text)), max_size=6)))
    spans = list(zip(edges[::2], edges[1::2], strict=False))
    gist = compose_gist(text, spans)
    keys = {change.key for change in gist.changes}
    undone = compose_gist(text, spans, keys)
    assert len(keys) == len(gist.changes) and not any(one.applied for one in undone.changes)
    assert not PRIVATE_USE.search(gist.wording + undone.wording)
    if not PRIVATE_USE.search(text):
        chosen = "".join(text[start:end] for start, end in tidy(text, spans))
        assert "".join(undone.wording.split()) == "".join(chosen.split())
