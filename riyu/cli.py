"""The `riyu` command, which `manage.py` also runs."""

import glob
import io
import os
import sys

import django
from django.core.management import execute_from_command_line

from riyu import home

# These work on files alone and leave nothing behind.
HOMELESS_COMMANDS = ("gist_", "causal_", "agreement", "help", "-")


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "riyu.settings"
    # On Windows a pipe or a log would get the local code page, which lacks many characters.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    command = sys.argv[1] if len(sys.argv) > 1 else "help"
    if command == "doctor":
        _diagnose_broken_settings()
    elif not command.startswith(HOMELESS_COMMANDS):
        try:
            home.create()
        except OSError as error:
            sys.exit(f"Cannot use {home.HOME} as RIYU_HOME: {error.strerror}.")
    elif sys.platform == "win32":
        sys.argv[2:] = [name for argument in sys.argv[2:] for name in expand_wildcards(argument)]
    execute_from_command_line()


def expand_wildcards(argument: str) -> list[str]:
    """Windows leaves that to each program. No name there holds * or ?, but many hold brackets."""
    return sorted(glob.glob(argument.replace("[", "[[]"))) or [argument]  # noqa: PTH207


def _diagnose_broken_settings() -> None:
    """Django would end in a traceback before it reached the command."""
    try:
        django.setup()
    except Exception as error:
        from riyu.doctor.report import print_report

        sys.exit(print_report(sys.stdout, settings_error=error))
