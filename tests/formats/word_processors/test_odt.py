import pytest

from models_app.problems import Problem
from tests.formats.word_processors.files import odt, text_of

STYLES = (
    '<text:list-style style:name="L"><text:list-level-style-number text:level="1" '
    'style:num-format="一, 二, 三, ..." style:num-suffix="、"/><text:list-level-style-number '
    'text:level="2" style:num-format="①, ②, ③, ..."/><text:list-level-style-bullet '
    'text:level="3"/></text:list-style>'
    '<text:outline-style><text:outline-level-style text:level="1" style:num-format="A" '
    'style:num-suffix="."/><text:outline-level-style text:level="2" style:num-format="1" '
    'text:display-levels="2" text:start-value="3"/></text:outline-style>'
    '<style:style style:name="Listed" style:list-style-name="L"/>'
    '<style:style style:name="Unlisted" style:list-style-name=""/>'
    '<style:style style:name="Hidden"><style:text-properties text:display="none"/></style:style>'
)
EMPTY = "<text:p/>"


def item(content=EMPTY, attributes=""):
    return f"<text:list-item {attributes}>{content}</text:list-item>"


def items(content, attributes=""):
    return f"<text:list {attributes}>{content}</text:list>"


def test_lists_nest_continue_and_start_where_they_say(tmp_path):
    amount = item("<text:p>100萬元</text:p>")
    fifth = item(EMPTY + items(amount), 'text:start-value="5"')
    body = (
        items(fifth, 'xml:id="a" text:style-name="L"')
        + items(item(items(item(EMPTY * 2))), 'text:continue-numbering="true" text:style-name="L"')
        + items(item('<text:p text:style-name="Listed"/>' + items(item(items(amount)))))
        + items(item(), 'text:continue-list="a" text:style-name="L"')
    )
    found = text_of(tmp_path, odt(body, STYLES)).body.splitlines()
    assert found == ["五、", "①100萬元", "②", "", "一、", "100萬元", "六、"]


def test_headings_take_the_outline_s_numbers(tmp_path):
    body = "".join(
        f'<text:h text:outline-level="{level}" text:style-name="{style}"/>'
        for level, style in ((1, "A"), (2, "A"), (1, "Unlisted"), (1, "A"))
    )
    assert text_of(tmp_path, odt(body, STYLES)).body.splitlines() == ["A.", "A.3", "", "B."]


def test_notes_boxes_and_tables_are_read_and_what_is_not_shown_is_not(tmp_path):
    body = (
        "<text:tracked-changes><text:p>已刪</text:p></text:tracked-changes>"
        '<text:p>\n <text:s text:c="2"/>主 <text:span> 文</text:span><text:tab/>前'
        '<text:note text:note-class="footnote"><text:note-citation>1</text:note-citation>'
        "<text:note-body><text:p>腳註</text:p></text:note-body></text:note>"
        "<draw:frame><draw:text-box><text:p>框內</text:p></draw:text-box></draw:frame>"
        "<office:annotation><text:p>批註</text:p></office:annotation>"
        '<text:span text:style-name="Hidden">隱藏</text:span><text:ruby><text:ruby-base>雨'
        "</text:ruby-base><text:ruby-text>あめ</text:ruby-text></text:ruby>後</text:p>"
        "<text:section><table:table><table:table-header-rows><table:table-row><table:table-cell>"
        "<text:p>編</text:p><text:p>號</text:p></table:table-cell><table:covered-table-cell/>"
        '<table:table-cell table:number-columns-repeated="2"><text:p>額</text:p></table:table-cell>'
        "</table:table-row></table:table-header-rows></table:table></text:section>"
    )
    found = text_of(tmp_path, odt(body, STYLES))
    assert found.body == "  主 文\t前[1]雨後\n框內\n│編 號│額│額│\n"
    assert found.notes == {"[1]": "腳註"}


def test_a_password_and_endless_repeats_are_refused(tmp_path):
    with pytest.raises(Problem, match="needs a password"):
        text_of(tmp_path, odt("", manifest="<manifest:encryption-data/>"))
    body = "<text:p>字</text:p>"
    for _ in range(9):
        body = (
            '<table:table><table:table-row table:number-rows-repeated="999"><table:table-cell>'
            f"{body}</table:table-cell></table:table-row></table:table>"
        )
    with pytest.raises(Problem, match="damaged"):
        text_of(tmp_path, odt(body))
