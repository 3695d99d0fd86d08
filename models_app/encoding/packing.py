"""Lays a frozen model's weights out once for the CPU's bfloat16 kernels.

torch otherwise does so again for every batch, which takes about a sixth of the time.
"""

import torch
from torch import nn


class PackedLinear(nn.Module):
    def __init__(self, linear: nn.Linear, rows: int) -> None:
        super().__init__()
        self.weight = torch.ops.mkldnn._reorder_linear_weight(linear.weight.detach(), rows)
        self.bias = linear.bias

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        return torch.ops.mkldnn._linear_pointwise(inputs, self.weight, self.bias, "none", [], "")


def pack(model: nn.Module, rows: int) -> None:
    """Replace the linear layers that can gain, for batches of about `rows` tokens."""
    if not torch.backends.mkldnn.is_available():
        return
    for name, child in model.named_children():
        if (
            type(child) is nn.Linear
            and child.weight.is_cpu
            and child.weight.dtype == torch.bfloat16
        ):
            setattr(model, name, PackedLinear(child, rows))
        else:
            pack(child, rows)
