"""How neural code copes when a device's memory runs out."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

import torch

from models_app.problems import Problem, gettext_noop

Item = TypeVar("Item")
Result = TypeVar("Result")
Module = TypeVar("Module", bound=torch.nn.Module)

# MPS, the CPU's allocator, cuBLAS and cuDNN raise a plain RuntimeError.
_PHRASES = (
    "out of memory",
    "can't allocate memory",
    "not enough memory",
    "_STATUS_ALLOC_FAILED",
    # cuDNN 9's name for it
    "_ALLOCATION_FAILED",
)


def is_out_of_memory(error: BaseException) -> bool:
    if isinstance(error, torch.OutOfMemoryError | MemoryError):
        return True
    return isinstance(error, RuntimeError) and any(phrase in str(error) for phrase in _PHRASES)


@contextmanager
def explain_lack_of_memory() -> Iterator[None]:
    """Around work that cannot be made any smaller."""
    try:
        yield
    except (RuntimeError, MemoryError) as error:
        if not is_out_of_memory(error):
            raise
        raise Problem(
            gettext_noop(
                "Memory ran out even with one item at a time. Choose a smaller recipe, "
                "or another device with RIYU_DEVICE."
            )
        ) from error


def move_to_device(module: Module, device: torch.device) -> Module:
    with explain_lack_of_memory():
        return module.to(device)


def run_in_halves(
    work: Callable[[Sequence[Item]], Result], batch: Sequence[Item]
) -> Iterator[Result]:
    """The result of `work` on the batch, or, if memory runs out, on its halves in order.

    `work` may be cut off anywhere and run again, so it must change nothing.
    """
    with explain_lack_of_memory():
        try:
            results = [work(batch)]
        except (RuntimeError, MemoryError) as error:
            if len(batch) < 2 or not is_out_of_memory(error):
                raise
            results = []
    if results:
        yield results.pop()
        return
    # Outside the handler, whose traceback would keep the failed batch's tensors alive.
    torch.cuda.empty_cache()
    yield from run_in_halves(work, batch[: len(batch) // 2])
    yield from run_in_halves(work, batch[len(batch) // 2 :])
