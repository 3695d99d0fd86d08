"""Vectors on disk, by model and text. SQLite lets several processes share them."""

import hashlib
import os
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path

from models_app.problems import Problem, gettext_noop

_PATIENCE_SECONDS = 120
_TABLE = "CREATE TABLE IF NOT EXISTS entries (key BLOB PRIMARY KEY, value BLOB)"


def cache_folder() -> Path:
    home = Path(os.environ.get("RIYU_HOME") or "~/.riyu")
    return Path(os.environ.get("RIYU_CACHE") or home / "cache").expanduser()


class Cache:
    """What one model made of each text. The texts themselves are kept only as digests."""

    def __init__(self, purpose: str, model: str) -> None:
        self.path = cache_folder() / f"{purpose}-{_digest(model).hex()[:16]}.sqlite3"

    def get(self, texts: Iterable[str]) -> dict[str, bytes]:
        query = "SELECT value FROM entries WHERE key = ?"
        with self._open() as database:
            rows = ((text, database.execute(query, (_digest(text),)).fetchone()) for text in texts)
            return {text: row[0] for text, row in rows if row}

    def put(self, values: Mapping[str, bytes]) -> None:
        rows = [(_digest(text), value) for text, value in values.items()]
        with self._open() as database, database:
            database.executemany("INSERT OR IGNORE INTO entries VALUES (?, ?)", rows)

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self.path, timeout=_PATIENCE_SECONDS)) as database:
                database.execute(_TABLE)
                yield database
        except (OSError, sqlite3.Error) as error:
            raise Problem(
                gettext_noop(
                    "The cache %(file)s cannot be used: %(cause)s. Delete it, or set RIYU_CACHE "
                    "to a folder that can be written to."
                ),
                file=str(self.path),
                cause=str(error),
            ) from error


def key_of(text: str) -> str:
    """What `forget` takes in place of the text, which its caller must not keep."""
    return _digest(text).hex()


def forget(keys: Iterable[str] | None) -> None:
    """Deletes what any model made of these texts; with None, of every text."""
    rows = [(bytes.fromhex(key),) for key in keys or ()]
    for path in cache_folder().glob("*-*.sqlite3"):
        with closing(sqlite3.connect(path, timeout=_PATIENCE_SECONDS)) as database, database:
            database.execute("PRAGMA secure_delete=ON")
            database.execute(_TABLE)
            # Word vectors are learnt from many texts at once, and name their words.
            if keys is None or path.name.startswith("embeddings-"):
                database.execute("DELETE FROM entries")
            database.executemany("DELETE FROM entries WHERE key = ?", rows)


def _digest(text: str) -> bytes:
    return hashlib.sha256(text.encode("utf-8", "surrogatepass")).digest()[:16]
