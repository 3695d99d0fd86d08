import select
import signal
import socket
import sys
from contextlib import ExitStack
from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser
from django.core.wsgi import get_wsgi_application
from django.db import connection
from waitress import create_server

from annotate.actions.people.issue_links import invite_first_admin
from annotate.formats.limits import MAX_FILE_BYTES
from annotate.management.site_command import SiteCommand
from annotate.upkeep.upgrade import upgrade
from models_app.jobs.processes import STOP_SIGNALS
from models_app.models import JobQueue
from riyu.supervision import kept_running

FORM_OVERHEAD_BYTES = 8 * 1024 * 1024
# Without `poll`, as on Windows, one socket more than 512 would end the server.
MOST_CONNECTIONS = 900 if hasattr(select, "poll") else 500


class Command(SiteCommand):
    help = "Migrate, then run the web server and its workers."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument(
            "--queue",
            nargs="*",
            action="extend",
            choices=JobQueue.values,
            help="the queues to work on here; default: all three; with no name, none",
        )

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        if copy := upgrade():
            self.stderr.write(f"Upgraded the database. It was first copied to {copy}.", str)
        try:
            if sys.platform == "win32":
                _require_free(host, port)
            server = create_server(
                get_wsgi_application(),
                host=host,
                port=port,
                threads=8,
                connection_limit=MOST_CONNECTIONS,
                asyncore_use_poll=True,
                max_request_body_size=MAX_FILE_BYTES + FORM_OVERHEAD_BYTES,
                **_proxy(),
            )
        except (OSError, ValueError) as error:
            raise CommandError(f"Cannot listen on {host}:{port}: {error}") from error

        self.announce(host, getattr(server, "effective_port", port))
        connection.close()
        for number in set(STOP_SIGNALS) - {signal.SIGINT}:
            signal.signal(number, signal.default_int_handler)
        queues = set(JobQueue.values if options["queue"] is None else options["queue"])
        worker = [sys.executable, "-m", "riyu", "worker", "--supervised", "--queue"]
        with ExitStack() as workers:
            # Training has a process of its own, so that it can neither slow nor kill the rest.
            for names in filter(None, [queues - {"train"}, queues & {"train"}]):
                workers.enter_context(kept_running([*worker, *sorted(names)]))
            server.run()

    def announce(self, host: str, port: int) -> None:
        name = "localhost" if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
        address = next(iter(settings.CSRF_TRUSTED_ORIGINS), f"http://{name}:{port}")
        self.stdout.write(f"Riyu is at {address}/")
        if link := invite_first_admin():
            self.stdout.write(f"Create the first admin with this one-time link:\n  {address}{link}")
        self.stdout.flush()


def _require_free(host: str, port: int) -> None:
    """Waitress asks to reuse the address, which on Windows lets two servers share a port."""
    places = socket.getaddrinfo(
        None if host == "*" else host, port, type=socket.SOCK_STREAM, flags=socket.AI_PASSIVE
    )
    for family, kind, _, _, address in places:
        with socket.socket(family, kind) as probe:
            probe.bind(address)


def _proxy() -> dict[str, Any]:
    if not settings.TRUSTED_PROXY:
        return {}
    headers = {"x-forwarded-for", "x-forwarded-proto"}
    return {"trusted_proxy": settings.TRUSTED_PROXY, "trusted_proxy_headers": headers}
