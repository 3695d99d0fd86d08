"""Trains one net for a fixed number of epochs, with a checkpoint after each."""

from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path

import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits
from torch.nn.utils.rnn import pad_sequence

from models_app import device
from models_app.gist.best.net import Net
from models_app.gist.documents import Labelled
from models_app.gist.recipes import BestRecipe
from models_app.progress import Progress

_BATCH = 8
# A few judgments would otherwise make one batch, and an epoch one step.
_FEWEST_STEPS = 8
_WARM_UP = 0.15
_DECAY = 0.3


def train_net(
    data: Sequence[Labelled],
    inputs: Sequence[np.ndarray],
    recipe: BestRecipe,
    seed: int,
    progress: Progress,
    checkpoint: Path | None,
) -> Net:
    torch.manual_seed(seed)
    place = device.choose_device()
    net = Net(inputs[0].shape[1], recipe.width, recipe.dropout).to(place)
    parameters = list(net.parameters())
    optimizer = torch.optim.AdamW(parameters, weight_decay=_DECAY)
    first = 0
    if checkpoint and (saved := device.read_checkpoint(checkpoint)):
        device.restore_training(net, optimizer, saved)
        first = int(saved["epochs"])
    labels = [judgment.labels for judgment in data]
    # As for the trees, a mistake on a long sentence costs more.
    weights = [np.sqrt(judgment.document.lengths) * judgment.settled for judgment in data]
    size = min(_BATCH, -(-len(data) // _FEWEST_STEPS))
    usual_weight = size * np.mean([some.sum() for some in weights])

    def gradients(batch: Sequence[int]) -> tuple[torch.Tensor, ...]:
        rows, wanted, weight = (
            pad_sequence([torch.tensor(values[at]).float() for at in batch], True).to(place)
            for values in (inputs, labels, weights)
        )
        # On a CPU this net is too small for bfloat16 to repay the conversions.
        with nullcontext() if place.type == "cpu" else device.autocast(place):
            odds = net(rows, torch.tensor([len(inputs[at]) for at in batch], device=place))
        loss = binary_cross_entropy_with_logits(odds, wanted, weight, reduction="sum")
        # Not `backward`, which would leave part of a gradient behind if memory ran out.
        return torch.autograd.grad(loss / usual_weight, parameters)

    for epoch in range(first, recipe.epochs):
        progress(epoch / recipe.epochs)
        # Seeded by the epoch, so that a resumed run ends exactly where an unbroken one does.
        chance = np.random.default_rng([seed, epoch])
        torch.manual_seed(int(chance.integers(2**31)))
        batches = device.shuffled_batches([len(rows) for rows in inputs], size, chance)
        for step, batch in enumerate(batches):
            done = (epoch + (step + 0.5) / len(batches)) / recipe.epochs
            optimizer.param_groups[0]["lr"] = recipe.net_learning_rate * _pace(done)
            device.step(optimizer, parameters, gradients, batch)
        if checkpoint:
            state = device.training_state(net, optimizer) | {"epochs": torch.tensor(epoch + 1)}
            device.write_checkpoint(checkpoint, state)
    return net.eval()


def _pace(done: float) -> float:
    cooled = max(done - _WARM_UP, 0) / (1 - _WARM_UP)
    return min(done / _WARM_UP, 1) * float(1 + np.cos(np.pi * cooled)) / 2
