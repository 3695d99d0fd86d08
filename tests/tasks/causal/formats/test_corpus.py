import pytest

from annotate.tasks.causal.formats.corpus import DOCUMENT_CHARACTERS, read_corpus
from tests.formats.samples import HOLDING, STORY, delimited, json_lines, read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932", "euc_jp"])
def test_every_encoding_gives_the_same_text(tmp_path, encoding):
    assert "表" in STORY
    (record,), problems = read(read_corpus, tmp_path, STORY.encode(encoding))
    assert (record.text, problems) == (STORY, [])


def test_blank_lines_part_documents(tmp_path):
    records, _ = read(read_corpus, tmp_path, f"本文\n{STORY}\n\u3000\n{STORY}\n")
    assert [(record.key, record.text) for record in records] == [
        ("in.txt:1", f"本文\n{STORY}"),
        ("in.txt:4", STORY),
    ]


@pytest.mark.parametrize("line_end", ["\n", ""])
def test_unbroken_text_is_cut_between_sentences(tmp_path, line_end):
    records, _ = read(read_corpus, tmp_path, (STORY + line_end) * 1000)
    assert "".join(record.text for record in records).replace("\n", "") == STORY * 1000
    assert all(record.text.endswith("。") for record in records)
    assert max(len(record.text) for record in records) < DOCUMENT_CHARACTERS + len(STORY) + 1


@pytest.mark.parametrize(
    "content", [json_lines({"ID": "a", "Text": STORY}), delimited([["id", "本文"], ["a", STORY]])]
)
def test_rows_keep_their_ids(tmp_path, content):
    (record,), _ = read(read_corpus, tmp_path, content)
    assert (record.id, record.text) == ("a", STORY)


@pytest.mark.parametrize("text", [HOLDING, "It rained.", "The fictional shop was shut. " * 3])
def test_other_languages_are_refused(tmp_path, text):
    records, (problem,) = read(read_corpus, tmp_path, text)
    assert not records and problem.startswith("in.txt") and "not Japanese" in problem


def test_a_short_row_without_kana_is_kept_among_japanese(tmp_path):
    records, problems = read(read_corpus, tmp_path, json_lines({"text": "好調"}, {"text": STORY}))
    assert ([record.text for record in records], problems) == (["好調", STORY], [])


def texts_in(tmp_path, content):
    records, problems = read(read_corpus, tmp_path, content)
    assert not problems
    return [(record.key, record.text) for record in records]


def test_a_header_of_url_and_date_is_no_document(tmp_path):
    header = "https://news.example.org/articles/weather/harbour/1\n2031-02-03T10:00:00+0900\n"
    assert texts_in(tmp_path, f"{header}\n{STORY}") == [("in.txt:4", STORY)]


@pytest.mark.parametrize("last_line", ["", "このファイルは、インターネットの図書館で作られた。\n"])
def test_an_aozora_file_gives_its_work_without_legend_or_colophon(tmp_path, last_line):
    rule, work = "-" * 55, "　霧《きり》が出たので、船は休んだ。"
    content = (
        f"港の話\n\n{rule}\n【テキスト中に現れる記号について】\n\n（例）霧《きり》が出たので\n{rule}\n"
        f"{work}\n\n底本：「架空集」架空社\n※字が欠けたため、補った。\n入力：架空花子\n\n{last_line}"
    )
    found = texts_in(tmp_path, content.replace("\n", "\r\n").encode("cp932"))
    assert found == [("in.txt:1", "港の話"), ("in.txt:8", work)]


def test_text_after_a_line_that_only_names_an_edition_is_kept(tmp_path):
    assert texts_in(tmp_path, f"底本：架空の本\n\n{STORY}")[1:] == [("in.txt:3", STORY)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932"])
@pytest.mark.parametrize("last_tag", ["</doc>", ""])
def test_each_of_wikiextractors_articles_is_a_document(tmp_path, encoding, last_tag):
    content = (
        '<doc id="7" url="?curid=7" title="A "B"">\r\nA "B"\r\n\r\n\r\n</doc>\r\n'
        f'<doc id="8" url="?curid=8" title="港">\r\n港\r\n\r\n{STORY}\r\n</doc>\r\n'
        f'<doc id="9" url="?curid=9" title="岬">\r\n{STORY}\r\n{last_tag}'
    )
    found = texts_in(tmp_path, content.encode(encoding))
    assert found == [("8", f"港\r\n\r\n{STORY}"), ("9", STORY)]


def test_wikiextractors_json_may_hold_pages_with_no_text(tmp_path):
    pages = (
        {"id": key, "url": f"https://example.org/wiki?curid={key}", "title": "港", "text": text}
        for key, text in (("7", ""), ("8", STORY))
    )
    assert texts_in(tmp_path, json_lines(*pages)) == [("8", STORY)]
