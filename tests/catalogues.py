"""Brings the catalogues up to date with the source, and compiles them. Needs GNU gettext."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[1]
LOCALES = "zh_Hant", "ja"
DOMAINS = {"django": ("annotate", "models_app", "riyu", "templates"), "djangojs": ("static",)}


def refresh(work: Path) -> None:
    """In a copy of the source, so that nothing else in the checkout is searched for messages."""
    unwanted = shutil.ignore_patterns("__pycache__", "starters")
    for name in ("locale", *DOMAINS["django"], *DOMAINS["djangojs"]):
        shutil.copytree(ROOT / name, work / name, ignore=unwanted)
    command = [sys.executable, "-m", "django", "makemessages", "-v0"]
    for domain in DOMAINS:
        options = ["--no-location", "--no-obsolete", "--no-wrap", "--domain", domain]
        locales = [f"--locale={locale}" for locale in LOCALES]
        subprocess.run([*command, *options, *locales], cwd=work, check=True, env=_bare())
    for catalogue in work.glob("locale/*/*/*.po"):
        lines = catalogue.read_text(encoding="utf-8").splitlines(keepends=True)
        undated = (line for line in lines if not line.startswith('"POT-Creation-Date'))
        catalogue.write_text("".join(undated), encoding="utf-8")
        subprocess.run(
            ["msgfmt", "--check-format", "-o", catalogue.with_suffix(".mo"), catalogue], check=True
        )


def _bare() -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        refresh(Path(folder))
        shutil.copytree(Path(folder) / "locale", ROOT / "locale", dirs_exist_ok=True)
