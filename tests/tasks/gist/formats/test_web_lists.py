"""The numbers of a saved page's lists. The case is fictional."""

import pytest

from annotate.tasks.gist.formats.judgments import read_judgments
from tests.formats.samples import read

OPENING = "最高法院刑事判決\n主文\n上訴駁回。\n理由\n"
LISTS = {
    "<ol><li>點燈。<li>\n <p>守望。</p><p>記錄。</p></ol>": "1.點燈。\n2.守望。\n記錄。\n",
    "<ol start=5><li>燈油：<ol type=A><li>100元。</ol><li value=9>守望。<li>記錄。</ol>": (
        "5.燈油：\nA. 100元。\n9.守望。\n10.記錄。\n"
    ),
    "<ol style='LIST-STYLE: cjk-ideographic inside' start=11><li>點燈。</ol>": "十一、點燈。\n",
    "<ol reversed start=x><li>點燈。<!-- --><li>守望。</ol>": "2.點燈。\n1.守望。\n",
    "<ol style='list-style-type:none'><li>點燈。</ol><ul><li>守望。</ul>": "點燈。\n守望。\n",
    "<ol class=typed><li>一、點燈。<li>二、守望。</ol>": "一、點燈。\n二、守望。\n",
}


@pytest.mark.parametrize(("markup", "shown"), LISTS.items())
def test_items_have_the_numbers_that_a_browser_shows(tmp_path, markup, shown):
    page = "<html><body>" + OPENING.replace("\n", "<br>") + markup
    (record,), problems = read(read_judgments, tmp_path, page, "in.html")
    assert (record.text, problems) == (OPENING + shown, [])
