import pytest
from hypothesis import given

from models_app.gist.reflow import clean, gist_text, visible_runs
from models_app.gist.text.parse import parse
from tests.models_app.gist.fictional import APPLICATION, REASONS, RULE, judgment, jumbles, quickly


@pytest.mark.parametrize(
    ("stored", "reads"),
    [
        ("燈塔看\r\n    守人\n\u3000\u3000在場", "燈塔看守人在場"),
        ("所謂 due process of\r\n    law 原則", "所謂due process of law原則"),
        ("罰金12\n    000元", "罰金12000元"),
        ("第 3 條", "第3條"),
        ("\uf6b0\uf967得在臺\n  北１２", "\uf6b0\uf967得在臺北１２"),
    ],
)
def test_only_wraps_and_layout_spaces_go(stored, reads):
    assert clean(stored, 0, len(stored)) == reads


@quickly
@given(jumbles)
def test_each_character_shown_maps_to_one_stored(text):
    offsets = [at for run in visible_runs(text, 0, len(text)) for at in range(*run)]
    shown = clean(text, 0, len(text))
    assert offsets == sorted(set(offsets))
    assert [" " if text[at].isspace() else text[at] for at in offsets] == list(shown)
    assert "".join(shown.split()) == "".join(text.split())


def test_a_gist_has_a_line_for_each_passage_and_paragraph():
    text = judgment(newline="\r\n")
    first, second, application, last = parse(text).sentences[3:]
    assert gist_text(text, [second, first]) == f"二、{RULE}"
    assert gist_text(text, [first, application]).count("\n") == 1
    assert gist_text(text, [application, last]) == f"{APPLICATION}\n{REASONS[2]}"
    assert gist_text(text, []) == ""
