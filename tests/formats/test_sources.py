import gzip

import pytest

from annotate.formats import limits
from annotate.formats.sources import HEAD_BYTES
from annotate.formats.upload_reader import UploadReader
from tests.formats.samples import STORY, read

READ = UploadReader().read
TEXT = "".join(STORY.split()) * 50
COUNT = HEAD_BYTES // len(TEXT)


def table(shift, encoding):
    """Longer than a head, which `shift` makes end in or between characters."""
    return ("text\n" + "x" * shift + f"{TEXT}\n" * COUNT).encode(encoding)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp932", "euc_jp"])
@pytest.mark.parametrize("shift", [0, 1, 2])
def test_a_long_file_is_decoded_wherever_its_head_ends(tmp_path, encoding, shift):
    records, problems = read(READ, tmp_path, table(shift, encoding), "in.csv")
    assert not problems
    assert [one.text for one in records[1:]] == [TEXT] * (COUNT - 1)


def test_only_what_is_not_utf8_has_to_fit_in_memory(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_NON_UTF8_BYTES", HEAD_BYTES + 100)
    assert len(read(READ, tmp_path, table(0, "utf-8"), "in.csv")[0]) == COUNT
    records, [problem] = read(READ, tmp_path, table(0, "cp932"), "in.csv")
    assert not records
    assert "is not UTF-8, and is larger than" in str(problem)


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_progress_follows_the_rows_of_a_file_that_was_held_whole(tmp_path, pack):
    (path := tmp_path / "in.csv").write_bytes(pack(table(0, "cp932") * 3))
    shares = []
    assert sum(1 for _ in READ(path, "in.csv", shares.append)) == 3 * COUNT
    assert any(0.5 < share < 0.9 for share in shares[1:])
