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
