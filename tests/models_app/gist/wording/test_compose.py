"""A whole gist, with its keywords and headline. The case and the people are fictional."""

import subprocess
import sys

import pytest

from models_app.gist.wording.compose import compose_gist, judgment_names
from models_app.problems import Problem

TEXT = (
    "按民法第184條所稱「看守疏失」，指怠於點燈，與侵權行為之一定金額無關。"
    "證人陳霖嵐證稱燈塔管理鬆散，即有看守疏失。"
)
ALL = [(0, len(TEXT))]


def test_keywords_and_the_headline_come_from_the_gist():
    gist = compose_gist(TEXT, ALL)
    assert gist.keywords == ["看守疏失", "侵權行為"]
    assert gist.headline == "「看守疏失」之意義（民法第184條）"


@pytest.mark.parametrize(
    ("text", "headline"),
    [
        ("刑法第16條於看守亦有適用，不因其為公務員而異。", "刑法第16條之適用"),
        ("公務員點燈，公務員看守，公務員鳴笛，均屬公務員之職務。", "公務員"),
        ("一、依刑法第57條審酌之。\n二、所稱「看守疏失」，指怠於點燈。", "「看守疏失」之意義"),
    ],
)
def test_a_headline_names_the_subject_of_one_holding(text, headline):
    assert compose_gist(text, [(0, len(text))]).headline == headline


def test_a_headline_has_no_article_that_the_gist_does_not_cite():
    text = "民法第184條定有明文。民法上之侵權行為，以怠於注意為要件。"
    gist = compose_gist(text, [(text.index("民法上"), len(text))])
    assert (list(map(str, gist.references.suggested)), gist.headline) == (
        ["民法第184條"],
        "侵權行為",
    )


def test_a_page_footer_hides_neither_a_name_nor_an_article():
    text = TEXT.replace("18", "18\r\nPage 2 of \r\n").replace("陳霖", "陳霖\r\nPage 3 of \r\n")
    gist, plain = compose_gist(text, [(0, len(text))]), compose_gist(TEXT, ALL)
    assert (gist.masked_wording, gist.references) == (plain.masked_wording, plain.references)


def test_an_earlier_keyword_is_offered_where_the_gist_has_it_unless_it_is_a_name():
    keywords = compose_gist(TEXT, ALL, earlier_keywords=["燈塔管理", "渡船", "陳霖嵐", ""]).keywords
    assert set(keywords) == {"看守疏失", "侵權行為", "燈塔管理"}


def test_names_are_marked_in_the_wording_and_a_reviewer_s_list_replaces_them():
    gist = compose_gist(TEXT, ALL)
    assert [gist.wording[one.start : one.end] for one in gist.mentions] == ["陳霖嵐"]
    assert gist.names == list(judgment_names(TEXT)) and "證人陳○○證稱" in gist.masked_wording
    assert compose_gist(TEXT, ALL, names=[]).masked_wording == gist.wording


def test_no_highlight_gives_an_empty_gist_and_one_outside_the_text_is_refused():
    gist = compose_gist(TEXT, [])
    assert (gist.wording, gist.keywords, gist.headline) == ("", [], "")
    with pytest.raises(Problem, match="outside"):
        compose_gist(TEXT, [(0, len(TEXT) + 1)])


def test_importing_it_loads_no_numerical_library():
    code = "import sys, models_app.gist.wording.compose; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
