"""A command that works on the installation, and explains its failures without a traceback."""

from typing import Any

from django.core.exceptions import ImproperlyConfigured
from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError

from models_app.problems import Problem


class SiteCommand(BaseCommand):
    # They take a second, and would create the secret key in a home that must be empty.
    requires_system_checks = []

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            return super().execute(*args, **options)
        except (Problem, OSError, ImproperlyConfigured) as error:
            raise CommandError(error) from error
        except DatabaseError as error:
            raise CommandError(f"The database cannot be used. {error}") from error
