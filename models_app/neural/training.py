"""The training loop of every torch net. A model says what to learn in a `NetTrainingPlan`."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

import numpy as np
import torch

from models_app.neural.checkpoints import (
    History,
    copy_to_cpu,
    learning_weights,
    restore_checkpoint,
    write_checkpoint,
)
from models_app.neural.memory import explain_lack_of_memory, run_in_halves
from models_app.progress import Progress

Item = TypeVar("Item")

_LONGEST_GRADIENT = 1.0


@dataclass(frozen=True)
class NetTrainingPlan(Generic[Item]):
    epochs: int
    # One epoch's batches. All chance in them must come from the generator.
    make_batches: Callable[[np.random.Generator], Sequence[Sequence[Item]]]
    # A sum and not a mean, so that the losses of a batch's halves add up to the batch's.
    sum_loss: Callable[[Sequence[Item]], torch.Tensor]
    # What a whole batch's loss is divided by.
    weigh_batch: Callable[[Sequence[Item]], float]
    # The share of the optimizer's learning rate to use, given the share of the training done.
    schedule: Callable[[float], float] = lambda done: 1.0
    # Is given the epoch's summed loss. Higher is better, and of equals the latest is kept.
    score_epoch: Callable[[float], float] = lambda loss: 0.0
    # Epochs without a better score before training stops.
    patience: float = math.inf


@explain_lack_of_memory()
def train_network(
    network: torch.nn.Module,
    optimizer: torch.optim.Optimizer,
    plan: NetTrainingPlan[Item],
    seed: int,
    progress: Progress,
    checkpoint: Path | None,
) -> list[float]:
    """Leaves the network as it was after its best epoch, and returns each epoch's score.

    The checkpoint is written after every epoch, and resumed if it is there.
    """
    history = restore_checkpoint(checkpoint, network, optimizer) if checkpoint else History()
    while len(history.scores) < plan.epochs and history.epochs_since_best < plan.patience:
        loss = _train_epoch(network.train(), optimizer, plan, seed, len(history.scores), progress)
        network.eval()
        history.scores.append(plan.score_epoch(loss))
        if history.epochs_since_best == 0:
            history.best_weights = copy_to_cpu(learning_weights(network))
        if checkpoint:
            write_checkpoint(checkpoint, network, optimizer, history)
    network.load_state_dict(history.best_weights, strict=False)
    network.eval()
    return history.scores


def _train_epoch(
    network: torch.nn.Module,
    optimizer: torch.optim.Optimizer,
    plan: NetTrainingPlan[Item],
    seed: int,
    epoch: int,
    progress: Progress,
) -> float:
    # Seeded by the epoch, so that a resumed run ends where an unbroken one does.
    chance = np.random.default_rng([seed % 2**64, epoch])
    torch.manual_seed(int(chance.integers(2**31)))
    batches, losses = plan.make_batches(chance), []
    parameters = list(learning_weights(network).values())
    for step, batch in enumerate(batches):
        done = (epoch + (step + 0.5) / len(batches)) / plan.epochs
        progress(done)
        for group in optimizer.param_groups:
            group["lr"] = optimizer.defaults["lr"] * plan.schedule(done)
        losses += _set_gradients(parameters, plan, batch)
        torch.nn.utils.clip_grad_norm_(parameters, _LONGEST_GRADIENT)
        optimizer.step()
        optimizer.zero_grad()
    # Read only now, since each reading makes the CPU wait for the GPU.
    return torch.stack(losses).sum().item()


def _set_gradients(
    parameters: Sequence[torch.Tensor], plan: NetTrainingPlan[Item], batch: Sequence[Item]
) -> list[torch.Tensor]:
    """If the batch has to be halved, the parts' gradients are added. Returns the parts' losses."""
    weight, losses = plan.weigh_batch(batch), []

    def differentiate(items: Sequence[Item]) -> tuple[torch.Tensor, Sequence[torch.Tensor]]:
        loss = plan.sum_loss(items)
        # Not `backward`, which would leave part of a gradient behind if memory ran out.
        return loss.detach(), torch.autograd.grad(loss / weight, parameters, materialize_grads=True)

    for loss, gradients in run_in_halves(differentiate, batch):
        losses.append(loss)
        for parameter, gradient in zip(parameters, gradients, strict=True):
            if parameter.grad is None:
                # A copy, since autograd may give two parameters one tensor.
                parameter.grad = gradient.clone(memory_format=torch.contiguous_format)
            else:
                parameter.grad += gradient
        # Frees a model's worth of memory for the next part.
        del gradients
    return losses
