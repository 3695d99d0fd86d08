"""The `riyu` command, which `manage.py` also runs."""

import os
import sys

from django.core.management import execute_from_command_line

from riyu import home

# These work on files alone and leave nothing behind.
HOMELESS_COMMANDS = ("gist_", "causal_", "agreement", "help", "-")


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "riyu.settings"
    if len(sys.argv) > 1 and not sys.argv[1].startswith(HOMELESS_COMMANDS):
        try:
            home.create()
        except OSError as error:
            sys.exit(f"Cannot use {home.HOME} as RIYU_HOME: {error.strerror}.")
    execute_from_command_line()
