"""Spreads a stream of work over processes, in order and in bounded memory."""

import gc
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import contextmanager
from itertools import islice
from typing import TypeVar

Work = TypeVar("Work")
Result = TypeVar("Result")

# A little work is done sooner than processes start.
_DONE_HERE = 3
# Windows cannot wait for more.
_MOST_WORKERS = 61


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def without_cycle_collection() -> Iterator[None]:
    """For a batch that makes many small objects and no cycles, which the collector would rescan."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def in_parallel(
    perform: Callable[[Work], Result], work: Iterable[Work], workers: int
) -> Iterator[Result]:
    """Unlike `Executor.map`, this reads no further ahead than the workers need."""
    work = iter(work)
    yield from map(perform, islice(work, _DONE_HERE) if workers > 1 else work)
    waiting: deque[Future[Result]] = deque()
    workers = min(workers, _MOST_WORKERS)
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _follow_parent)
    try:
        for one in work:
            waiting.append(pool.submit(perform, one))
            if len(waiting) > 3 * workers:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def _follow_parent() -> None:
    """The parent answers Ctrl-C, and a worker does not outlive it even if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def leave() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=leave, daemon=True).start()
