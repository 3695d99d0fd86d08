"""RAR, 7z and the ZIPs of Windows, around fictional judgments."""

import gzip
import os
import random
import subprocess
import sys

import pytest

from annotate.formats import libarchive_files, limits
from annotate.tasks.causal.formats.corpus import read_corpus
from annotate.tasks.gist.formats.judgments import read_judgments
from tests.formats.archives import (
    RAR5_PASSWORD,
    needs_libarchive,
    rar4,
    rar5,
    seven_zip,
    windows_zip,
)
from tests.formats.documents import word, zipped
from tests.formats.samples import JUDGMENT, STORY, json_lines, read, saved

every_packer = pytest.mark.parametrize("pack", [rar4, rar5, seven_zip])
MONTH = {
    f"202401/虛構{court}法院刑事/XXSM,113,台上,{number}.json": json_lines(
        {"JID": f"{court}{number}", "JFULL": JUDGMENT}
    ).encode()
    for court in ("最高", "地方")
    for number in (2, 1)
}


def places(records):
    return [one.place.removeprefix("in/").removesuffix(":1") for one in records]


@pytest.mark.parametrize(
    ("code_page", "has_unicode_field", "names"),
    [
        ("cp950", True, ["判決/許功蓋.txt", "判決/黃堃𠀀.txt"]),
        ("cp932", True, ["判決/表示.txt"]),
        ("cp437", True, ["判決.txt"]),
        ("cp950", False, ["判決/最高法院.txt", "判決/許功蓋.txt"]),
        ("utf_8", False, ["判決.txt"]),
    ],
)
def test_a_zip_from_windows_keeps_its_names(tmp_path, code_page, has_unicode_field, names):
    packed = windows_zip(dict.fromkeys(names, JUDGMENT), code_page, has_unicode_field)
    records, problems = read(read_judgments, tmp_path, packed, "in")
    assert (places(records), problems) == (names, [])


@needs_libarchive
@every_packer
def test_a_month_gives_each_judgment_under_its_name(tmp_path, pack):
    others = {"Thumbs.db": b"\0", "a.docx": word(JUDGMENT), "b.zip": zipped({"c.txt": JUDGMENT})}
    shares = []
    records = list(read_judgments(saved(tmp_path, pack(MONTH | others)), "in", shares.append))
    assert places(records) == [*MONTH, "a.docx", "b.zip/c.txt"]
    assert records[0].text == JUDGMENT
    assert shares == sorted(shares) and shares[-1] == pytest.approx(1)


@needs_libarchive
@every_packer
def test_a_long_japanese_file_in_an_archive_in_a_zip(tmp_path, pack, monkeypatch):
    monkeypatch.setattr(limits, "MEGABYTE", 100)
    packed = pack({"話.txt": f"{STORY}\n\n".encode() * 100, "空.txt": b""})
    records, problems = read(read_corpus, tmp_path, zipped({"a": packed}), "in")
    assert [one.text for one in records] == [STORY] * 100
    assert problems == ["in/a/空.txt is empty."]


@needs_libarchive
@pytest.mark.parametrize(
    ("content", "name", "cause"),
    [
        (rar5(MONTH, flags=1), "in.part1.rar", "one part of an archive"),
        (rar4(MONTH, flags=1), "in.rar", "one part of an archive"),
        (b"any bytes", "in.7z.002", "one part of an archive"),
        (b"PK\x07\x08", "in.z01", "one part of an archive"),
        (rar5(MONTH, extra=RAR5_PASSWORD), "in.rar", "is encrypted"),
        (rar4(MONTH, flags=0x80), "in.rar", "is encrypted"),
        (rar4(MONTH, file_flags=4), "in.rar", "is encrypted"),
        (rar4(MONTH, flags=8), "in.rar", "solid archive in the older format"),
        (rar5(MONTH, stated_size=3 * 10**9), "in.rar", "unpacks to more than 2000 MB"),
        (rar5({}), "in.rar", "holds no files"),
        (gzip.compress(rar5(MONTH)), "in.gz", "is packed as RAR. Unpack it"),
    ],
    ids=range(11),
)
def test_an_archive_that_cannot_be_read_says_why(tmp_path, content, name, cause):
    records, (problem,) = read(read_judgments, tmp_path, content, name)
    assert not records and problem.startswith(name) and cause in problem


@needs_libarchive
@pytest.mark.parametrize("pack", [rar4, rar5])
def test_a_rar_that_is_cut_off_keeps_its_whole_files_and_says_so(tmp_path, pack):
    whole = pack(MONTH)
    ends = [whole.index(content) + len(content) for content in MONTH.values()]
    for length in (8, 20, *(end + step for end in ends for step in (-1, 0, 5))):
        records, (problem,) = read(read_judgments, tmp_path, whole[:length], "in")
        assert len(records) == sum(end <= length for end in ends) and "cut off" in problem


@needs_libarchive
@pytest.mark.parametrize("pack", [rar4, rar5, lambda files: seven_zip(files, "copy")])
def test_a_changed_byte_is_never_imported(tmp_path, pack):
    packed = pack(MONTH).replace('"地方2"'.encode(), '"地方3"'.encode())
    records, (problem,) = read(read_judgments, tmp_path, packed, "in")
    assert places(records) == list(MONTH)[:2]
    assert problem.startswith(f"in/{list(MONTH)[2]}: ") and "the rest was not read" in problem


@needs_libarchive
@every_packer
def test_any_damage_gives_the_right_text_or_a_message(tmp_path, pack):
    whole, chance = pack(MONTH), random.Random(0)
    for _ in range(60):
        at = chance.randrange(len(whole))
        damaged = whole[:at] + chance.randbytes(1) + whole[at + chance.choice([0, 1, 1, 9]) :]
        records, problems = read(read_judgments, tmp_path, damaged, "in")
        assert all(one.text == JUDGMENT for one in records)
        assert problems or len(records) == len(MONTH)


@needs_libarchive
def test_limits_stop_a_bomb_before_any_row_and_let_a_large_month_in(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_EXPANDED_BYTES", 2_000)
    assert len(read(read_judgments, tmp_path, seven_zip(MONTH))[0]) == len(MONTH)
    bomb = seven_zip(MONTH | {f".{at}": bytes(1_900) for at in range(30)})
    records, (problem,) = read(read_judgments, tmp_path, bomb)
    assert not records and "unpacks to more than" in problem
    monkeypatch.setattr(limits, "MAX_PACKED_FILES", 3)
    records, (problem,) = read(read_judgments, tmp_path, rar5(MONTH))
    assert not records and "more than 3 files" in problem


def test_without_libarchive_the_message_says_to_unpack(tmp_path, monkeypatch):
    asking = "import annotate.formats.libarchive_files as files; print(files.has_libarchive())"
    absent = os.environ | {"LIBARCHIVE": str(tmp_path / "absent")}
    assert subprocess.check_output([sys.executable, "-c", asking], env=absent).strip() == b"False"
    monkeypatch.setattr(libarchive_files, "has_libarchive", lambda: False)
    records, (problem,) = read(read_judgments, tmp_path, rar5(MONTH), "in.rar")
    assert not records and problem.startswith("in.rar is a RAR archive. Unpack it")
