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
