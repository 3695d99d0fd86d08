import bz2
import gzip
import json
import random
import re

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from annotate.formats import limits
from annotate.management.label_files import LabelReader
from annotate.tasks.causal.formats.corpus import read_corpus
from annotate.tasks.causal.formats.pairs import read_labelled_pairs
from annotate.tasks.gist.formats.judgments import read_judgments
from models_app.problems import Problem
from tests.formats.samples import JUDGMENT, STORY, delimited, json_lines, read, saved, workbook


def read_labels(*arguments):
    return LabelReader().read(*arguments)


GOOD_ROWS = {
    read_judgments: {"id": "a", "date": "2021-03-04", "text": JUDGMENT},
    read_corpus: {"id": "a", "text": STORY},
    read_labelled_pairs: {"cause": "雨が降った", "effect": "休んだ", "causal": True},
    read_labels: {"item": 1, "annotator": "安", "label": "是"},
}
every_reader = pytest.mark.parametrize("reader", GOOD_ROWS)
quick = settings(
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)


@every_reader
@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        ("\ufeff \r\n", "is empty"),
        (gzip.compress(b""), "is empty"),
        ("[]", "holds no rows"),
        (random.Random(0).randbytes(5000), "not readable text"),
        (bytes(5000), "not readable text"),
        (b"\x89PNG\r\n\x1a\n", "is a PNG file"),
        (b"\x1f\x8b\x08", "compressed data is cut off"),
        ("[" * 100_000, "nested too deeply"),
        ('{"id":' + "9" * 10_000 + "}", "a number is too long"),
    ],
    ids=range(10),
)
def test_a_file_with_nothing_to_read(tmp_path, reader, content, cause):
    records, (problem,) = read(reader, tmp_path, content)
    assert not records and problem.startswith("in.txt") and cause in problem


@every_reader
def test_a_missing_file_or_an_empty_folder(tmp_path, reader):
    (missing,), (empty,) = reader(tmp_path / "absent", "in.txt"), reader(tmp_path, "in")
    assert (
        str(missing).startswith("in.txt cannot be opened: ") and str(empty) == "in holds no files."
    )


@every_reader
def test_broken_lines_are_named_and_the_rest_kept(tmp_path, reader):
    good = json_lines(GOOD_ROWS[reader])
    records, problems = read(reader, tmp_path, good * 2 + "{oops}\n" + good + "7\n" + good[:-9])
    assert len(records) == 3
    assert [problem.split(" ")[0] for problem in problems] == [
        f"in.txt:{line}:" for line in (3, 5, 6)
    ]
    assert "not valid JSON at column 2" in problems[0] and "cut off" in problems[2]


@every_reader
def test_a_broken_first_line_does_not_hide_the_format(tmp_path, reader):
    good = json_lines(GOOD_ROWS[reader])
    records, (problem,) = read(reader, tmp_path, good[5:] + good)
    assert len(records) == 1 and problem.startswith("in.txt:1: ")


@every_reader
def test_json_copied_from_a_page(tmp_path, reader):
    content = "```json\n// A note\n" + json_lines(GOOD_ROWS[reader]) + "```\n"
    records, problems = read(reader, tmp_path, content)
    assert (len(records), problems) == (1, [])


@every_reader
def test_a_truncated_array_keeps_its_whole_elements(tmp_path, reader):
    content = json.dumps([GOOD_ROWS[reader]] * 3, indent=1)[:-5]
    records, (problem,) = read(reader, tmp_path, content)
    assert len(records) == 2 and "cut off" in problem


