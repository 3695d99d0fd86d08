"""The checks that need no settings and no database."""

import os
import platform
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import asdict
from importlib.metadata import version
from pathlib import Path

from models_app.disk import LEAST_FREE_BYTES
from models_app.encoders import encoders_named, is_at_hand
from models_app.openmp import import_lightgbm
from riyu.doctor.findings import Finding, fault, has, lacks
from riyu.home import HOME

# A pretrained encoder and a few versions made with it.
AMPLE_BYTES = 2_000_000_000
_LIBARCHIVE_HINTS = {
    "darwin": "Run `brew install libarchive`, and set LIBARCHIVE to the library's path.",
    "win32": "Set LIBARCHIVE to the path of its DLL.",
}


def check_versions() -> Iterator[Finding]:
    system = platform.platform(terse=True)
    yield has(f"{version('riyu')}, with Python {platform.python_version()} on {system}")


def check_home() -> Iterator[Finding]:
    yield folder_finding(HOME)


def folder_finding(folder: Path) -> Finding:
    nearest = _nearest_existing(folder)
    if not nearest.is_dir():
        return fault(f"{nearest} is not a folder.")
    if not os.access(nearest, os.R_OK | os.W_OK | os.X_OK):
        return fault(f"This user cannot write to {nearest}.")
    return has(str(folder) if nearest == folder else f"{folder}, which `riyu serve` will create")


def check_free_disk() -> Iterator[Finding]:
    folders = [HOME, Path(tempfile.gettempdir())]
    if (storage := os.environ.get("RIYU_STORAGE")) and not storage.startswith("s3://"):
        folders.insert(1, Path(storage).expanduser().absolute())
    first_on_each_disk: dict[int, Path] = {}
    for folder in map(_nearest_existing, folders):
        first_on_each_disk.setdefault(folder.stat().st_dev, folder)
    for folder in first_on_each_disk.values():
        free = shutil.disk_usage(folder).free
        if free < LEAST_FREE_BYTES:
            yield fault(f"The disk of {folder} is full.")
        elif free < AMPLE_BYTES:
            yield lacks(f"Only {free / 10**6:,.0f} MB at {folder}")
        else:
            yield has(f"{free / 10**9:,.0f} GB at {folder}")


def check_device() -> Iterator[Finding]:
    """Asked of another process, which a broken driver may take down."""
    asked = [sys.executable, "-X", "utf8", "-m", "models_app.neural.devices"]
    done = subprocess.run(asked, capture_output=True, encoding="utf-8", errors="replace")
    said = done.stdout.strip() or done.stderr.strip().rpartition("\n")[2]
    if done.returncode:
        yield fault(said or f"torch ended with status {done.returncode}.")
    else:
        yield has(f"{said}, with torch {version('torch')}")


def check_lightgbm() -> Iterator[Finding]:
    yield has(import_lightgbm().__version__)


def check_encoders() -> Iterator[Finding]:
    from models_app.causal.recipes import RECIPES as CAUSAL_RECIPES
    from models_app.gist.recipes import RECIPES as GIST_RECIPES

    users: dict[str, list[str]] = {}
    for kind, recipes in (("gist", GIST_RECIPES), ("causal", CAUSAL_RECIPES)):
        for recipe in recipes.values():
            if getattr(recipe, "offered", True):
                for name in encoders_named(asdict(recipe)):
                    users.setdefault(name, []).append(f"{kind} {recipe.name}")
    for name, used_by in users.items():
        if is_at_hand(name):
            yield has(name)
        else:
            yield lacks(f"{name}, which is downloaded to train {', '.join(used_by)}")


def check_libarchive() -> Iterator[Finding]:
    from annotate.formats.libarchive_files import has_libarchive

    if has_libarchive():
        yield has("RAR and 7z files can be read")
    else:
        hint = _LIBARCHIVE_HINTS.get(sys.platform, "Install the package libarchive13.")
        yield lacks(f"RAR and 7z files must be unpacked first. {hint}")


def _nearest_existing(folder: Path) -> Path:
    # Unlike `Path.exists`, this does not raise inside a folder that the user may not enter.
    return next((one for one in (folder, *folder.parents) if os.access(one, os.F_OK)), folder)
