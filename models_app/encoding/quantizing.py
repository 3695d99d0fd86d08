"""Runs a frozen model's linear layers in 8-bit integers, for CPUs that have no bfloat16.

A few of BERT's channels are far larger than the rest, and would use up the 256 levels. So part of
each channel's size is moved into the weights (SmoothQuant, Xiao and others, 2023), and every token
has a scale of its own. A text's vector therefore does not depend on the texts batched with it.
"""

import platform
from collections.abc import Callable

import torch
from torch import nn

# Narrower layers are quick as they are, and lose the most by rounding.
NARROWEST = 256


class IntegerLinear(nn.Module):
    def __init__(self, linear: nn.Linear, peaks: torch.Tensor, rows: int) -> None:
        """`peaks` has the largest value seen in each input channel."""
        super().__init__()
        weight = linear.weight.detach()
        # A channel that was quiet in the sample may not be in other texts.
        peaks = peaks.clamp(min=peaks.quantile(0.75)).clamp(min=1e-6)
        self.shrink = (weight.abs().amax(0).clamp(min=1e-6) / peaks).sqrt()
        weight = weight / self.shrink
        # Without VNNI, pairs of products are added in 16 bits, which 8-bit weights would overflow.
        levels = 127 if torch.cpu._is_vnni_supported() else 63
        self.steps = weight.abs().amax(1).clamp(min=1e-12) / levels
        whole = (weight / self.steps[:, None]).round().to(torch.int8)
        self.weight = torch.ops.onednn.qlinear_prepack(whole, [rows, linear.in_features])
        self.zeros = torch.zeros(linear.out_features, dtype=torch.long)
        bias = torch.zeros_like(self.steps) if linear.bias is None else linear.bias.detach()
        self.offsets = torch.stack([whole.sum(1) * self.steps, bias])

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        tokens = inputs.reshape(-1, inputs.shape[-1]) * self.shrink
        low = tokens.amin(1, keepdim=True)
        step = (tokens.amax(1, keepdim=True) - low).clamp(min=1e-12) / 255
        # By way of 16 bits, since torch has a vectorised cast to those alone.
        whole = tokens.sub_(low - step / 2).mul_(1 / step).to(torch.int16).to(torch.uint8)
        products = torch.ops.onednn.qlinear_pointwise(
            *(whole, 1.0, 0, self.weight, self.steps, self.zeros, None),
            *(1.0, 0, torch.float32, "none", [], ""),
        )
        products.mul_(step).addmm_(torch.cat([low, torch.ones_like(low)], 1), self.offsets)
        return products.reshape(*inputs.shape[:-1], -1)


def quantize(model: nn.Module, run_sample: Callable[[], object], rows: int) -> None:
    """Replace the float32 linear layers that `run_sample` uses, for batches of about `rows`."""
    if not torch.backends.mkldnn.is_available() or platform.machine() not in ("x86_64", "AMD64"):
        return
    layers = {layer: name for name, layer in model.named_modules() if _gains(layer)}
    peaks: dict[nn.Module, torch.Tensor] = {}

    def watch(layer: nn.Module, inputs: tuple[torch.Tensor, ...]) -> None:
        seen = inputs[0].flatten(0, -2).abs().amax(0)
        # ALBERT runs one layer many times.
        peaks[layer] = torch.maximum(peaks.get(layer, seen), seen)

    for layer in layers:
        layer.register_forward_pre_hook(watch)
    if layers:
        run_sample()
    for layer, seen in peaks.items():
        assert isinstance(layer, nn.Linear)
        model.set_submodule(layers[layer], IntegerLinear(layer, seen, rows))


def _gains(layer: nn.Module) -> bool:
    return (
        type(layer) is nn.Linear
        and layer.weight.is_cpu
        and layer.weight.dtype == torch.float32
        and min(layer.weight.shape) >= NARROWEST
    )
