"""The precision in which a transformer runs."""

from contextlib import AbstractContextManager
from typing import Any

import torch


def choose_dtype(device: torch.device) -> torch.dtype:
    """bfloat16 where the hardware has it. Emulated, it is slower than float32."""
    if device.type == "cuda":
        with torch.cuda.device(device):
            native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = device.type == "cpu" and torch.cpu.get_capabilities().get("avx512_bf16", False)
    return torch.bfloat16 if native else torch.float32


def use_mixed_precision(device: torch.device) -> AbstractContextManager[Any]:
    """bfloat16 has float32's range, so losses need no scaling.

    Not for recurrent nets: cuDNN would run them in float16, where small gradients vanish.
    """
    pays = choose_dtype(device) == torch.bfloat16
    return torch.autocast(device.type, dtype=torch.bfloat16, enabled=pays)
