"""Fine-tunes a pair classifier, with a checkpoint after every epoch."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch.nn.functional import cross_entropy

from models_app import device
from models_app.causal.pairs import Labelled
from models_app.causal.recipes import Recipe
from models_app.causal.tuned import Network, Tuned, lengths
from models_app.digests import exact_digest
from models_app.progress import Progress, part

_WARM_UP = 0.1


def fine_tune(
    training: Sequence[Labelled],
    labelled: Sequence[Labelled],
    development: Sequence[Labelled],
    recipe: Recipe,
    seed: int,
    progress: Progress,
    checkpoints: Path,
) -> Tuned:
    """The weights after the epoch that was most accurate on `development`."""
    torch.manual_seed(seed)
    network = Network(recipe.encoder, recipe.most_tokens)
    learning = _unfreeze(network.model, recipe.tuned_layers)
    parameters = list(learning.values())
    optimizer = torch.optim.AdamW(parameters, recipe.learning_rate)
    examples = [*training, *labelled]
    rows, held_out = (
        network.tokens([one.pair for one in some]) for some in (examples, development)
    )
    answers = torch.tensor([int(one.causal) for one in examples], device=network.place)
    worth = [1.0] * len(training) + [recipe.label_weight] * len(labelled)
    weights = torch.tensor(worth, device=network.place)
    file = checkpoints / f"{exact_digest(ascii(examples))}.safetensors"
    history: list[float] = []
    best: dict[str, torch.Tensor] = {}
    if saved := device.read_checkpoint(file):
        device.restore_training(network.model, optimizer, saved, whole=False)
        history, best = saved["history"].tolist(), device.section(saved, "best")

    def gradients(batch: Sequence[int]) -> tuple[torch.Tensor, ...]:
        chosen = list(batch)
        losses = cross_entropy(
            network([rows[at] for at in batch]), answers[chosen], reduction="none"
        )
        loss = losses @ weights[chosen] / recipe.batch
        return torch.autograd.grad(loss, parameters, materialize_grads=True)

    for epoch in range(len(history), recipe.epochs):
        # Seeded by the epoch, so that a resumed run ends exactly where an unbroken one does.
        chance = np.random.default_rng([seed, epoch])
        torch.manual_seed(int(chance.integers(2**31)))
        batches = device.shuffled_batches(lengths(rows), recipe.batch, chance)
        network.model.train()
        for step, batch in enumerate(batches):
            done = (epoch + (step + 0.5) / len(batches)) / recipe.epochs
            progress(done)
            pace = min(done / _WARM_UP, (1 - done) / (1 - _WARM_UP))
            optimizer.param_groups[0]["lr"] = recipe.learning_rate * pace
            device.step(optimizer, parameters, gradients, batch)
        network.model.eval()
        outputs = network.outputs(held_out, part(progress, done, done))
        history.append(float(np.mean(outputs.argmax(1) == [one.causal for one in development])))
        if history[-1] == max(history):
            best = {name: tensor.detach().cpu().clone() for name, tensor in learning.items()}
        state = device.training_state(network.model, optimizer, only=learning)
        state |= {f"best.{name}": tensor for name, tensor in best.items()}
        state["history"] = torch.tensor(history, dtype=torch.float64)
        device.write_checkpoint(file, state)
    return Tuned(recipe.encoder, recipe.most_tokens, best)


def _unfreeze(model: torch.nn.Module, top_layers: int) -> dict[str, torch.nn.Parameter]:
    """The parameters that learn. Those of the embeddings and the lower layers come first."""
    stacks = [one for one in model.modules() if isinstance(one, torch.nn.ModuleList)]
    if top_layers and stacks:
        first = next(max(stacks, key=len)[-top_layers:].parameters())
        for parameter in model.parameters():
            if parameter is first:
                break
            parameter.requires_grad_(False)
    return {name: one for name, one in model.named_parameters() if one.requires_grad}
