"""A labelled gist below its judgment. The cases and people are fictional."""

import pytest

from annotate.tasks.gist.formats.judgments import read_judgments
from models_app.gist.text.parse import parse
from tests.formats.samples import read
from tests.tasks.gist.formats.fictional import RULES, header, judgment, wrapped

STATUTE = "附錄本案論罪科刑法條：\n虛構法第1條\n怠於點燈者，處罰金。\n"


def gists(folder, text):
    records, problems = read(read_judgments, folder, text.replace("\n", "\r\n").encode("cp950"))
    assert not problems
    return ["".join(record.gist.split()) for record in records]


def labelled(number, label="裁判要旨："):
    return label + wrapped(RULES[number])


@pytest.mark.parametrize("label", ["裁判要旨：", "【要旨】\n", "要　　旨\n"])
@pytest.mark.parametrize("between", ["", STATUTE])
def test_it_is_official_and_no_sentence_of_the_judgment(tmp_path, label, between):
    texts = [
        f"{judgment(n)}{between}\n{labelled(n, label)}參考法條：虛構法第1條。\n" for n in RULES
    ]
    assert gists(tmp_path, texts[0]) == [RULES[1]]
    assert gists(tmp_path, "".join(texts)) == list(RULES.values())
    assert parse(texts[0]).sentences == parse(judgment(1) + between).sentences


def test_the_signatures_may_have_been_left_out(tmp_path):
    unsigned = judgment(1).partition("中　華")[0] + "據上論結，判決如主文。\n"
    assert gists(tmp_path, unsigned + labelled(1)) == [RULES[1]]


@pytest.mark.parametrize("second", [judgment(2), header(2) + judgment(2)])
def test_a_gist_between_two_goes_with_the_one_that_it_quotes(tmp_path, second):
    assert gists(tmp_path, judgment(1) + labelled(1) + second) == [RULES[1], ""]
    assert gists(tmp_path, judgment(1) + labelled(2) + second) == ["", RULES[2]]


@pytest.mark.parametrize("above", ["附件：\n", "附表：\n一、最高法院99年度台上字第9號\n"])
def test_another_case_s_gist_in_an_appendix_is_not_taken(tmp_path, above):
    assert gists(tmp_path, judgment(1) + above + labelled(2)) == [""]
