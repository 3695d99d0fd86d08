import pytest
import torch

from models_app import device
from models_app.problems import Problem

CPU = torch.device("cpu")


def pretend(monkeypatch, *, gpus=0, mps=False, asked=""):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: gpus > 0)
    monkeypatch.setattr(torch.cuda, "device_count", lambda: gpus)
    monkeypatch.setattr(torch.backends.mps, "is_available", lambda: mps)
    monkeypatch.setenv("RIYU_DEVICE", asked)


@pytest.mark.parametrize(
    ("machine", "expected"),
    [
        ({"gpus": 1, "mps": True}, "cuda"),
        ({"mps": True}, "mps"),
        ({}, "cpu"),
        ({"gpus": 1, "asked": "CPU"}, "cpu"),
        ({"gpus": 2, "asked": "cuda:1"}, "cuda:1"),
    ],
)
def test_the_best_device_is_chosen_unless_one_is_named(machine, expected, monkeypatch):
    pretend(monkeypatch, **machine)
    assert device.choose_device() == torch.device(expected)


@pytest.mark.parametrize("asked", ["cuda", "mps", "abacus"])
def test_naming_an_absent_device_is_a_problem(asked, monkeypatch):
    pretend(monkeypatch, asked=asked)
    with pytest.raises(Problem, match=f"RIYU_DEVICE is {asked}, but this machine has only: cpu"):
        device.choose_device()


@pytest.mark.parametrize(("native", "dtype"), [(True, torch.bfloat16), (False, torch.float32)])
def test_bfloat16_is_used_only_where_the_processor_has_it(native, dtype, monkeypatch):
    monkeypatch.setattr(torch.cpu, "_is_avx512_bf16_supported", lambda: native)
    with device.autocast(CPU):
        assert (torch.ones(2, 2) @ torch.ones(2, 2)).dtype == dtype


def test_batches_hold_like_lengths_within_the_budget():
    assert device.batches_by_length([2, 50, 5, 2, 4, 3], 10) == [[1], [2, 4], [5, 0, 3]]
    assert device.batches_by_length([], 10) == []


@pytest.mark.parametrize(
    "error", [torch.OutOfMemoryError(), MemoryError(), RuntimeError("MPS backend out of memory")]
)
def test_a_batch_is_halved_until_it_fits(error):
    def work(batch):
        if len(batch) > 2:
            raise error
        return list(batch)

    assert list(device.in_halves(work, range(7))) == [[0], [1, 2], [3, 4], [5, 6]]


def test_an_item_that_never_fits_is_a_problem():
    with pytest.raises(Problem, match="Memory ran out"):
        list(device.in_halves(lambda batch: torch.empty(2**60, dtype=torch.uint8), [1, 2]))


def test_other_errors_pass_through():
    with pytest.raises(RuntimeError, match="size"):
        list(device.in_halves(lambda batch: torch.ones(2) @ torch.ones(3), [1, 2]))


def test_training_goes_on_from_a_checkpoint_as_if_unbroken(tmp_path):
    def step(model, optimizer):
        optimizer.zero_grad()
        model(torch.ones(3)).square().sum().backward()
        optimizer.step()

    models = [torch.nn.Linear(3, 2) for _ in range(2)]
    first, second = ((model, torch.optim.Adam(model.parameters(), 0.1)) for model in models)
    step(*first)
    device.write_checkpoint(tmp_path / "run" / "last", device.training_state(*first))
    device.restore_training(*second, device.read_checkpoint(tmp_path / "run" / "last"))
    step(*first)
    step(*second)
    assert torch.equal(models[0].weight, models[1].weight)
    assert [path.name for path in (tmp_path / "run").iterdir()] == ["last"]


def test_a_missing_or_damaged_checkpoint_is_empty(tmp_path):
    (tmp_path / "cut").write_bytes(b"\x10\0\0")
    assert device.read_checkpoint(tmp_path / "cut") == {}
    assert device.read_checkpoint(tmp_path / "absent") == {}
