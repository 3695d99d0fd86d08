"""Input past a limit is refused by a process that has little memory and time."""

import gzip
import resource
import struct
import subprocess
import sys
import zipfile

import pytest

from tests.support.servers import Machine

UNPACK = """
import sys
from pathlib import Path
from models_app.bundles import unpack
from models_app.problems import Problem
try:
    unpack(Path(sys.argv[1]), "upload", Path(sys.argv[2]))
except Problem as problem:
    sys.exit(str(problem))
"""


def capped(megabytes):
    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (megabytes * 10**6,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (60, 60))

    return cap


def bomb(path, claimed):
    """200 MB of zeros, which claim another size."""
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("weights.safetensors", bytes(200 * 10**6))
        archive.infolist()[0].file_size = claimed


def crowd(path):
    """A listing of 300 MB, which the disk need not hold."""
    with path.open("wb") as file:
        file.seek(size := 300 * 10**6)
        file.write(struct.pack("<4s4H2LH", b"PK\5\6", 0, 0, 1, 1, size, 0, 0))


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: bomb(path, 10**12), "too large"),
        (lambda path: bomb(path, 100), "is damaged"),
        (crowd, "too many files"),
    ],
    ids=["vast", "lying", "crowded"],
)
@pytest.mark.slow
def test_archives(tmp_path, make, cause):
    make(path := tmp_path / "bad.zip")
    command = [sys.executable, "-c", UNPACK, path, tmp_path / "out"]
    done = subprocess.run(command, capture_output=True, text=True, preexec_fn=capped(150))
    assert cause in done.stderr and "Traceback" not in done.stderr
    done = Machine(tmp_path / "home").run("restore", path, preexec_fn=capped(150))
    assert done.stderr.startswith("CommandError") and not any((tmp_path / "home").iterdir())


@pytest.mark.parametrize("start", [b'{"text": "', b"["], ids=["endless", "nested"])
@pytest.mark.slow
def test_texts(tmp_path, start):
    # Members of a gzip file follow one another, so this unpacks to 3 GB.
    filler = gzip.compress(start[-1:].replace(b'"', b"a") * 10**7)
    (path := tmp_path / "bad.jsonl.gz").write_bytes(gzip.compress(start) + filler * 300)
    done = Machine(tmp_path).run("causal_mine", path, "--workers", 1, preexec_fn=capped(1000))
    assert done.returncode == 1 and path.name in done.stderr and "Traceback" not in done.stderr
