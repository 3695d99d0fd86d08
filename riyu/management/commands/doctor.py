import sys
from typing import Any

from annotate.management.site_command import SiteCommand
from riyu.doctor.report import print_report


class Command(SiteCommand):
    help = "Say what this machine has and lacks. It changes nothing."

    def handle(self, *args: Any, **options: Any) -> None:
        if status := print_report(self.stdout):
            sys.exit(status)
