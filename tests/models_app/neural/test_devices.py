import subprocess
import sys

import pytest
import torch

from models_app.neural.devices import choose_device, has_kernels
from models_app.neural.precision import use_mixed_precision
from models_app.problems import Problem

NO_KERNEL = "CUDA error: no kernel image is available for execution on the device"


@pytest.fixture
def pretend(monkeypatch):
    """`gpus` has, for each card, what running a kernel on it raises, or None."""

    def install(gpus=(), mps=False, asked=""):
        def ones(size, device):
            if fault := gpus[device.index or 0]:
                raise RuntimeError(fault)
            return torch.zeros(size)

        monkeypatch.setattr(torch, "ones", ones)
        monkeypatch.setattr(torch.cuda, "is_available", lambda: bool(gpus))
        monkeypatch.setattr(torch.cuda, "device_count", lambda: len(gpus))
        monkeypatch.setattr(torch.backends.mps, "is_available", lambda: mps)
        monkeypatch.setenv("RIYU_DEVICE", asked)

    yield install
    has_kernels.cache_clear()


@pytest.mark.parametrize(
    ("machine", "expected"),
    [
        ({"gpus": [None], "mps": True}, "cuda"),
        ({"mps": True}, "mps"),
        ({}, "cpu"),
        ({"gpus": [None], "asked": "CPU"}, "cpu"),
        ({"gpus": [None, None], "asked": "cuda:1"}, "cuda:1"),
        ({"gpus": [NO_KERNEL]}, "cpu"),
        ({"gpus": [NO_KERNEL, None]}, "cuda:1"),
        ({"gpus": ["CUDA error: out of memory"]}, "cuda"),
    ],
)
def test_the_best_device_that_works_is_chosen_unless_one_is_named(machine, expected, pretend):
    pretend(**machine)
    assert choose_device() == torch.device(expected)


@pytest.mark.parametrize("asked", ["cuda", "mps", "abacus"])
def test_naming_an_absent_device_is_a_problem(asked, pretend):
    pretend(asked=asked)
    with pytest.raises(Problem, match=f"RIYU_DEVICE is {asked}, but this machine has only: cpu"):
        choose_device()


def test_naming_a_card_without_kernels_is_a_problem(pretend):
    pretend(gpus=[NO_KERNEL], asked="cuda")
    with pytest.raises(Problem, match="was not built for that GPU"):
        choose_device()


@pytest.mark.slow
def test_run_as_a_program_it_names_the_device(monkeypatch):
    monkeypatch.setenv("RIYU_DEVICE", "cpu")
    printed = subprocess.check_output([sys.executable, "-m", "models_app.neural.devices"])
    assert printed.split() == [b"CPU"]


@pytest.mark.parametrize(("native", "dtype"), [(True, torch.bfloat16), (False, torch.float32)])
def test_bfloat16_is_used_only_where_the_processor_has_it(native, dtype, monkeypatch):
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: {"avx512_bf16": native})
    with use_mixed_precision(torch.device("cpu")):
        assert (torch.ones(2, 2) @ torch.ones(2, 2)).dtype == dtype
