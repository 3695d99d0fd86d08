"""Progress on standard error: one line that is redrawn on a terminal, a line at a time in a log."""

import threading

from django.core.management.base import OutputWrapper
from tqdm import tqdm

from models_app.progress import Progress

TERMINAL_SECONDS = 0.5
LOG_SECONDS = 10.0

# Only this process draws. The default lock is a semaphore, which a killed command can leave behind.
tqdm.set_lock(threading.RLock())


class Meter:
    def __init__(self, stream: OutputWrapper, quiet: bool) -> None:
        self.stream, self.quiet = stream, quiet
        self.terminal = stream.isatty()
        self.showing: tqdm | None = None

    def step(self, title: str) -> Progress:
        interval = TERMINAL_SECONDS if self.terminal else LOG_SECONDS
        bar = tqdm(
            desc=title,
            total=1,
            file=self,
            bar_format="{desc}: {percentage:.0f}%, about {remaining_s:,.0f} s left",
            delay=interval,
            mininterval=interval,
            miniters=0,
            smoothing=0,
            # Steps that overlap take turns on one line.
            position=0,
            leave=False,
            disable=self.quiet,
        )

        def progress(share_done: float) -> None:
            if self.showing is not bar:
                self.clear()
            if 0 < share_done < 1 and bar.update(share_done - bar.n) and self.terminal:
                self.showing = bar

        return progress

    def say(self, line: str) -> None:
        self.clear()
        if not self.quiet:
            self._print(line + "\n")

    def clear(self) -> None:
        if self.showing is not None:
            self.showing.clear()
            self.showing = None

    def write(self, drawn: str) -> None:
        """Takes what tqdm draws. A log gets whole lines, and none of the wiping between them."""
        if self.terminal:
            self._print(drawn)
        elif drawn.strip():
            self._print(drawn.strip() + "\n")

    def _print(self, text: str) -> None:
        # Django would paint it red, as an error.
        self.stream.write(text, style_func=str, ending="")
        self.stream.flush()
