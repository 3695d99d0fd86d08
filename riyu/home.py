"""RIYU_HOME, the one folder that holds all state."""

import os
import secrets
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

HOME = Path(os.environ.get("RIYU_HOME") or "~/.riyu").expanduser().resolve()


def create() -> None:
    HOME.mkdir(mode=0o700, parents=True, exist_ok=True)


@cache
def secret_key() -> str:
    path = HOME / "secret_key"
    if not path.exists():
        create()
        # A whole file that replaces none lets a server and a worker start at the same moment.
        # Windows renames that way, and some of its disks have no links.
        put_in_place = os.rename if os.name == "nt" else os.link
        with tempfile.TemporaryDirectory(dir=HOME) as folder, suppress(FileExistsError):
            (draft := Path(folder) / path.name).touch(mode=0o600)
            draft.write_text(secrets.token_urlsafe(48), encoding="utf-8")
            put_in_place(draft, path)
    return path.read_text(encoding="utf-8").strip()
