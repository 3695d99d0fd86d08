"""Fine-tunes a pair classifier."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch.nn.functional import cross_entropy

from models_app.causal.pairs import Labelled
from models_app.causal.recipes import CausalRecipe
from models_app.causal.scorers.tuned_encoder import PairNetwork, TunedEncoderScorer, lengths
from models_app.digests import exact_digest
from models_app.neural.batches import shuffled_batches
from models_app.neural.checkpoints import copy_to_cpu, learning_weights
from models_app.neural.training import NetTrainingPlan, train_network
from models_app.progress import Progress

_WARM_UP = 0.1


def fine_tune(
    training: Sequence[Labelled],
    labelled: Sequence[Labelled],
    development: Sequence[Labelled],
    recipe: CausalRecipe,
    seed: int,
    progress: Progress,
    checkpoints: Path,
) -> TunedEncoderScorer:
    """The weights after the epoch that was most accurate on `development`."""
    torch.manual_seed(seed)
    network = PairNetwork(recipe.encoder, recipe.most_tokens, marks_segments=True)
    _freeze_lower_layers(network.model, recipe.tuned_layers)
    examples = [*training, *labelled]
    rows, held_out = (
        network.tokens([one.pair for one in some]) for some in (examples, development)
    )
    answers = torch.tensor([int(one.causal) for one in examples], device=network.place)
    worth = [1.0] * len(training) + [recipe.label_weight] * len(labelled)
    weights = torch.tensor(worth, device=network.place)
    shares = [0.0]

    def report(done: float) -> None:
        shares.append(done)
        progress(done)

    def sum_loss(batch: Sequence[int]) -> torch.Tensor:
        chosen = list(batch)
        outputs = network([rows[at] for at in batch])
        return cross_entropy(outputs, answers[chosen], reduction="none") @ weights[chosen]

    def measure_accuracy(training_loss: float) -> float:
        # Progress stands still here, but is reported, so that the run can be cancelled.
        outputs = network.outputs(held_out, lambda done: progress(shares[-1]))
        return float(np.mean(outputs.argmax(1) == [one.causal for one in development]))

    plan = NetTrainingPlan(
        epochs=recipe.epochs,
        make_batches=lambda chance: shuffled_batches(lengths(rows), recipe.batch, chance),
        sum_loss=sum_loss,
        weigh_batch=lambda batch: recipe.batch,
        schedule=lambda done: min(done / _WARM_UP, (1 - done) / (1 - _WARM_UP)),
        score_epoch=measure_accuracy,
    )
    learning = learning_weights(network.model)
    optimizer = torch.optim.AdamW(learning.values(), recipe.learning_rate)
    checkpoint = checkpoints / f"{exact_digest(ascii(examples))}.safetensors"
    train_network(network.model, optimizer, plan, seed, report, checkpoint)
    return TunedEncoderScorer(
        recipe.encoder, recipe.most_tokens, network.marks_segments, copy_to_cpu(learning)
    )


def _freeze_lower_layers(model: torch.nn.Module, top_layers: int) -> None:
    """The parameters of the embeddings and the lower layers come first."""
    stacks = [one for one in model.modules() if isinstance(one, torch.nn.ModuleList)]
    if top_layers and stacks:
        first = next(max(stacks, key=len)[-top_layers:].parameters())
        for parameter in model.parameters():
            if parameter is first:
                break
            parameter.requires_grad_(False)
