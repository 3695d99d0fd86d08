import os
import signal
import sys
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.core.wsgi import get_wsgi_application
from waitress import create_server

from annotate.actions.invite import invite_first_admin
from annotate.formats.limits import MAX_FILE_BYTES
from riyu.supervision import kept_running

FORM_OVERHEAD_BYTES = 8 * 1024 * 1024


class Command(BaseCommand):
    help = "Migrate, then run the web server and a worker."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        call_command("migrate", verbosity=0)
        try:
            server = create_server(
                get_wsgi_application(),
                host=host,
                port=port,
                threads=8,
                max_request_body_size=MAX_FILE_BYTES + FORM_OVERHEAD_BYTES,
            )
        except (OSError, ValueError) as error:
            raise CommandError(f"Cannot listen on {host}:{port}: {error}") from error

        self.announce(host, getattr(server, "effective_port", port))
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with kept_running([sys.executable, "-m", "riyu", "worker", "--parent", str(os.getpid())]):
            server.run()

    def announce(self, host: str, port: int) -> None:
        name = "localhost" if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
        address = f"http://{name}:{port}"
        self.stdout.write(f"Riyu is at {address}/")
        if link := invite_first_admin():
            self.stdout.write(f"Create the first admin with this one-time link:\n  {address}{link}")
        self.stdout.flush()
