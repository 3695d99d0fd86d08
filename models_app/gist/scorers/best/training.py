"""Trains one net on whole judgments, for a fixed number of epochs."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits
from torch.nn.utils.rnn import pad_sequence

from models_app.gist.features.documents import LabelledDocument
from models_app.gist.recipes import BestRecipe
from models_app.gist.scorers.best.net import JudgmentLSTM
from models_app.neural.batches import shuffled_batches
from models_app.neural.devices import choose_device
from models_app.neural.memory import move_to_device
from models_app.neural.training import NetTrainingPlan, train_network
from models_app.progress import Progress

_BATCH = 8
# A few judgments would otherwise make one batch, and an epoch one step.
_FEWEST_STEPS = 8
_WARM_UP = 0.15
_DECAY = 0.3


def train_net(
    data: Sequence[LabelledDocument],
    inputs: Sequence[np.ndarray],
    recipe: BestRecipe,
    seed: int,
    progress: Progress,
    checkpoint: Path | None,
) -> JudgmentLSTM:
    torch.manual_seed(seed)
    device = choose_device()
    net = move_to_device(JudgmentLSTM(inputs[0].shape[1], recipe.width, recipe.dropout), device)
    labels = [judgment.labels for judgment in data]
    # As for the trees, a mistake on a long sentence costs more.
    weights = [np.sqrt(judgment.document.lengths) * judgment.settled for judgment in data]
    size = min(_BATCH, -(-len(data) // _FEWEST_STEPS))
    usual_weight = size * np.mean([some.sum() for some in weights])

    def sum_loss(batch: Sequence[int]) -> torch.Tensor:
        rows, wanted, weight = (
            pad_sequence([torch.tensor(values[at]).float() for at in batch], True).to(device)
            for values in (inputs, labels, weights)
        )
        odds = net(rows, torch.tensor([len(inputs[at]) for at in batch], device=device))
        return binary_cross_entropy_with_logits(odds, wanted, weight, reduction="sum")

    plan = NetTrainingPlan(
        epochs=recipe.epochs,
        make_batches=lambda chance: shuffled_batches(list(map(len, inputs)), size, chance),
        sum_loss=sum_loss,
        weigh_batch=lambda batch: usual_weight,
        schedule=_warm_up_then_cool,
    )
    optimizer = torch.optim.AdamW(net.parameters(), recipe.net_learning_rate, weight_decay=_DECAY)
    train_network(net, optimizer, plan, seed, progress, checkpoint)
    return net


def _warm_up_then_cool(done: float) -> float:
    cooled = max(done - _WARM_UP, 0) / (1 - _WARM_UP)
    return min(done / _WARM_UP, 1) * float(1 + np.cos(np.pi * cooled)) / 2
