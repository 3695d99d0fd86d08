"""Where neural code runs, in what precision, and how it copes with little memory or a restart."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any, TypeVar
from uuid import uuid4

import numpy as np
import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save_file

from models_app.problems import Problem, gettext_noop

Item = TypeVar("Item")
Result = TypeVar("Result")


def choose_device() -> torch.device:
    """RIYU_DEVICE if it is set; else CUDA, then MPS, then the CPU."""
    name = os.environ.get("RIYU_DEVICE", "").strip().lower()
    present = ["cuda", *(f"cuda:{index}" for index in range(torch.cuda.device_count()))]
    present = present if torch.cuda.is_available() else []
    present += ["mps", "cpu"] if torch.backends.mps.is_available() else ["cpu"]
    if name and name not in present:
        raise Problem(
            gettext_noop("RIYU_DEVICE is %(name)s, but this machine has only: %(names)s."),
            name=name,
            names=", ".join(present),
        )
    return torch.device(name or present[0])


def describe(device: torch.device) -> str:
    if device.type != "cuda":
        return device.type.upper()
    gpu = torch.cuda.get_device_properties(device)
    return f"{gpu.name}, {gpu.total_memory / 2**30:.0f} GiB"


def fast_dtype(device: torch.device) -> torch.dtype:
    """bfloat16 where the hardware has it. Emulated, it is slower than float32."""
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = device.type == "cpu" and torch.cpu._is_avx512_bf16_supported()
    return torch.bfloat16 if native else torch.float32


def autocast(device: torch.device) -> AbstractContextManager[Any]:
    """Mixed precision where it pays. bfloat16 has float32's range, so losses need no scaling."""
    pays = fast_dtype(device) == torch.bfloat16
    return torch.autocast(device.type, dtype=torch.bfloat16, enabled=pays)


def batches_by_length(lengths: Sequence[int], budget: int) -> list[list[int]]:
    """Indices in batches of like length, longest first, each at most `budget` once padded.

    An item longer than the budget makes a batch alone.
    """
    batches: list[list[int]] = []
    for index in sorted(range(len(lengths)), key=lambda index: -lengths[index]):
        if batches and (len(batches[-1]) + 1) * lengths[batches[-1][0]] <= budget:
            batches[-1].append(index)
        else:
            batches.append([index])
    return batches


def shuffled_batches(
    lengths: Sequence[int], size: int, chance: np.random.Generator
) -> list[list[int]]:
    """Of roughly like length, so that little is padding, but different in every epoch."""
    order = np.argsort(lengths * chance.uniform(0.7, 1.4, len(lengths))).tolist()
    return [order[at : at + size] for at in chance.permutation(range(0, len(order), size))]


def is_out_of_memory(error: BaseException) -> bool:
    if isinstance(error, torch.OutOfMemoryError | MemoryError):
        return True
    # MPS and the CPU's allocator raise a plain RuntimeError.
    phrases = ("out of memory", "can't allocate memory", "not enough memory")
    return isinstance(error, RuntimeError) and any(phrase in str(error) for phrase in phrases)


def in_halves(work: Callable[[Sequence[Item]], Result], batch: Sequence[Item]) -> Iterator[Result]:
    """The result of `work` on the batch, or, if memory runs out, on its halves in order."""
    try:
        result = work(batch)
    except (RuntimeError, MemoryError) as error:
        if not is_out_of_memory(error):
            raise
        if len(batch) < 2:
            raise Problem(
                gettext_noop(
                    "Memory ran out even with one item at a time. Choose a smaller recipe, "
                    "or another device with RIYU_DEVICE."
                )
            ) from error
    else:
        yield result
        return
    # Outside the handler, whose traceback would keep the failed batch's tensors alive.
    torch.cuda.empty_cache()
    yield from in_halves(work, batch[: len(batch) // 2])
    yield from in_halves(work, batch[len(batch) // 2 :])


def step(
    optimizer: torch.optim.Optimizer,
    parameters: Sequence[torch.nn.Parameter],
    gradients: Callable[[Sequence[Item]], Sequence[torch.Tensor]],
    batch: Sequence[Item],
) -> None:
    """One clipped step. If the batch has to be halved, the halves' gradients are added."""
    optimizer.zero_grad()
    for share in in_halves(gradients, batch):
        for parameter, gradient in zip(parameters, share, strict=True):
            earlier = parameter.grad
            parameter.grad = gradient.contiguous() if earlier is None else earlier + gradient
    torch.nn.utils.clip_grad_norm_(parameters, 1.0)
    optimizer.step()


def write_checkpoint(path: Path, tensors: Mapping[str, torch.Tensor]) -> None:
    """Whole or not at all, so that a killed run leaves the checkpoint before."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name}.{uuid4().hex}.part")
    try:
        save_file(
            {name: t.detach().cpu().contiguous().clone() for name, t in tensors.items()}, draft
        )
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def read_checkpoint(path: Path) -> dict[str, torch.Tensor]:
    """Empty if there is none or it is damaged: the work is then done again."""
    try:
        return load_file(path)
    except (OSError, SafetensorError):
        return {}


def training_state(
    model: torch.nn.Module,
    optimizer: torch.optim.Optimizer,
    only: Mapping[str, torch.Tensor] | None = None,
) -> dict[str, Any]:
    """Weights, or `only` some, and optimizer moments as flat tensors, for `write_checkpoint`."""
    state = {f"model.{name}": tensor for name, tensor in (only or model.state_dict()).items()}
    for index, moments in optimizer.state_dict()["state"].items():
        state |= {f"optimizer.{index}.{name}": tensor for name, tensor in moments.items()}
    return state


def restore_training(
    model: torch.nn.Module,
    optimizer: torch.optim.Optimizer,
    state: Mapping[str, torch.Tensor],
    whole: bool = True,
) -> None:
    """The reverse of `training_state`. Other entries of `state` are left for the caller."""
    model.load_state_dict(section(state, "model"), strict=whole)
    moments: dict[int, dict[str, torch.Tensor]] = {}
    for key, tensor in section(state, "optimizer").items():
        index, name = key.split(".")
        moments.setdefault(int(index), {})[name] = tensor
    optimizer.load_state_dict({**optimizer.state_dict(), "state": moments})


def section(state: Mapping[str, torch.Tensor], prefix: str) -> dict[str, torch.Tensor]:
    """The entries named `prefix.name`, by `name`."""
    return {
        key.removeprefix(f"{prefix}."): tensor
        for key, tensor in state.items()
        if key.startswith(f"{prefix}.")
    }


if __name__ == "__main__":
    try:
        print(describe(choose_device()))
    except Problem as problem:
        print(problem)
