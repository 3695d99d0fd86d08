"""The texts here are fictional."""

import random

import pytest

from models_app.gist.align import align
from models_app.gist.law.cases import read_case
from models_app.gist.model import starter
from models_app.gist.reflow import gist_text
from models_app.gist.text.margins import blank_margins, drop_margins
from models_app.gist.text.parse import parse
from models_app.gist.wording.compose import compose_gist
from tests.tasks.gist.formats.fictional import RULES, judgment, with_line_numbers

PLAIN = judgment(1)
LINES = PLAIN.splitlines(keepends=True)
BLOCK = "".join(f"{number:02d}\n" for number in range(1, 11))
NUMBERED = {
    "padded": with_line_numbers(PLAIN),
    "unpadded": with_line_numbers(PLAIN, "{:2d}\t{}\n", 99),
    "joined": with_line_numbers(PLAIN, "{:02d}{}\n"),
    "alone": with_line_numbers(PLAIN, "{:02d}\n{}\n"),
    "short last page": with_line_numbers(PLAIN, page=len(LINES) - 1),
    "page numbers": with_line_numbers(PLAIN, page=10).replace("\n01 ", "\n1\n01 ") + "2\n",
    "block": "".join([*LINES[:10], BLOCK, *LINES[10:]]),
}
CONSTITUTIONAL = (
    "憲法法庭判決\n110年憲判字第99號\n主文\n虛構規定合憲。\n理由\n壹、虛構之爭點【1】\n"
    f"{RULES[1]}【2】\n貳、結論【3】\n如理由【2】所述。【4】\n中華民國110年3月1日\n"
)


def sentences(text):
    return [gist_text(text, [span]) for span in parse(text).sentences]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("text", NUMBERED.values(), ids=NUMBERED)
def test_a_text_with_line_numbers_reads_as_one_without(text, line_end):
    text = text.replace("\n", line_end)
    assert sentences(text) == sentences(PLAIN)
    assert read_case(text) == read_case(PLAIN)
    assert gist_text(text, spans := align(text, RULES[1])) == f"二、{RULES[1]}"
    assert compose_gist(text, spans).wording == RULES[1].removeprefix("按")


def test_line_numbers_move_no_score():
    plain, numbered = starter().predict([PLAIN, NUMBERED["padded"]])
    assert numbered.scores == pytest.approx(plain.scores)


@pytest.mark.parametrize(
    "text",
    [
        PLAIN + "附表：\n" + "".join(f"{n:02d} 竊盜，處拘役{n}日。\n" for n in range(1, 40)),
        PLAIN + "附表：\n" + BLOCK * 3,
        "".join([*LINES[:2], *(f"{n} 虛構{n}\n" for n in range(1, 40)), *LINES[2:]]),
        PLAIN.replace("原審未察", "如說明書【0012】\n及圖【1】\n所示"),
        "按：\n【1】燈未亮。\n【2】船未開。\n",
    ],
    ids=["table", "column", "parties", "patent", "list"],
)
def test_the_text_s_own_numbers_are_kept(text):
    assert blank_margins(text) == drop_margins(text) == text


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_paragraph_s_number_ends_it_and_is_in_no_sentence(line_end):
    text = CONSTITUTIONAL.replace("\n", line_end)
    body = [gist_text(text, one.sentences) for one in parse(text).paragraphs if one.sentences]
    assert body == ["虛構規定合憲。", "壹、虛構之爭點", RULES[1], "貳、結論", "如理由【2】所述。"]
    assert str(read_case(text).date) == "2021-03-01"
    assert sentences(f"{RULES[3]}【17】") == [RULES[3]]


def test_a_page_footer_is_in_no_gist():
    text = "燈塔應點\r\nPage 2 of \r\n燈。"
    assert gist_text(text, [(0, len(text))]) == "燈塔應點燈。"


def test_offsets_hold_whatever_the_margins():
    pieces = ["\n", "\r\n", "\n01 ", "\n02", "\n03\n", "\n04 ", "【1】", "【2】\n", "1", " ", "。"]
    pieces += ["燈，", "主文", "憲法法庭", "裁判字號：1", "\n要旨：", "│", "\u2029"]
    chance = random.Random(0)
    for _ in range(1000):
        text = "".join(chance.choices(pieces, k=chance.randrange(40)))
        blanked, paragraphs = blank_margins(text), parse(text).paragraphs
        assert len(blanked) == len(text)
        assert blanked.split() == [] or paragraphs
        read = "".join(blanked[one.start : one.end] for one in paragraphs)
        assert "".join(read.split()) == "".join(blanked.split())
        assert "".join(drop_margins(text).split()) == "".join(blanked.split())
