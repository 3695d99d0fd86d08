"""What the commands that work on files share: their streams, messages and exit status."""

import errno
import io
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, TypeVar

from django.core.management import BaseCommand, CommandParser

from annotate.formats.exports.flat import json_line
from annotate.formats.rows import Columns
from annotate.management.meter import Meter
from annotate.management.options import add_columns
from models_app.problems import Notice, Problem, gettext_noop
from models_app.progress import Progress, part, silent

Record = TypeVar("Record")
Reader = Callable[[Path, str, Progress, Columns], Iterable[Record | Problem]]

# What a shell reports for a program ended by Ctrl-C, and by a closed pipe.
INTERRUPTED, PIPE_CLOSED = 130, 141


class FileCommand(BaseCommand):
    """Subclasses write `run`. A Problem that it raises ends it; one passed to `report` does not."""

    requires_system_checks = []
    suppressed_base_arguments = {
        *("--version", "--settings", "--pythonpath", "--traceback"),
        *("--no-color", "--force-color"),
    }

    def create_parser(self, *names: Any, **options: Any) -> CommandParser:
        parser = super().create_parser(*names, **options)
        add_columns(parser)
        return parser

    def run(self, **options: Any) -> None:
        raise NotImplementedError

    def handle(self, *args: Any, **options: Any) -> None:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
        self.problems, self.columns = 0, options.get("columns") or {}
        self.meter = Meter(self.stderr, quiet=options["verbosity"] == 0)
        try:
            self._run_and_flush(options)
        except KeyboardInterrupt:
            self.meter.clear()
            sys.exit(INTERRUPTED)
        except OSError as error:
            if _is_closed_pipe(error):
                _drop_unwritten_output()
                sys.exit(PIPE_CLOSED)
            self.report(_system_problem(error))
            _drop_unwritten_output()
        if self.problems:
            sys.exit(1)

    def _run_and_flush(self, options: dict[str, Any]) -> None:
        try:
            self.run(**options)
        except Problem as problem:
            self.report(problem)
        self.meter.clear()
        self.stdout.flush()

    def read(
        self, reader: Reader[Record], names: Sequence[str], progress: Progress = silent
    ) -> Iterator[Record]:
        """The good records of all the files. The bad ones are reported on the way."""
        for index, name in enumerate(names):
            share = part(progress, index / len(names), (index + 1) / len(names))
            for outcome in reader(Path(name), name, share, self.columns):
                if isinstance(outcome, Problem):
                    self.report(outcome)
                else:
                    yield outcome

    def report(self, problem: Problem) -> None:
        self.problems += not isinstance(problem, Notice)
        self.meter.clear()
        self.stderr.write(str(problem))

    def emit(self, **fields: object) -> None:
        if self.meter.showing is not None and self.stdout.isatty():
            self.meter.clear()
        self.stdout.write(json_line(fields))


def _is_closed_pipe(error: OSError) -> bool:
    as_on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return as_on_windows or isinstance(error, BrokenPipeError)


def _system_problem(error: OSError) -> Problem:
    if error.filename:
        return Problem(
            gettext_noop("%(file)s cannot be used: %(cause)s."),
            file=str(error.filename),
            cause=str(error.strerror),
        )
    return Problem(
        gettext_noop("Reading or writing failed: %(cause)s."), cause=str(error.strerror or error)
    )


def _drop_unwritten_output() -> None:
    """Otherwise Python tries to write it again on the way out, and complains."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
