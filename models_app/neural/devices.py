"""Where neural code runs. Run as a program, it prints the device that it would choose."""

import os
import sys
from functools import cache

import torch

from models_app.problems import Problem, gettext_noop

# As CUDA and ROCm put it.
_NO_KERNELS = ("no kernel image", "invalid device function")


def choose_device() -> torch.device:
    """RIYU_DEVICE if it is set; else a GPU that torch can run on, then MPS, then the CPU."""
    name = os.environ.get("RIYU_DEVICE", "").strip().lower()
    present = _list_devices()
    if not name:
        return next(filter(has_kernels, map(torch.device, present)))
    if name not in present:
        raise Problem(
            gettext_noop("RIYU_DEVICE is %(name)s, but this machine has only: %(names)s."),
            name=name,
            names=", ".join(present),
        )
    if not has_kernels(device := torch.device(name)):
        raise Problem(
            gettext_noop(
                "RIYU_DEVICE is %(name)s, but the installed torch was not built for that GPU. "
                "Install a build that supports it, or set RIYU_DEVICE to cpu."
            ),
            name=name,
        )
    return device


def _list_devices() -> list[str]:
    names = []
    if torch.cuda.is_available():
        names += ["cuda", *(f"cuda:{index}" for index in range(torch.cuda.device_count()))]
    if torch.backends.mps.is_available():
        names.append("mps")
    return [*names, "cpu"]


@cache
def has_kernels(device: torch.device) -> bool:
    """torch calls a card available even if it is too old or too new for this build."""
    if device.type == "cuda":
        try:
            torch.ones(1, device=device).item()
        except RuntimeError as error:
            # Any other fault, such as a full card, may pass, and is reported where it matters.
            return not any(phrase in str(error) for phrase in _NO_KERNELS)
    return True


def describe_device(device: torch.device) -> str:
    if device.type != "cuda":
        return device.type.upper()
    gpu = torch.cuda.get_device_properties(device)
    return f"{gpu.name}, {gpu.total_memory / 2**30:.0f} GiB"


if __name__ == "__main__":
    try:
        print(describe_device(choose_device()))
    except Problem as problem:
        print(problem)
        sys.exit(1)
