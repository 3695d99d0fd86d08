"""Trains and runs one net: Adam, cross-entropy, early stopping, and a checkpoint every epoch."""

from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits

from models_app import device
from models_app.gist.published.nets import Net
from models_app.gist.published.settings import PublishedRecipe
from models_app.gist.published.table import Lesson, Table
from models_app.gist.published.terms import Arrays
from models_app.gist.published.thresholds import average_precision
from models_app.progress import Progress, part

# A batch is made of runs of this many neighbours, whose windows overlap.
_RUN = 8
# A few judgments would otherwise make one batch, and an epoch one step.
_FEWEST_STEPS = 8
_SCORING_BATCH = 512


def fit(
    kind: str,
    lesson: Lesson,
    watched: Lesson | None,
    recipe: PublishedRecipe,
    seed: int,
    progress: Progress,
    checkpoint: Path | None,
) -> Arrays:
    """The weights after the epoch that did best on `watched`, or with none, after the last."""
    torch.manual_seed(seed)
    net = Net(kind, lesson.table.features.shape[1], recipe).to(device.choose_device())
    optimizer = torch.optim.Adam(net.parameters(), recipe.learning_rate)
    history: list[float] = []
    best: dict[str, torch.Tensor] = {}
    if checkpoint and (saved := device.read_checkpoint(checkpoint)):
        device.restore_training(net, optimizer, saved)
        history, best = saved["history"].tolist(), device.section(saved, "best")
    while len(history) < recipe.epochs and _since_best(history) < recipe.patience:
        epoch = len(history)
        report = part(progress, epoch / recipe.epochs, (epoch + 1) / recipe.epochs)
        # Seeded by the epoch, so that a resumed run ends exactly where an unbroken one does.
        _train_epoch(net, optimizer, lesson, recipe.batch, [seed, epoch], report)
        history.append(_merit(net, watched) if watched else epoch)
        if _since_best(history) == 0:
            best = {name: tensor.cpu().clone() for name, tensor in net.state_dict().items()}
        if checkpoint:
            state = device.training_state(net, optimizer)
            state |= {f"best.{name}": tensor for name, tensor in best.items()}
            state["history"] = torch.tensor(history, dtype=torch.float64)
            device.write_checkpoint(checkpoint, state)
    return {name: tensor.numpy() for name, tensor in best.items()}


def probabilities(kind: str, fitted: Arrays, table: Table, recipe: PublishedRecipe) -> np.ndarray:
    net = restore(kind, fitted, recipe).to(device.choose_device())
    return _predict(net, table, np.arange(len(table)))


def restore(kind: str, fitted: Arrays, recipe: PublishedRecipe) -> Net:
    # Building a net draws random numbers, and another thread may be training with them.
    with torch.device("meta"):
        net = Net(kind, len(fitted["projection"]), recipe)
    net.load_state_dict({name: torch.tensor(array) for name, array in fitted.items()}, assign=True)
    return net


def _since_best(history: Sequence[float]) -> int:
    """Of equals the latest counts as best, so that an easy watched set cuts no training short."""
    return int(np.argmax(history[::-1])) if history else 0


def _merit(net: Net, watched: Lesson) -> float:
    rows = watched.rows
    scores = _predict(net, watched.table, rows)
    return average_precision(scores, watched.labels[rows], watched.weights[rows])


def _train_epoch(
    net: Net,
    optimizer: torch.optim.Optimizer,
    lesson: Lesson,
    batch: int,
    seeds: list[int],
    progress: Progress,
) -> None:
    chance = np.random.default_rng(seeds)
    torch.manual_seed(int(chance.integers(2**31)))
    rows = np.roll(lesson.rows, chance.integers(_RUN))
    runs = np.split(rows, range(_RUN, len(rows), _RUN))
    rows = np.concatenate([runs[index] for index in chance.permutation(len(runs))])
    size = min(batch, max(_RUN, len(rows) // _FEWEST_STEPS))
    scale = size * lesson.weights[rows].mean()
    place, parameters = net.projection.device, list(net.parameters())

    def gradients(some: Sequence[int]) -> tuple[torch.Tensor, ...]:
        chosen = np.array(some)
        labels, weights = (
            torch.tensor(values[chosen], dtype=torch.float32, device=place)
            for values in (lesson.labels, lesson.weights)
        )
        with _precision(place):
            odds = net(lesson.table, chosen)
        loss = binary_cross_entropy_with_logits(odds, labels, weights, reduction="sum") / scale
        # Not `backward`, which would leave part of a gradient behind if memory ran out.
        return torch.autograd.grad(loss, parameters)

    net.train()
    for start in range(0, len(rows), size):
        progress(start / len(rows))
        device.step(optimizer, parameters, gradients, rows[start : start + size].tolist())


def _precision(place: torch.device) -> AbstractContextManager[Any]:
    """On a CPU these nets are too small for bfloat16 to repay the conversions."""
    return nullcontext() if place.type == "cpu" else device.autocast(place)


@torch.no_grad()
def _predict(net: Net, table: Table, rows: np.ndarray) -> np.ndarray:
    def work(some: Sequence[int]) -> np.ndarray:
        return net(table, np.array(some)).cpu().double().sigmoid().numpy()

    net.eval()
    batches = np.split(rows, range(_SCORING_BATCH, len(rows), _SCORING_BATCH))
    return np.concatenate(
        [one for some in batches for one in device.in_halves(work, some.tolist())]
    )
