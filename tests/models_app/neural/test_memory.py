import pytest
import torch

from models_app.neural.memory import run_in_halves
from models_app.problems import Problem


@pytest.mark.parametrize(
    "error",
    [
        torch.OutOfMemoryError(),
        MemoryError(),
        RuntimeError("MPS backend out of memory"),
        RuntimeError("CUDA error: CUBLAS_STATUS_ALLOC_FAILED when calling `cublasCreate(handle)`"),
        RuntimeError("cuDNN error: CUDNN_STATUS_ALLOC_FAILED"),
        RuntimeError("cuDNN error: CUDNN_STATUS_INTERNAL_ERROR_DEVICE_ALLOCATION_FAILED"),
    ],
)
def test_a_batch_is_halved_until_it_fits(error):
    def work(batch):
        if len(batch) > 2:
            raise error
        return list(batch)

    assert list(run_in_halves(work, range(7))) == [[0], [1, 2], [3, 4], [5, 6]]


def test_an_item_that_never_fits_is_a_problem():
    with pytest.raises(Problem, match="Memory ran out"):
        list(run_in_halves(lambda batch: torch.empty(2**60, dtype=torch.uint8), [1, 2]))


def test_other_errors_pass_through():
    with pytest.raises(RuntimeError, match="size"):
        list(run_in_halves(lambda batch: torch.ones(2) @ torch.ones(3), [1, 2]))