def test_a_truncated_gzip_file_keeps_its_whole_lines(tmp_path):
    packed = gzip.compress(json_lines(*({"id": n, "text": STORY} for n in range(2000))).encode())
    records, (problem,) = read(read_corpus, tmp_path, packed[: len(packed) // 2])
    assert len(records) > 500 and [record.key for record in records] == list(range(len(records)))
    assert "compressed data is cut off" in problem


def test_a_file_cut_inside_a_character_names_the_line(tmp_path):
    records, (problem,) = read(read_judgments, tmp_path, JUDGMENT.encode()[:-3])
    assert not records and problem.startswith("in.txt:10: a character is cut off")


@every_reader
def test_a_stray_byte_costs_only_its_own_line(tmp_path, reader):
    good = json_lines(GOOD_ROWS[reader]).encode()
    records, (problem,) = read(
        reader, tmp_path, good + re.sub(b"[\xe0-\xef]", b"\xff", good, count=1) + good
    )
    assert len(records) == 2 and problem.startswith("in.txt:2: a character is cut off")


def test_a_text_that_no_database_could_store(tmp_path):
    content = "".join(json.dumps({"text": STORY + bad}) + "\n" for bad in ("\0", "\ud800", ""))
    records, problems = read(read_corpus, tmp_path, content)
    assert len(records) == 1 and "U+0000" in problems[0] and "U+D800" in problems[1]


def test_a_flood_of_bad_rows_is_counted(tmp_path):
    records, problems = read(read_corpus, tmp_path, json_lines({"text": STORY}, *[{}] * 80))
    assert (len(records), len(problems)) == (1, limits.MAX_NAMED_PROBLEMS + 1)
    assert problems[-1].endswith("not named here: 30.")


def test_a_file_of_the_wrong_kind_is_not_read_to_its_end(tmp_path):
    shares = []
    path = saved(tmp_path, json_lines({"name": "x"}) * 200_000)
    problems = list(read_corpus(path, "in.txt", shares.append))
    assert "so the rest was not read" in str(problems[-2]) and max(shares) < 0.2


@pytest.mark.parametrize(
    ("limit", "content", "cause"),
    [
        ("MAX_COMPILED_CHARACTERS", JUDGMENT * 10, "more than 1,000 characters"),
        ("MAX_TEXT_CHARACTERS", json_lines({"text": JUDGMENT * 10}), "longer than 1,000"),
        ("MAX_HELD_CHARACTERS", json_lines({"text": JUDGMENT * 10}), "in one piece"),
        (
            "MAX_FIELD_CHARACTERS",
            json_lines({"id": "x" * 1001, "text": JUDGMENT}),
            '"id" is longer',
        ),
        ("MAX_EXPANDED_BYTES", gzip.compress(JUDGMENT.encode() * 10), "unpacks to more than"),
    ],
    ids=range(5),
)
def test_input_past_a_limit_is_refused(tmp_path, monkeypatch, limit, content, cause):
    monkeypatch.setattr(limits, limit, 1000)
    records, (problem,) = read(read_judgments, tmp_path, content)
    assert not records and cause in problem


@pytest.mark.parametrize("pack", [gzip.compress, bz2.compress])
def test_a_packed_file_past_the_limit_is_refused_before_any_row(tmp_path, monkeypatch, pack):
    content = json_lines({"text": STORY}).encode() * 1_000
    monkeypatch.setattr(limits, "MAX_EXPANDED_BYTES", len(content) - 1)
    records, (problem,) = read(read_corpus, tmp_path, pack(content))
    assert not records and "unpacks to more than" in problem
    monkeypatch.setattr(limits, "MAX_EXPANDED_BYTES", len(content))
    assert len(read(read_corpus, tmp_path, pack(content))[0]) == 1_000


def test_bzip2_is_read_as_wikiextractor_writes_it_and_damage_is_named(tmp_path):
    packed = bz2.compress(f'<doc id="7" title="架空">\n架空\n\n{STORY}\n</doc>\n'.encode())
    records, problems = read(read_corpus, tmp_path, packed * 2, "wiki_00.bz2")
    assert not problems and [STORY.strip() in one.text for one in records] == [True, True]
    for damaged in (packed[:-30], packed[:40] + bytes(20) + packed[60:]):
        _, (problem,) = read(read_corpus, tmp_path, damaged, "wiki_00.bz2")
        assert "cut off or damaged" in problem


def test_progress_can_cancel_reading(tmp_path):
    def cancel(share_done):
        raise InterruptedError

    with pytest.raises(InterruptedError):
        list(read_corpus(saved(tmp_path, STORY), "in.txt", cancel))


@every_reader
@quick
@given(data=st.data())
@pytest.mark.slow
def test_any_damage_gives_records_or_messages(tmp_path, reader, data):
    row = GOOD_ROWS[reader]
    table = [list(row), list(row.values())]
    forms = [json_lines(row, row).encode(), delimited(table).encode("utf-16")]
    forms += [delimited(table).encode(), gzip.compress(forms[0], mtime=0), workbook(a=table)]
    whole = forms[data.draw(st.integers(0, len(forms) - 1))]
    start = data.draw(st.integers(0, 1000)) * len(whole) // 1000
    end = start + data.draw(st.sampled_from([0, 1, 7, len(whole)]))
    content = whole[:start] + data.draw(st.binary(max_size=4)) + whole[end:]
    records, problems = read(reader, tmp_path, content)
    assert records or problems
    assert all(problem.startswith("in.txt") for problem in problems)


@every_reader
@quick
@given(data=st.data())
@pytest.mark.slow
def test_any_value_in_any_field_gives_one_outcome(tmp_path, reader, data):
    plain = st.none() | st.booleans() | st.integers() | st.floats() | st.text()
    field = data.draw(st.sampled_from(sorted(GOOD_ROWS[reader])))
    row = GOOD_ROWS[reader] | {field: data.draw(plain | st.lists(plain, max_size=1))}
    (outcome,) = reader(saved(tmp_path, json.dumps(row)), "in.txt")
    assert not isinstance(outcome, Problem) or str(outcome).startswith("in.txt")
