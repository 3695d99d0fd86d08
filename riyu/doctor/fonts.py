"""Whether a browser on this machine can show the texts. The server itself draws with no font."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from riyu.doctor.findings import Finding, has, lacks


class Script(NamedTuple):
    name: str
    fontconfig_language: str
    # Patterns of the files that each system ships.
    on_windows: tuple[str, ...]
    on_macos: tuple[str, ...]


SCRIPTS = (
    Script("Traditional Chinese", "zh-tw", ("mingliu*", "msjh*"), ("Songti*", "STHeiti*")),
    Script("Japanese", "ja", ("YuGoth*", "meiryo*", "msgothic*"), ("ヒラ*", "Hiragino*")),
)
_HINTS = {
    "win32": "Add the language's supplemental fonts, under Optional features in Settings.",
    "darwin": "Restore the standard fonts in Font Book.",
}


def check_fonts() -> Iterator[Finding]:
    hint = _HINTS.get(sys.platform, "Install the package fonts-noto-cjk, with fontconfig.")
    for script in SCRIPTS:
        if _has_font(script):
            yield has(script.name)
        else:
            yield lacks(f"{script.name}, which only a browser on this machine needs. {hint}")


def _has_font(script: Script) -> bool:
    if sys.platform == "win32":
        return _holds_any(Path(os.environ["WINDIR"], "Fonts"), script.on_windows)
    if sys.platform == "darwin":
        return _holds_any(Path("/System/Library/Fonts"), script.on_macos)
    if not shutil.which("fc-list"):
        return False
    asked = ["fc-list", "--quiet", f":lang={script.fontconfig_language}"]
    return subprocess.run(asked, capture_output=True).returncode == 0


def _holds_any(folder: Path, patterns: tuple[str, ...]) -> bool:
    return any(any(folder.rglob(pattern)) for pattern in patterns)
