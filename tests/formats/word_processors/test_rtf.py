import re

import pytest

from annotate.formats import limits
from models_app.problems import Problem
from tests.formats.word_processors.files import escaped, rtf, text_of

# In each, some characters end in the byte of a backslash or a brace.
SAMPLES = [("許功蓋在法院認錯。", 950, 136), ("表示の予定は本日の倍です。", 932, 128)]


def raw(text, code_page):
    return re.sub(r"[\\{}]", r"\\\g<0>", text.encode(code_page).decode("latin_1"))


def only_high_bytes_escaped(text, code_page):
    return re.sub("[\x80-\xff]", lambda byte: f"\r\n\\'{ord(byte[0]):x}", raw(text, code_page))


def with_unicode(text, code_page):
    return r"\uc2" + "".join(rf"\u{ord(sign)}{escaped(sign, code_page)}" for sign in text)


@pytest.mark.parametrize("write", [escaped, raw, only_high_bytes_escaped, with_unicode])
@pytest.mark.parametrize(("text", "code_page", "charset"), SAMPLES)
def test_big5_and_shift_jis_however_they_are_written(tmp_path, write, text, code_page, charset):
    body, fonts = write(text, f"cp{code_page}"), rf"{{\f0 A;}}{{\f5\fcharset{charset} B;}}"
    for content in (
        rtf(body, code_page, fonts),
        rtf(rf"\f5 {body}", 1252, fonts),
        rtf(rf"\loch\f0\dbch\af5 {body}", 1252, fonts),
    ):
        assert text_of(tmp_path, content).body == f"{text}\n"


def test_each_font_has_its_own_code_page(tmp_path):
    body = rf"{{\f1 {escaped('雨', 'cp932')}}}\f2\'e9\plain{escaped('院')}\u-10176?\u-9216?\par"
    assert text_of(tmp_path, rtf(body)).body == "雨é院𠀀\n"


def test_numbers_notes_boxes_and_tables_are_read_and_what_is_not_shown_is_not(tmp_path):
    body = (
        r"{\stylesheet{\s1\v Hidden;}}{\header page\par}"
        r"{\listtext\pard\plain\u9312?\tab}\pard 100{\super\chftn{\footnote\chftn  foot}}"
        r"{\shp{\*\shpinst{\sp{\sn a}{\sv 1}}{\shptxt box\par}}{\shprslt{\*\do{\dptxbxtext box}}}}"
        r"{\v hidden\par}{\deleted gone}\v x\v0 {\*\footnote\ftnalt end}{\pict\bin2 }{}"
        r"{\field{\*\fldinst eq \\o\\ac(\u9675?,2)}{\fldrslt}}"
        r'{\field{\*\fldinst{HYPERLINK "https://example.invalid"}}{\fldrslt{\ul link}}}\par'
        r"{\pntext\f2\'b7\tab}bullet\par"
        r"\trowd\pard\intbl a\par b\cell c|d\cell\row\pard last"
    )
    found = text_of(tmp_path, rtf(body))
    assert found.body == "①100[1][i]②link\nbox\nbullet\n│a b│c|d│\nlast\n"
    assert found.notes == {"[1]": "foot", "[i]": "end"}


def test_one_that_is_cut_off_too_deep_or_too_large_is_refused(tmp_path, monkeypatch):
    for content in (rtf("text")[:-1], rtf("{" * 2_000 + "}" * 2_000)):
        with pytest.raises(Problem, match="cut off or damaged"):
            text_of(tmp_path, content)
    monkeypatch.setattr(limits, "MAX_RTF_BYTES", 10)
    with pytest.raises(Problem, match="is larger than"):
        text_of(tmp_path, rtf("text"))
