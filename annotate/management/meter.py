"""Progress on standard error: one line that is redrawn on a terminal, a line at a time in a log."""

import time
from collections.abc import Callable

from django.core.management.base import OutputWrapper

from models_app.progress import Progress

TERMINAL_SECONDS = 0.5
LOG_SECONDS = 10.0


class Meter:
    def __init__(
        self, stream: OutputWrapper, quiet: bool, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.stream, self.quiet, self.clock = stream, quiet, clock
        self.terminal = stream.isatty()
        self.showing = ""

    def step(self, title: str) -> Progress:
        started = shown = self.clock()
        interval = TERMINAL_SECONDS if self.terminal else LOG_SECONDS

        def progress(share_done: float) -> None:
            nonlocal shown
            now = self.clock()
            if now - shown >= interval and 0 < share_done < 1:
                shown = now
                left = (now - started) * (1 - share_done) / share_done
                self._show(f"{title}: {share_done:.0%}, about {left:,.0f} s left")

        return progress

    def say(self, line: str) -> None:
        self.clear()
        self._write(line + "\n")

    def clear(self) -> None:
        if self.showing:
            self._write("\r" + " " * len(self.showing) + "\r")
            self.showing = ""

    def _show(self, line: str) -> None:
        self.clear()
        self.showing = line if self.terminal else ""
        self._write(line if self.terminal else line + "\n")

    def _write(self, text: str) -> None:
        if not self.quiet:
            # Django would paint it red, as an error.
            self.stream.write(text, style_func=str, ending="")
            self.stream.flush()
