"""The `riyu` command, which `manage.py` also runs."""

import os

from django.core.management import execute_from_command_line


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "riyu.settings"
    execute_from_command_line()
