"""A header that a PDF sets as a table. The case is fictional."""

import pytest

from annotate.tasks.gist.formats.judgments import read_judgments
from models_app.gist.law.cases import read_case
from tests.formats.documents import pdf
from tests.formats.samples import read
from tests.tasks.gist.formats.fictional import RULES, judgment, wrapped

HEADER = {
    "裁判字號": "最高法院110年度台上字第1號刑事判決",
    "案由摘要": "廢弛職務",
    "裁判要旨": wrapped(RULES[1]),
}


@pytest.mark.parametrize("width", [1, 2, 3])
@pytest.mark.parametrize("colon", ["：", ""])
def test_labels_may_wrap_in_narrow_cells(tmp_path, width, colon):
    page, top = [], 800
    for label, value in HEADER.items():
        for left, cell in ((40, wrapped(label + colon, width)), (120, value)):
            page += [(left, top - 16 * at, line) for at, line in enumerate(cell.splitlines())]
        top -= 90
    page += [(40, top - 16 * at, line) for at, line in enumerate(judgment(1).splitlines())]
    (record,), problems = read(read_judgments, tmp_path, pdf(page), "in.pdf")
    assert ("".join(record.gist.split()), problems) == (RULES[1], [])
    assert read_case(record.text).title == "廢弛職務"
