import random

import pytest

from annotate.tasks.causal.formats.corpus import read_corpus
from annotate.tasks.gist.formats.judgments import read_judgments
from models_app.gist.text.sections import find_parts
from tests.formats.samples import JUDGMENT, STORY, read
from tests.formats.word_processors.files import as_docx, as_odt, as_rtf

every_format = pytest.mark.parametrize("write", [as_docx, as_odt, as_rtf])


def judgment(note):
    return [(line, note if line.startswith("一、") else "") for line in JUDGMENT.splitlines()]


@every_format
def test_a_judgment_s_notes_are_its_appendix(tmp_path, write):
    (record,), problems = read(read_judgments, tmp_path, write(judgment("虛構之註。")))
    body = JUDGMENT.replace("\r", "").replace("固非無見。", "固非無見。[1]")
    assert (record.text, problems) == (f"{body}附註：\n[1] 虛構之註。\n", [])
    assert find_parts(record.text)[-1].section == "appendix"


def test_each_judgment_of_a_compilation_has_its_own_notes(tmp_path):
    passages = []
    for number, note in ((1, "甲註"), (2, "乙註")):
        heading = f"裁判字號：最高法院 110 年台上字第 {number} 號刑事判決"
        passages += [(heading, ""), ("裁判日期：民國 110 年 03 月 04 日", ""), *judgment(note)]
    records, _ = read(read_judgments, tmp_path, as_odt(passages))
    assert [one.text.split("附註：\n")[1] for one in records] == ["[1] 甲註\n", "[2] 乙註\n"]


@every_format
def test_the_notes_of_a_japanese_text_follow_it(tmp_path, write):
    records, problems = read(read_corpus, tmp_path, write([(STORY, "これは架空の話である。")]))
    assert [one.text for one in records] == [f"{STORY}[1]", "[1] これは架空の話である。"]
    assert not problems


@every_format
def test_any_damage_gives_records_or_messages(tmp_path, write):
    whole, chance = write(judgment("虛構之註。")), random.Random(0)
    for _ in range(20):
        at = chance.randrange(len(whole))
        damaged = whole[:at] + chance.randbytes(1) + whole[at + chance.choice([1, 9, len(whole)]) :]
        records, problems = read(read_judgments, tmp_path, damaged)
        assert records or problems
