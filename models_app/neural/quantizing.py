"""Runs a frozen model's linear layers in 8-bit integers, for CPUs that have no bfloat16.

A few of BERT's channels are far larger than the rest, and would use up the few levels. So part of
each channel's size is moved into the weights (SmoothQuant, Xiao and others, 2023), and every token
has a scale of its own. A text's vector therefore does not depend on the texts batched with it.
"""

import warnings
from collections.abc import Callable

import torch
from torch import nn
from torch.ao.nn.quantized import dynamic

# Narrower layers are quick as they are, and lose the most by rounding.
NARROWEST = 256


class IntegerLinear(nn.Module):
    def __init__(self, linear: nn.Linear, peaks: torch.Tensor) -> None:
        """`peaks` has the largest value seen in each input channel."""
        super().__init__()
        weight = linear.weight.detach()
        # A channel that was quiet in the sample may not be in other texts.
        peaks = peaks.clamp(min=peaks.quantile(0.75)).clamp(min=1e-6)
        self.shrink = (weight.abs().amax(0).clamp(min=1e-6) / peaks).sqrt()
        weight = weight / self.shrink
        steps = weight.abs().amax(1).clamp(min=1e-12) / 127
        zeros = torch.zeros(linear.out_features, dtype=torch.long)
        with warnings.catch_warnings():
            # The pinned torch has these calls, and no successor that runs without a compiler.
            warnings.filterwarnings("ignore", ".*quantized tensor creation.*deprecated")
            rounded = torch.quantize_per_channel(weight, steps, zeros, 0, torch.qint8)
            self.product = dynamic.Linear(linear.in_features, linear.out_features, bias_=False)
            self.product.set_weight_bias(rounded, None)
        bias = torch.zeros_like(steps) if linear.bias is None else linear.bias.detach()
        self.offsets = torch.stack([rounded.dequantize().sum(1), bias])

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        tokens = inputs.reshape(-1, inputs.shape[-1]) * self.shrink
        # torch rounds a whole batch on one scale, so each token is first made to span 0 to 1.
        low = tokens.amin(1, keepdim=True)
        span = (tokens.amax(1, keepdim=True) - low).clamp(min=1e-12)
        products = self.product(tokens.sub_(low).div_(span))
        products.mul_(span).addmm_(torch.cat([low, torch.ones_like(low)], 1), self.offsets)
        return products.reshape(*inputs.shape[:-1], -1)


def quantize(model: nn.Module, run_sample: Callable[[], object]) -> None:
    """Replaces the float32 linear layers that `run_sample` uses."""
    if torch.backends.quantized.engine not in ("x86", "fbgemm"):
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
        model.set_submodule(layers[layer], IntegerLinear(layer, seen))


def _gains(layer: nn.Module) -> bool:
    return (
        type(layer) is nn.Linear
        and layer.weight.is_cpu
        and layer.weight.dtype == torch.float32
        and min(layer.weight.shape) >= NARROWEST
    )
