"""A worker's priority and its tie to the server, which Windows keeps in its own ways."""

import ctypes
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable

NICENESS = 10
# Windows sends SIGBREAK for Ctrl-Break.
STOP_SIGNALS = [one for one in signal.Signals if one.name in ("SIGINT", "SIGTERM", "SIGBREAK")]


def lower_priority(process: int) -> None:
    """People's pages come first where the web server shares the cores."""
    if sys.platform == "win32":
        # `start_worker` lowers a child as it starts it.
        if process == os.getpid():
            this_process = ctypes.c_void_p(-1)
            lower = subprocess.BELOW_NORMAL_PRIORITY_CLASS
            ctypes.windll.kernel32.SetPriorityClass(this_process, lower)
    elif hasattr(os, "setpriority"):
        os.setpriority(os.PRIO_PROCESS, process, max(os.getpriority(os.PRIO_PROCESS, 0), NICENESS))


def start_worker(command: list[str]) -> subprocess.Popen[bytes]:
    """Closing its `stdin` asks it to stop, and so does this process's end, however that comes.

    Windows has no signal that asks, and does not tell a process that its parent has gone.
    """
    flags = getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0)
    child = subprocess.Popen(command, stdin=subprocess.PIPE, creationflags=flags)
    lower_priority(child.pid)
    return child


def when_input_closes(stop: Callable[[], None]) -> None:
    # On Windows, loading a library can wait for a read of standard input to end. So the pipe is
    # read under another number.
    pipe = os.dup(sys.stdin.fileno())
    with open(os.devnull, "rb") as nothing:  # noqa: PTH123
        os.dup2(nothing.fileno(), sys.stdin.fileno())

    def wait() -> None:
        while os.read(pipe, 1024):
            pass
        stop()

    threading.Thread(target=wait, daemon=True).start()
