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
        # Linking a whole file into place lets a server and a worker start at the same moment.
        with tempfile.NamedTemporaryFile("w", dir=HOME) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(48))
            draft.flush()
            path.hardlink_to(draft.name)
    return path.read_text().strip()
