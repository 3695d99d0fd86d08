"""Trains and scores every neural recipe on the chosen device and on the CPU, and compares them.

    python -m benchmarks.device [--size N] [TASK:RECIPE ...]

It needs no download and no data. A gap is the mean difference between two sets of probabilities.
The loading gap is between the device and the CPU scoring the model that the device trained and
saved. The training gap is between that model and the one that the CPU trained. The spread is the
mean distance of the probabilities from their own mean, to show what the gaps are small beside.
Training is then interrupted and resumed, and on CUDA it is run with too little memory.
Exits with 1 if a gap is too wide.
"""

import argparse
import gc
import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from time import perf_counter

import numpy as np
import torch
import transformers

from benchmarks.device_trials import Trial, list_trials
from benchmarks.gist_encoding import cold_cache, describe_processor
from models_app.neural.devices import choose_device, describe_device

WIDEST_LOADING_GAP = 0.01
WIDEST_TRAINING_GAP = 0.03
# With dropout on, which a resumed run must draw as the unbroken one did.
RESUMED = {
    "gist:best": ",dropout=0.4",
    "gist:baseline-full": ",dropout=0.3",
    "gist:draft": ",dropout=0.1",
    "causal:baseline": "",
}
# With batches so large that they, and not the weights, take most of the memory.
CRAMPED = {"gist:draft": ",batch=32", "causal:baseline": ",batch=128"}
CRAMPED_SHARE = 0.7


@dataclass(frozen=True)
class Run:
    scores: np.ndarray
    training_seconds: float
    scoring_seconds: float
    # The most that torch held on a CUDA device.
    peak_bytes: int


@contextmanager
def start_cold(device: str) -> Iterator[None]:
    os.environ["RIYU_DEVICE"] = device
    gc.collect()
    if device.startswith("cuda"):
        torch.cuda.empty_cache()
        torch.cuda.reset_peak_memory_stats(device)
    with cold_cache():
        yield


def train_and_score(trial: Trial, device: str, saved: Path | None = None, **options: object) -> Run:
    trial.write_recipe()
    with start_cold(device):
        began = perf_counter()
        model = trial.train(**options)
        trained = perf_counter()
        scores = trial.score(model)
        scored = perf_counter()
    if saved:
        model.save(saved)
    peak = torch.cuda.max_memory_allocated(device) if device.startswith("cuda") else 0
    return Run(scores, trained - began, scored - trained, peak)


def measure_gap(first: np.ndarray, second: np.ndarray) -> float:
    return float(np.abs(first - second).mean())


def print_row(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def compare_with_cpu(trial: Trial, device: str) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        there = train_and_score(trial, device, Path(folder) / "model")
        with start_cold("cpu"):
            loading = measure_gap(there.scores, trial.score(trial.load(Path(folder) / "model")))
    here = there if device == "cpu" else train_and_score(trial, "cpu")
    training = measure_gap(there.scores, here.scores)
    agree = loading <= WIDEST_LOADING_GAP and training <= WIDEST_TRAINING_GAP
    print_row(
        trial.name,
        f"{there.training_seconds:.1f} / {here.training_seconds:.1f}",
        f"{there.scoring_seconds:.2f} / {here.scoring_seconds:.2f}",
        f"{there.peak_bytes / 1e6:,.0f}" if there.peak_bytes else "",
        *(f"{gap:.4f}" for gap in (loading, training)),
        f"{measure_gap(there.scores, there.scores.mean()):.3f}",
        "yes" if agree else "NO",
    )
    return agree


def check_resuming(trial: Trial, device: str) -> bool:
    reports: list[float] = []
    unbroken = train_and_score(trial, device, progress=reports.append)
    steps = len(reports)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)

        def stop_at_first_checkpoint(share: float) -> None:
            if any(path.is_file() and path.stat().st_size > 10**5 for path in folder.rglob("*")):
                raise InterruptedError

        with start_cold(device), suppress(InterruptedError):
            trial.train(progress=stop_at_first_checkpoint, checkpoints=folder)
        reports.clear()
        resumed = train_and_score(trial, device, progress=reports.append, checkpoints=folder)
    gap, saved = measure_gap(unbroken.scores, resumed.scores), steps - len(reports)
    print(f"{trial.name}, resumed: {saved} of {steps} steps not repeated; gap {gap:.4f}")
    return saved > 0 and gap <= WIDEST_LOADING_GAP


def check_halving(trial: Trial, device: str) -> bool:
    roomy = train_and_score(trial, device)
    allowed = CRAMPED_SHARE * roomy.peak_bytes
    index = torch.device(device).index
    torch.cuda.reset_accumulated_memory_stats(device)
    total = torch.cuda.get_device_properties(device).total_memory
    torch.cuda.set_per_process_memory_fraction(allowed / total, index)
    try:
        cramped = train_and_score(trial, device)
    finally:
        torch.cuda.set_per_process_memory_fraction(1.0, index)
    failures = torch.cuda.memory_stats(device)["num_ooms"]
    gap = measure_gap(roomy.scores, cramped.scores)
    print(
        f"{trial.name}, in {allowed / 1e6:,.0f} MB of the {roomy.peak_bytes / 1e6:,.0f} it wants: "
        f"memory ran out {failures} times; gap {gap:.4f}"
    )
    return failures > 0 and gap <= WIDEST_LOADING_GAP


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recipes", nargs="*", help="such as gist:best; by default, all")
    parser.add_argument("--size", type=int, default=1, help="multiplies the amount of data")
    options, began = parser.parse_args(), perf_counter()
    transformers.logging.disable_progress_bar()
    device = str(choose_device())
    with tempfile.TemporaryDirectory() as encoders:
        known = {trial.name: trial for trial in list_trials(options.size, Path(encoders))}
        if unknown := set(options.recipes) - known.keys():
            parser.error(f"no such recipe: {', '.join(unknown)}. Choose from: {', '.join(known)}")
        trials = [known[name] for name in options.recipes or known]
        print(f"Device: {describe_device(choose_device())}. CPU: {describe_processor()}.")
        print(f"torch {torch.__version__}, transformers {transformers.__version__}\n")
        # Loads the libraries, which would otherwise count against the first recipe.
        train_and_score(replace(known["gist:bilstm"], size=1), device)
        times = [f"{work}, s (device / CPU)" for work in ("Training", "Scoring")]
        print_row("Recipe", *times, "GPU MB", "Loading gap", "Training gap", "Spread", "Agree")
        print_row(*["---"] * 8)
        passed = [compare_with_cpu(trial, device) for trial in trials]
        print()
        cramped = CRAMPED if device.startswith("cuda") else {}
        for check, changes in ((check_resuming, RESUMED), (check_halving, cramped)):
            passed += [
                check(replace(trial, size=1, changes=changes[trial.name]), device)
                for trial in trials
                if trial.name in changes
            ]
    print(f"\n{sum(passed)} of {len(passed)} checks passed, in {perf_counter() - began:.0f} s.")
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
