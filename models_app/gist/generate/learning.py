"""Trains a network to continue each extract with its gist."""

import math
from collections.abc import Sequence
from pathlib import Path

import torch
from torch.nn.functional import cross_entropy
from torch.nn.utils.rnn import pad_sequence

from models_app import device as devices
from models_app.gist.generate.network import Network
from models_app.gist.generate.recipes import DraftRecipe
from models_app.progress import Progress, part

# The tokens of a prompt and of its answer.
Pair = tuple[list[int], list[int]]

_IGNORED = -100
_WARM_UP = 0.05


def learn(
    network: Network,
    pairs: Sequence[Pair],
    dev: Sequence[Pair],
    recipe: DraftRecipe,
    seed: int,
    progress: Progress,
    checkpoint: Path | None,
) -> list[float]:
    """The loss per token after each epoch, on `dev` if there is one. The best epoch is kept."""
    gpt = network.gpt.to(devices.choose_device())
    optimizer = torch.optim.AdamW(gpt.parameters(), recipe.learning_rate, weight_decay=0.1)
    losses: list[float] = []
    best: dict[str, torch.Tensor] = {}
    if checkpoint and (saved := devices.read_checkpoint(checkpoint)):
        devices.restore_training(gpt, optimizer, saved)
        losses, best = saved["losses"].tolist(), devices.section(saved, "best")
    while (epoch := len(losses)) < recipe.epochs and not _stalled(losses, recipe.patience):
        # Seeding each epoch makes a resumed run the same as an unbroken one.
        torch.manual_seed(seed * recipe.epochs + epoch)
        report = part(progress, epoch / recipe.epochs, (epoch + 1) / recipe.epochs)
        loss = _epoch(network, optimizer, pairs, recipe, epoch, report)
        losses.append(_held_out_loss(network, dev, recipe.batch) if dev else loss)
        if not best or losses[-1] <= min(losses):
            best = {name: value.cpu().clone() for name, value in gpt.state_dict().items()}
        if checkpoint:
            state = devices.training_state(gpt, optimizer)
            state |= {f"best.{name}": value for name, value in best.items()}
            state["losses"] = torch.tensor(losses, dtype=torch.float64)
            devices.write_checkpoint(checkpoint, state)
    gpt.load_state_dict(best)
    gpt.eval()
    return losses


def _stalled(losses: list[float], patience: int) -> bool:
    return bool(losses) and len(losses) - 1 - losses.index(min(losses)) >= patience


def _epoch(
    network: Network,
    optimizer: torch.optim.Optimizer,
    pairs: Sequence[Pair],
    recipe: DraftRecipe,
    epoch: int,
    progress: Progress,
) -> float:
    network.gpt.train()
    batches, total = _batches(network, pairs, recipe.batch, shuffled=True), 0.0
    for done, batch in enumerate(batches):
        progress(done / len(batches))
        share_done = (epoch + (done + 0.5) / len(batches)) / recipe.epochs
        for group in optimizer.param_groups:
            group["lr"] = recipe.learning_rate * min(share_done / _WARM_UP, 1 - share_done)
        optimizer.zero_grad()
        total += _backward(network, batch)
        torch.nn.utils.clip_grad_norm_(network.gpt.parameters(), 1.0)
        optimizer.step()
    return total / _answer_tokens(pairs)


def _backward(network: Network, batch: Sequence[Pair]) -> float:
    def work(piece: Sequence[Pair]) -> float:
        loss = _summed_loss(network, piece)
        (loss / _answer_tokens(batch)).backward()
        return loss.item()

    return math.fsum(devices.in_halves(work, batch))


@torch.no_grad()
def _held_out_loss(network: Network, pairs: Sequence[Pair], size: int) -> float:
    network.gpt.eval()
    return math.fsum(
        loss
        for batch in _batches(network, pairs, size, shuffled=False)
        for loss in devices.in_halves(lambda piece: _summed_loss(network, piece).item(), batch)
    ) / _answer_tokens(pairs)


def _batches(
    network: Network, pairs: Sequence[Pair], size: int, shuffled: bool
) -> list[list[Pair]]:
    # Most pairs are cut to one length, so shuffling first gives them new company each epoch.
    if shuffled:
        pairs = [pairs[index] for index in torch.randperm(len(pairs)).tolist()]
    lengths = [len(prompt) + len(answer) for prompt, answer in pairs]
    batches = devices.batches_by_length(lengths, size * network.positions)
    if shuffled:
        batches = [batches[index] for index in torch.randperm(len(batches)).tolist()]
    return [[pairs[index] for index in batch] for batch in batches]


def _summed_loss(network: Network, batch: Sequence[Pair]) -> torch.Tensor:
    """Over the answers alone. Padding is on the right, where no earlier token attends to it."""
    gpt = network.gpt
    tokens = [torch.tensor([*prompt, *answer[:-1]]) for prompt, answer in batch]
    following = [torch.tensor([_IGNORED] * (len(prompt) - 1) + answer) for prompt, answer in batch]
    inputs = pad_sequence(tokens, batch_first=True).to(gpt.device)
    wanted = pad_sequence(following, batch_first=True, padding_value=_IGNORED).to(gpt.device)
    counted = wanted != _IGNORED
    with devices.autocast(gpt.device):
        hidden = gpt.transformer(inputs, attention_mask=torch.ones_like(inputs), use_cache=False)
        logits = gpt.lm_head(hidden.last_hidden_state[counted])
    return cross_entropy(logits.float(), wanted[counted], reduction="sum")


def _answer_tokens(pairs: Sequence[Pair]) -> int:
    return sum(len(answer) for _, answer in pairs)
