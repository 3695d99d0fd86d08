import base64

import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from annotate.formats import limits
from annotate.tasks.causal.formats.corpus import read_corpus
from annotate.tasks.gist.formats.judgments import read_judgments
from models_app.digests import wording_digest
from models_app.gist.law.cases import read_case
from tests.formats.documents import pdf, printed, word, zipped
from tests.formats.samples import HOLDING, JUDGMENT, STORY, json_lines, read, saved, workbook
from tests.support.real_data import real_data

FURNITURE = {
    "none": lambda page, lines: [],
    "number": lambda page, lines: [(290, 40, str(page))],
    "dashes": lambda page, lines: [(290, 40, f"- {page} -")],
    "chinese": lambda page, lines: [(250, 800, f"第{'一二三'[page - 1]}頁，共三頁")],
    "browser": lambda page, lines: [
        (30, 820, "2024/5/6 10:00 司法院虛構查詢系統"),
        (30, 20, f"https://example.invalid/data?id=9 {page}/3"),
    ],
    "lines": lambda page, lines: [(30, 750 - 20 * at, f"{at + 1:02d}") for at in range(lines)],
}


def only_text(folder, content, reader=read_judgments):
    (record,), problems = read(reader, folder, content, "in")
    assert not problems
    return record.text


@pytest.mark.parametrize("furniture", FURNITURE)
def test_what_a_pdf_prints_in_its_margins_stays_out(tmp_path, furniture):
    text = only_text(tmp_path, printed(JUDGMENT, FURNITURE[furniture]))
    assert wording_digest(text) == wording_digest(JUDGMENT)


def test_a_scanned_pdf_and_an_endless_one_are_refused(tmp_path, monkeypatch):
    for pages in ([[], []], [[(290, 40, "1")], [(290, 40, "2")]]):
        assert "probably scanned" in read(read_judgments, tmp_path, pdf(*pages))[1][0]
    monkeypatch.setattr(limits, "MAX_PDF_PAGES", 2)
    assert "more than 2 pages" in read(read_judgments, tmp_path, printed(JUDGMENT))[1][0]


def test_word_gives_the_body_with_changes_accepted_and_lists_numbered(tmp_path):
    def edit(document):
        document.sections[0].header.paragraphs[0].text = "虛構頁首"
        level = (
            '<w:lvl w:ilvl="{}"><w:numFmt w:val="taiwaneseCountingThousand"/>'
            '<w:lvlText w:val="{}"/></w:lvl>'
        )
        levels = level.format(0, "%1、") + level.format(1, "（%2）")
        for xml in (
            f'<w:abstractNum {nsdecls("w")} w:abstractNumId="90">{levels}</w:abstractNum>',
            f'<w:num {nsdecls("w")} w:numId="91"><w:abstractNumId w:val="90"/></w:num>',
        ):
            document.part.numbering_part.element.append(parse_xml(xml))
        for depth, text in ((0, "甲"), (1, "乙"), (1, "丙"), (0, "丁"), (1, "戊")):
            numbering = document.add_paragraph(text)._p.get_or_add_pPr().get_or_add_numPr()
            numbering.get_or_add_ilvl().val, numbering.get_or_add_numId().val = depth, 91
        last = document.add_paragraph("上訴")._p
        last.append(
            parse_xml(f"<w:del {nsdecls('w')}><w:r><w:delText>有</w:delText></w:r></w:del>")
        )
        last.append(parse_xml(f"<w:ins {nsdecls('w')}><w:r><w:t>無理由。</w:t></w:r></w:ins>"))
        for cell, text in zip(document.add_table(1, 2).rows[0].cells, "編額", strict=True):
            cell.text = text

    added = "一、甲\n（一）乙\n（二）丙\n二、丁\n（一）戊\n上訴無理由。\n│編│額│\n"
    assert only_text(tmp_path, word(JUDGMENT, edit)) == JUDGMENT.replace("\r", "") + added
    assert only_text(tmp_path, word(STORY), read_corpus) == STORY


def test_word_s_styles_number_and_only_hidden_text_is_left_out(tmp_path):
    def edit(document):
        first = document.add_paragraph("被告", style="List Number")
        first.add_run("並無").font.hidden = False
        first.add_run("批註").font.hidden = True
        document.add_paragraph("故意。", style="List Bullet")

    assert only_text(tmp_path, word(JUDGMENT, edit)).endswith("\n1.被告並無\n故意。\n")


LINES = "".join(f"<div>{line}</div>" for line in JUDGMENT.splitlines())
PAGES = {
    "2016": f"<html><body><table><tr><td>下一筆<table><tr><td><pre>{JUDGMENT}</pre></table>",
    "2024": f'<div>選單</div><div id="jud"><table><tr><td><div class="htmlcontent">{LINES}</div>'
    '<!-- 檔名 --></td><td class="tab_linenu">1<br>2</td></tr></table></div><p>版權</p>',
    "other": f"<!doctype html><title>題</title><nav>選單</nav><script>x</script>{LINES}",
}


