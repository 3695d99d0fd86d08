"""Trains and runs one net: Adam, cross-entropy and early stopping."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits

from models_app.gist.study.nets import WindowNet
from models_app.gist.study.settings import PublishedRecipe
from models_app.gist.study.table import UnitTable, WeightedUnits
from models_app.gist.study.terms import Arrays
from models_app.gist.study.thresholds import average_precision
from models_app.neural.devices import choose_device
from models_app.neural.memory import move_to_device, run_in_halves
from models_app.neural.training import NetTrainingPlan, train_network
from models_app.progress import Progress

# A batch is made of runs of this many neighbours, whose windows overlap.
_RUN = 8
# A few judgments would otherwise make one batch, and an epoch one step.
_FEWEST_STEPS = 8
_SCORING_BATCH = 512


def fit(
    classifier: str,
    lesson: WeightedUnits,
    watched: WeightedUnits | None,
    recipe: PublishedRecipe,
    seed: int,
    progress: Progress,
    checkpoint: Path | None,
) -> Arrays:
    """The weights after the epoch that did best on `watched`, or with none, after the last."""
    torch.manual_seed(seed)
    device = choose_device()
    net = move_to_device(WindowNet(classifier, lesson.table.features.shape[1], recipe), device)
    rows = lesson.rows
    size = min(recipe.batch, max(_RUN, len(rows) // _FEWEST_STEPS))
    usual_weight = size * lesson.weights[rows].mean()

    def sum_loss(batch: Sequence[int]) -> torch.Tensor:
        chosen = np.array(batch)
        labels, weights = (
            torch.tensor(values[chosen], dtype=torch.float32, device=device)
            for values in (lesson.labels, lesson.weights)
        )
        odds = net(lesson.table, chosen)
        return binary_cross_entropy_with_logits(odds, labels, weights, reduction="sum")

    plan = NetTrainingPlan(
        epochs=recipe.epochs,
        make_batches=lambda chance: _shuffle_runs(rows, size, chance),
        sum_loss=sum_loss,
        weigh_batch=lambda batch: usual_weight,
        score_epoch=lambda loss: _merit(net, watched) if watched else 0.0,
        patience=recipe.patience,
    )
    optimizer = torch.optim.Adam(net.parameters(), recipe.learning_rate)
    train_network(net, optimizer, plan, seed, progress, checkpoint)
    return {name: tensor.cpu().numpy() for name, tensor in net.state_dict().items()}


def probabilities(
    classifier: str, fitted: Arrays, table: UnitTable, recipe: PublishedRecipe
) -> np.ndarray:
    net = move_to_device(restore(classifier, fitted, recipe), choose_device())
    return _predict(net, table, np.arange(len(table)))


def restore(classifier: str, fitted: Arrays, recipe: PublishedRecipe) -> WindowNet:
    # Building a net draws random numbers, and another thread may be training with them.
    with torch.device("meta"):
        net = WindowNet(classifier, len(fitted["projection"]), recipe)
    net.load_state_dict({name: torch.tensor(array) for name, array in fitted.items()}, assign=True)
    return net


def _merit(net: WindowNet, watched: WeightedUnits) -> float:
    rows = watched.rows
    scores = _predict(net, watched.table, rows)
    return average_precision(scores, watched.labels[rows], watched.weights[rows])


def _shuffle_runs(rows: np.ndarray, size: int, chance: np.random.Generator) -> list[list[int]]:
    runs = np.split(np.roll(rows, chance.integers(_RUN)), range(_RUN, len(rows), _RUN))
    rows = np.concatenate([runs[index] for index in chance.permutation(len(runs))])
    return [rows[start : start + size].tolist() for start in range(0, len(rows), size)]


@torch.no_grad()
def _predict(net: WindowNet, table: UnitTable, rows: np.ndarray) -> np.ndarray:
    def work(some: Sequence[int]) -> np.ndarray:
        return net(table, np.array(some)).cpu().double().sigmoid().numpy()

    net.eval()
    batches = np.split(rows, range(_SCORING_BATCH, len(rows), _SCORING_BATCH))
    return np.concatenate([one for some in batches for one in run_in_halves(work, some.tolist())])
