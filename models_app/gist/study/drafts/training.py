"""Trains a network to continue each extract with its gist."""

import math
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch.nn.functional import cross_entropy
from torch.nn.utils.rnn import pad_sequence

from models_app.gist.study.drafts.network import DraftNetwork
from models_app.gist.study.drafts.recipes import DraftRecipe
from models_app.neural.batches import batches_by_length
from models_app.neural.devices import choose_device
from models_app.neural.memory import move_to_device, run_in_halves
from models_app.neural.precision import use_mixed_precision
from models_app.neural.training import NetTrainingPlan, train_network
from models_app.progress import Progress

# The tokens of a prompt and of its answer.
TokenPair = tuple[list[int], list[int]]

_IGNORED = -100
_WARM_UP = 0.05


def train_generator(
    network: DraftNetwork,
    pairs: Sequence[TokenPair],
    dev: Sequence[TokenPair],
    recipe: DraftRecipe,
    seed: int,
    progress: Progress,
    checkpoint: Path | None,
) -> list[float]:
    """The loss per token after each epoch, on `dev` if there is one. The best epoch is kept."""
    gpt = move_to_device(network.gpt, choose_device())

    def score_epoch(training_loss: float) -> float:
        if dev:
            return -_held_out_loss(network, dev, recipe.batch)
        return -training_loss / _answer_tokens(pairs)

    plan = NetTrainingPlan(
        epochs=recipe.epochs,
        make_batches=lambda chance: _shuffle_batches(network, pairs, recipe.batch, chance),
        sum_loss=lambda batch: _summed_loss(network, batch),
        weigh_batch=_answer_tokens,
        schedule=lambda done: min(done / _WARM_UP, 1 - done),
        score_epoch=score_epoch,
        patience=recipe.patience,
    )
    optimizer = torch.optim.AdamW(gpt.parameters(), recipe.learning_rate, weight_decay=0.1)
    return [-score for score in train_network(gpt, optimizer, plan, seed, progress, checkpoint)]


@torch.no_grad()
def _held_out_loss(network: DraftNetwork, pairs: Sequence[TokenPair], size: int) -> float:
    return math.fsum(
        loss
        for batch in _make_batches(network, pairs, size)
        for loss in run_in_halves(lambda piece: _summed_loss(network, piece).item(), batch)
    ) / _answer_tokens(pairs)


def _make_batches(
    network: DraftNetwork, pairs: Sequence[TokenPair], size: int
) -> list[list[TokenPair]]:
    lengths = [len(prompt) + len(answer) for prompt, answer in pairs]
    batches = batches_by_length(lengths, size * network.positions)
    return [[pairs[index] for index in batch] for batch in batches]


def _shuffle_batches(
    network: DraftNetwork, pairs: Sequence[TokenPair], size: int, chance: np.random.Generator
) -> list[list[TokenPair]]:
    # Most pairs are cut to one length, so shuffling first gives them new company each epoch.
    batches = _make_batches(network, [pairs[at] for at in chance.permutation(len(pairs))], size)
    return [batches[at] for at in chance.permutation(len(batches))]


def _summed_loss(network: DraftNetwork, batch: Sequence[TokenPair]) -> torch.Tensor:
    """Over the answers alone. Padding is on the right, where no earlier token attends to it."""
    gpt = network.gpt
    tokens = [torch.tensor([*prompt, *answer[:-1]]) for prompt, answer in batch]
    following = [torch.tensor([_IGNORED] * (len(prompt) - 1) + answer) for prompt, answer in batch]
    inputs = pad_sequence(tokens, batch_first=True).to(gpt.device)
    wanted = pad_sequence(following, batch_first=True, padding_value=_IGNORED).to(gpt.device)
    counted = wanted != _IGNORED
    with use_mixed_precision(gpt.device):
        hidden = gpt.transformer(inputs, attention_mask=torch.ones_like(inputs), use_cache=False)
        logits = gpt.lm_head(hidden.last_hidden_state[counted])
    return cross_entropy(logits.float(), wanted[counted], reduction="sum")


def _answer_tokens(pairs: Sequence[TokenPair]) -> int:
    return sum(len(answer) for _, answer in pairs)
