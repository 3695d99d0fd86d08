"""參考法條. What the articles are said to hold is fictional."""

from hypothesis import given
from hypothesis import strategies as st

from models_app.gist.law.citations import Statute
from models_app.gist.law.references import parse_references, write_references
from models_app.gist.wording.compose import compose_gist
from tests.models_app.gist.fictional import quickly

statutes = st.builds(
    Statute,
    st.sampled_from(["刑法", "陸海空軍刑法", "入出國及移民法", "虛構燈塔及渡船條例", "美國專利法"]),
    st.integers(1, 4),
    st.none() | st.integers(1, 3),
    st.none() | st.integers(1, 3),
)


def test_the_article_that_is_explained_is_suggested_and_one_in_passing_is_not():
    text = (
        "刑法第38條之1規定犯罪所得應沒收（民法第179條參照）。刑法第38條之1第2項亦同，"
        "與虛構契約第9條無關。"
    )
    found = compose_gist(text, [(0, len(text))]).references
    assert found.suggested == [Statute("刑法", 38, 1)]
    assert (found.others, found.unsure) == ([Statute("民法", 179)], [Statute("", 9)])


def test_a_holding_that_cites_nothing_is_only_offered_the_article_of_its_paragraph():
    text = "一、民法第184條定有明文。所謂過失，指怠於注意。\n二、依民事訴訟法第78條判決。"
    span = text.index("所謂"), text.index("\n")
    found = compose_gist(text, [span]).references
    assert (found.suggested, found.others) == ([], [Statute("民法", 184)])


def test_a_list_is_grouped_by_law():
    listed = [Statute("刑法", 38, None, 2), Statute("民法", 1), Statute("刑法", 38, None, 1)]
    written = write_references([*listed, Statute("刑法", 2, 1)])
    assert written == "刑法第2條之1、第38條第1項、第2項。民法第1條。"


def test_an_edited_list_is_read_and_what_is_no_statute_is_handed_back():
    found, unread = parse_references(
        "參考法條：刑訴法第 ４２０ 條第1項第6款、第3項；中華民國刑法第二條（修正前）"
        "\n釋字第1號解釋。第5條。"
    )
    assert write_references(found) == "刑事訴訟法第420條第1項、第3項。刑法第2條。"
    assert unread == ["釋字第1號解釋", "第5條"]


@quickly
@given(st.sets(statutes, max_size=8))
def test_a_written_list_reads_back(listed):
    found, unread = parse_references(write_references(listed))
    assert (set(found), unread) == (listed, [])
