from typing import Any

from django.core.management import CommandError, CommandParser

from annotate.actions.people.issue_links import issue_password_link
from annotate.management.site_command import SiteCommand
from annotate.models import User


class Command(SiteCommand):
    help = "Print the path of a one-time link that sets a new password."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username")

    def handle(self, *args: Any, username: str, **options: Any) -> None:
        user = User.objects.filter(username=username).first()
        if not user:
            raise CommandError(f"Nobody has the username {username}.")
        if not user.is_active:
            raise CommandError(f"{username} is a stand-in, and nobody can sign in to it.")
        self.stdout.write(issue_password_link(None, user))
