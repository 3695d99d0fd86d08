from dataclasses import replace

import pytest
import torch
from torch import nn
from torch.nn.utils import parameters_to_vector

from models_app.neural.training import NetTrainingPlan, train_network
from models_app.problems import Problem
from models_app.progress import silent

ROWS = torch.randn(16, 3, generator=torch.Generator().manual_seed(0))


def train(*, fits=99, dropout=0.0, optimizer=torch.optim.SGD, checkpoint=None, **changes):
    """The weights and the scores. Over `fits` rows, memory runs out between the two layers."""
    torch.manual_seed(0)
    network = nn.Sequential(nn.Linear(3, 4), nn.Dropout(dropout), nn.Linear(4, 1))

    def run_out(gradient):
        if len(gradient) > fits:
            raise torch.OutOfMemoryError

    def sum_loss(batch):
        hidden = network[:2](ROWS[batch])
        hidden.register_hook(run_out)
        return (network[2](hidden)[:, 0] - ROWS[batch, 0]).square().sum()

    plan = NetTrainingPlan(
        epochs=4,
        make_batches=lambda chance: chance.permutation(16).reshape(2, 8).tolist(),
        sum_loss=sum_loss,
        # Small enough not to be clipped, which would hide a gradient counted twice.
        weigh_batch=lambda batch: 100,
        score_epoch=lambda loss: -loss,
    )
    stepper = optimizer(network.parameters(), 0.1)
    scores = train_network(network, stepper, replace(plan, **changes), 0, silent, checkpoint)
    return parameters_to_vector(network.parameters()), scores


def test_memory_that_runs_out_halfway_through_the_gradients_counts_none_twice():
    torch.testing.assert_close(train(fits=3), train(), rtol=1e-5, atol=1e-6)


def test_memory_that_runs_out_on_one_item_is_a_problem():
    with pytest.raises(Problem, match="Memory ran out"):
        train(fits=0)


def test_training_stops_when_patience_runs_out_and_keeps_the_best_epoch():
    merits = iter([0.3, 0.6, 0.5, 0.4, 0.9])
    weights, scores = train(epochs=9, patience=2, score_epoch=lambda loss: next(merits))
    assert scores == [0.3, 0.6, 0.5, 0.4]
    assert torch.equal(weights, train(epochs=2)[0])


def test_training_goes_on_from_a_checkpoint_as_if_unbroken(tmp_path):
    settings, file = {"dropout": 0.3, "optimizer": torch.optim.Adam}, tmp_path / "run" / "last"
    train(epochs=2, checkpoint=file, **settings)
    losses = []
    resumed = train(
        checkpoint=file, score_epoch=lambda loss: losses.append(loss) or -loss, **settings
    )
    torch.testing.assert_close(resumed, train(**settings), rtol=0, atol=0)
    assert len(losses) == 2
    assert list(file.parent.iterdir()) == [file]


def test_a_damaged_checkpoint_starts_the_work_again(tmp_path):
    (tmp_path / "cut").write_bytes(b"\x10\0\0")
    torch.testing.assert_close(train(checkpoint=tmp_path / "cut"), train(), rtol=0, atol=0)


def test_two_parameters_with_one_gradient_are_clipped_once():
    pair = nn.ParameterList([torch.zeros(2), torch.zeros(2)])
    plan = NetTrainingPlan(
        epochs=1,
        make_batches=lambda chance: [[0]],
        sum_loss=lambda batch: (pair[0] + pair[1]) @ torch.tensor([5.0, 5.0]),
        weigh_batch=len,
    )
    train_network(pair, torch.optim.SGD(pair.parameters(), 1), plan, 0, silent, None)
    assert parameters_to_vector(pair.parameters()).tolist() == pytest.approx([-0.5] * 4)
