"""With this folder on PYTHONPATH, Python on Linux refuses what Python on Windows would.

It knows only of the files that its own process has open. Each refusal, and each text file that
Riyu opens in the default encoding, is also noted in the file that LIKE_WINDOWS_LOG names.
"""

import builtins
import errno
import fcntl
import io
import os
import select
import signal
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
OWN_CODE = tuple(f"{ROOT / name}/" for name in ("riyu", "annotate", "models_app"))
real_open, real_fsync, real_temporary = io.open, os.fsync, tempfile.NamedTemporaryFile
deleted_on_close = {}


def note(text):
    with real_open(os.environ["LIKE_WINDOWS_LOG"], "a", encoding="utf-8") as log:
        print(text, file=log)


def refuse(what, path):
    note(f"{what} {path}")
    raise PermissionError(errno.EACCES, what, str(path))


def asked_by_riyu(frame):
    while "pathlib" in frame.f_code.co_filename:
        frame = frame.f_back
    return frame.f_code.co_filename.startswith(OWN_CODE)


def is_in_use(path):
    """Open or mapped into memory; for a folder, any file in it."""
    with real_open("/proc/self/maps", encoding="utf-8") as maps:
        held = [line.rstrip("\n").split(maxsplit=5)[-1] for line in maps]
    for descriptor in Path("/proc/self/fd").iterdir():
        with suppress(OSError):
            held.append(str(descriptor.readlink()))
    return any(name == path or name.startswith(f"{path}/") for name in held)


def resolved(path, folder):
    return os.path.realpath(Path(f"/proc/self/fd/{folder}" if folder >= 0 else ".", path))


def audit(event, arguments):
    if event == "open" and isinstance(arguments[0], str | Path):
        path = str(arguments[0])
        if path in deleted_on_close and not deleted_on_close[path].closed:
            refuse("Reopening the temporary file", path)
        if asked_by_riyu(sys._getframe(1)) and Path(path).is_dir():
            raise PermissionError(errno.EACCES, "Opening a folder", path)
    elif event == "os.remove" and is_in_use(path := resolved(*arguments)):
        refuse("Deleting the open file", path)
    elif event == "os.rename":
        for path in map(resolved, arguments[:2], arguments[2:]):
            if is_in_use(path):
                refuse("Moving or replacing the open file", path)


def fsync(descriptor):
    if fcntl.fcntl(descriptor, fcntl.F_GETFL) & os.O_ACCMODE == os.O_RDONLY:
        refuse("Flushing the read-only file", descriptor)
    real_fsync(descriptor)


def named_temporary_file(*arguments, **options):
    file = real_temporary(*arguments, **options)
    if options.get("delete", True) and options.get("delete_on_close", True):
        deleted_on_close[file.name] = file.file
    return file


def checked_open(file, mode="r", buffering=-1, encoding=None, *arguments, **options):
    if "b" not in mode and encoding in (None, "locale") and asked_by_riyu(sys._getframe(1)):
        note(f"No encoding for {file}")
    return real_open(file, mode, buffering, encoding, *arguments, **options)


for name in ("fork", "getpriority", "getuid", "killpg", "nice", "sched_getaffinity", "setpriority"):
    delattr(os, name)
for name in ("SIGALRM", "SIGHUP", "SIGKILL", "SIGUSR1"):
    delattr(signal, name)
del select.poll
sys.modules.update(fcntl=None, grp=None, pwd=None, resource=None)
os.fsync, tempfile.NamedTemporaryFile = fsync, named_temporary_file
io.open = builtins.open = checked_open
sys.addaudithook(audit)
