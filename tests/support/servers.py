"""Real servers on loopback, each with folders of its own, for the drills and the tests."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, Self
from uuid import uuid4

PATIENCE_SECONDS = 120
# What a developer's own settings must not bring into a scratch installation.
OWN_SETTINGS = ("DATABASE_URL", "REDIS_URL", "RIYU_STORAGE", "RIYU_HTTPS_ORIGINS", "RIYU_HOME")


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_until(done: Callable[[], Any], seconds: float = PATIENCE_SECONDS) -> Any:
    deadline = time.monotonic() + seconds
    while not (result := done()):
        if time.monotonic() > deadline:
            raise TimeoutError(done)
        time.sleep(0.05)
    return result


def listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def program(name: str) -> str | None:
    """Debian keeps PostgreSQL's off the path."""
    folders = [os.environ["PATH"], *map(str, sorted(Path("/usr/lib/postgresql").glob("*/bin")))]
    return shutil.which(name, path=os.pathsep.join(folders))


class Process:
    """One that can be killed and started again. With a port, starting waits until it listens."""

    def __init__(self, command: list[Any], port: int | None = None, **options: Any) -> None:
        self.command, self.port, self.options = list(map(str, command)), port, options

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *_: object) -> None:
        self.stop()

    def start(self) -> Self:
        options = {"stdout": subprocess.DEVNULL, "start_new_session": True} | self.options
        self.child = subprocess.Popen(self.command, **options)
        if port := self.port:
            wait_until(lambda: listens(port) or self.child.poll() is not None)
            assert self.child.poll() is None, f"{self.command} ended"
        return self

    def kill(self) -> None:
        """With its children, and with no warning."""
        os.killpg(self.child.pid, signal.SIGKILL)
        self.child.wait()

    def stop(self, how: int = signal.SIGTERM) -> int:
        self.child.send_signal(how)
        self.child.communicate(timeout=PATIENCE_SECONDS)
        return self.child.returncode


class Redis(Process):
    """It keeps nothing on disk, so killing it loses every message."""

    def __init__(self) -> None:
        port = free_port()
        self.url = f"redis://127.0.0.1:{port}/0"
        super().__init__(
            ["redis-server", "--bind", "127.0.0.1", "--port", port, "--save", ""], port
        )


class Postgres(Process):
    def __init__(self, *, durable: bool = True) -> None:
        self.folder, port = tempfile.mkdtemp(prefix="riyu-postgres-"), free_port()
        # It refuses to run as root.
        as_user: dict[str, Any] = {"user": "postgres"} if os.geteuid() == 0 else {}
        if as_user:
            shutil.chown(self.folder, "postgres")
        make = [program("initdb"), "--no-sync", "-U", "riyu", "-A", "trust", "-E", "UTF8", "."]
        subprocess.run(make, cwd=self.folder, check=True, capture_output=True, **as_user)
        settings = ["-h", "127.0.0.1", "-p", port, "-k", "", *(() if durable else ("-F",))]
        command = [program("postgres"), "-D", ".", *settings]
        super().__init__(command, port, cwd=self.folder, stderr=subprocess.DEVNULL, **as_user)

    def start(self) -> Self:
        super().start()
        ready = [program("pg_isready"), "-q", "-h", "127.0.0.1", "-p", str(self.port)]
        wait_until(lambda: subprocess.run(ready).returncode == 0)
        return self

    def __exit__(self, *_: object) -> None:
        self.stop(signal.SIGINT)
        shutil.rmtree(self.folder)

    def new_database(self) -> str:
        """Its URL."""
        name, place = f"riyu_{uuid4().hex}", ["-h", "127.0.0.1", "-p", str(self.port), "-U", "riyu"]
        subprocess.run([program("createdb"), *place, name], check=True)
        return f"postgres://riyu@127.0.0.1:{self.port}/{name}"


class Machine:
    """A RIYU_HOME, and the variables that its commands run with."""

    def __init__(self, home: Path, **variables: object) -> None:
        self.home = home
        self.variables = {name: str(value) for name, value in variables.items()}
        self.variables["RIYU_HOME"] = str(home)

    @property
    def environment(self) -> dict[str, str]:
        return {k: v for k, v in os.environ.items() if k not in OWN_SETTINGS} | self.variables

    def run(self, *arguments: object, **options: Any) -> subprocess.CompletedProcess[str]:
        command = [sys.executable, "-m", "riyu", *map(str, arguments)]
        return subprocess.run(
            command, env=self.environment, capture_output=True, encoding="utf-8", **options
        )

    def server(self, *arguments: str, **options: Any) -> Process:
        port = free_port()
        command = [sys.executable, "-m", "riyu", "serve", "--port", port, *arguments]
        return Process(command, port, env=self.environment, **options)

    def worker(self, *arguments: str) -> Process:
        return Process([sys.executable, "-m", "riyu", "worker", *arguments], env=self.environment)

    def become(self) -> None:
        """Makes this process one of the machine's, with a migrated database."""
        import django

        environment = self.environment
        os.environ.clear()
        os.environ |= environment | {"DJANGO_SETTINGS_MODULE": "riyu.settings"}
        self.home.mkdir(parents=True, exist_ok=True)
        django.setup()
        from annotate.upkeep.upgrade import upgrade

        upgrade()