@pytest.mark.parametrize("page", PAGES.values(), ids=PAGES)
def test_a_saved_page_gives_its_judgment_alone(tmp_path, page):
    head = "From: <Saved by Blink>\nContent-Type: text/html\nContent-Transfer-Encoding: base64\n\n"
    for content in (page, page.encode("cp950"), head.encode() + base64.encodebytes(page.encode())):
        assert wording_digest(only_text(tmp_path, content)) == wording_digest(JUDGMENT)


def test_a_zip_or_a_folder_gives_each_file_and_names_the_bad_ones(tmp_path):
    files = {
        "a_files/判決.docx": word(JUDGMENT),
        "b.pdf": printed(JUDGMENT),
        "c.xlsx": workbook(a=[["全文"], [JUDGMENT]]),
        "d.zip": zipped({"../../out.jsonl": json_lines({"text": JUDGMENT})}),
        "e.html": b"",
        **dict.fromkeys(["__MACOSX/._b.pdf", "a/~$判決.docx", "Thumbs.db", "e_files/x.gif"], b"\0"),
    }
    for name, content in files.items():
        (tmp_path / "in" / name).parent.mkdir(parents=True, exist_ok=True)
        saved(tmp_path / "in", content, name)
    for path in (tmp_path / "in", saved(tmp_path, zipped(files), "in.zip")):
        *records, problem = read_judgments(path, "in")
        assert [one.place for one in records] == [
            *("in/a_files/判決.docx", "in/b.pdf", "in/c.xlsx[a]:2", "in/d.zip/../../out.jsonl:1")
        ]
        assert str(problem) == "in/e.html is empty."


def test_zips_are_held_to_their_limits_before_they_are_read(tmp_path, monkeypatch):
    nested = zipped({"a.zip": zipped({"b.zip": zipped({"c.txt": JUDGMENT})})})
    assert "within an archive within" in read(read_judgments, tmp_path, nested)[1][0]
    monkeypatch.setattr(limits, "MAX_EXPANDED_BYTES", len(JUDGMENT.encode()) * 2)
    monkeypatch.setattr(limits, "MAX_PACKING_RATIO", 0)
    records, (problem,) = read(read_judgments, tmp_path, zipped(dict.fromkeys("abc", JUDGMENT)))
    assert not records and "unpacks to more than" in problem


@pytest.mark.parametrize(
    ("headings", "header"),
    [
        (
            ["一、110 年度台上字第 1 號（裁判書全文）", "二、110 年度台抗字第 20 號"],
            "裁判字號：最高法院 110 年{}字第 {} 號刑事判決\n裁判日期：民國 110 年 03 月 04 日\n",
        ),
        (
            [
                "二一、一一○年度台上字第一號（裁判書全文）",
                "四○、一一○年度台抗字第二○號\n（裁判書全文）",
            ],
            "最高法院 裁判書 -- 刑事類\n【裁判字號】110,{},{}\n【裁判日期】1100304\n",
        ),
        (
            ["1.110 年台上字第 1 號刑事判決", "2.111 年度台抗字第 20 號"],
            "最高法院 110 年{}字第 {} 號刑事判決\n裁判日期：民國 110 年 03 月 04 日\n",
        ),
    ],
    ids=["arabic", "chinese", "misprinted"],
)
def test_a_compilation_pairs_each_gist_with_its_judgment(tmp_path, headings, header):
    gists = [HOLDING, "一、虛構之要旨。\n二、其餘要旨。"]
    text = "虛構之裁判要旨暨裁判全文\n目錄\n一、110 年度台上字第 1 號......2\n"
    for heading, gist in zip(headings, gists, strict=True):
        text += f"{heading}\n{gist}\n參考法條：刑法第 1 條。\n民法第 2 條。\n"
    text += header.format("台上", 1) + JUDGMENT + header.format("台抗", 20) + JUDGMENT
    records, problems = read(read_judgments, tmp_path, text)
    assert not problems and [one.gist for one in records] == gists
    assert [one.id for one in records] == ["110年度台上字第1號", "110年度台抗字第20號"]
    assert all(one.text.endswith(JUDGMENT) for one in records)


@pytest.mark.slow
def test_the_real_files_are_all_read():
    records = [
        record
        for folder in ("compilations", "opendata", "plain_text", "saved_pages")
        for record in read_judgments(real_data(f"judgments/{folder}"), f"in/{folder}")
    ]
    gists = [one.place.split("#")[0] for one in records if one.gist]
    counts = [gists.count(f"in/compilations/{name}.pdf") for name in ("106", "108-02", "113-01")]
    assert (len(records), counts) == (88, [18, 5, 7])
    published = {
        wording_digest(one.text): wording_digest(one.gist)
        for part in ("train", "dev", "test")
        for one in read_judgments(real_data(f"gist/supreme_{part}.jsonl.gz"), part)
    }
    assert all(
        published[wording_digest(r.text)] == wording_digest(r.gist) for r in records if r.gist
    )
    pages = [read_case(one.text).number for one in records if "saved_pages" in one.place]
    assert pages == ["105年度台上字第1159號", "111年度民專訴字第60號"]
