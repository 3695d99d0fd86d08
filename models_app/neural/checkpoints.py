"""Where a training stands after an epoch, as one safetensors file."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from uuid import uuid4

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save_file

Weights = dict[str, torch.Tensor]


@dataclass
class History:
    # One for each finished epoch. Higher is better.
    scores: list[float] = field(default_factory=list)
    best_weights: Weights = field(default_factory=dict)

    @property
    def epochs_since_best(self) -> int:
        """Of equals the latest counts as best, so that an easy held-out set cuts nothing short."""
        return self.scores[::-1].index(max(self.scores)) if self.scores else 0


def learning_weights(network: torch.nn.Module) -> Weights:
    return {name: one for name, one in network.named_parameters() if one.requires_grad}


def copy_to_cpu(weights: Mapping[str, torch.Tensor]) -> Weights:
    return {name: one.detach().to("cpu", copy=True).contiguous() for name, one in weights.items()}


def read_weights(path: Path) -> Weights:
    """A copy, since Windows can neither replace nor delete a file that is mapped into memory."""
    return copy_to_cpu(load_file(path))


def write_checkpoint(
    path: Path, network: torch.nn.Module, optimizer: torch.optim.Optimizer, history: History
) -> None:
    """Whole or not at all, so that a killed run leaves the checkpoint before."""
    sections = {"model": learning_weights(network), "best": history.best_weights}
    for index, moments in optimizer.state_dict()["state"].items():
        sections[f"optimizer.{index}"] = moments
    tensors = {
        f"{prefix}.{name}": tensor
        for prefix, section in sections.items()
        for name, tensor in section.items()
    }
    tensors["history"] = torch.tensor(history.scores, dtype=torch.float64)
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name}.{uuid4().hex}.part")
    try:
        save_file(copy_to_cpu(tensors), draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def restore_checkpoint(
    path: Path, network: torch.nn.Module, optimizer: torch.optim.Optimizer
) -> History:
    """A file that is missing, damaged or of another form restores nothing: the work is redone."""
    try:
        tensors = read_weights(path)
        scores = tensors["history"].tolist()
    except (OSError, SafetensorError, KeyError):
        return History()
    network.load_state_dict(_read_section(tensors, "model"), strict=False)
    moments: dict[int, Weights] = {}
    for key, tensor in _read_section(tensors, "optimizer").items():
        index, name = key.split(".")
        moments.setdefault(int(index), {})[name] = tensor
    optimizer.load_state_dict({**optimizer.state_dict(), "state": moments})
    return History(scores, _read_section(tensors, "best"))


def _read_section(tensors: Weights, prefix: str) -> Weights:
    return {
        key.removeprefix(f"{prefix}."): tensor
        for key, tensor in tensors.items()
        if key.startswith(f"{prefix}.")
    }
