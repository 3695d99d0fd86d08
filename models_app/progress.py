"""How long work reports on itself. A callback may raise to cancel the work."""

from collections.abc import Callable

Progress = Callable[[float], None]


def silent(share_done: float) -> None:
    """The callback for when nobody is watching."""


def part(progress: Progress, start: float, end: float) -> Progress:
    """Progress for a step that takes the whole from `start` to `end`."""
    return lambda share_done: progress(start + (end - start) * share_done)
