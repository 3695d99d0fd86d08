"""Keeps a child process alive, so that a worker killed for memory does not end all jobs."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from models_app.jobs.processes import start_worker

LOOK_EVERY_SECONDS = 2.0

logger = logging.getLogger(__name__)


@contextmanager
def kept_running(command: list[str], interval: float = LOOK_EVERY_SECONDS) -> Iterator[None]:
    stopping = threading.Event()

    def supervise() -> None:
        child = start_worker(command)
        while not stopping.wait(interval):
            if (status := child.poll()) is not None:
                logger.warning("The worker ended with status %d. Starting another.", status)
                child.communicate()
                child = start_worker(command)
        # This closes its input, and waits for its end.
        child.communicate()

    supervisor = threading.Thread(target=supervise)
    supervisor.start()
    try:
        yield
    finally:
        stopping.set()
        supervisor.join()
