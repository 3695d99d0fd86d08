"""One system with one seed: trained, tested, and kept on disk so that it is never done twice."""

import json
import shutil
import time
from dataclasses import asdict, dataclass
from pathlib import Path
from uuid import uuid4

from models_app.digests import exact_digest
from models_app.gist.evaluation.experiments.data import ExperimentData
from models_app.gist.evaluation.experiments.systems import RecipeToTrain, System
from models_app.gist.evaluation.measures import count_clauses, excerpt, rouge
from models_app.progress import Progress, part


@dataclass(frozen=True)
class RunResult:
    seed: int
    judgments: int
    # For each test judgment, by its wording digest.
    spans: dict[str, list[list[int]]]
    # A row of `measures.count_clauses` for each.
    counts: list[list[int]]
    rouge: dict[str, float]
    # From the model's card, to choose by.
    dev_f1: float | None
    # Test judgments that the model or its base was trained on.
    seen: int
    # train, train_cpu, predict and predict_cpu. A card records no CPU time.
    seconds: dict[str, float]


def run_file(system: System, data: ExperimentData, seed: int, folder: Path) -> Path:
    inputs = [system.depends_on(data, seed), data.fingerprints["test"]]
    return folder / "runs" / f"{exact_digest(json.dumps(inputs, sort_keys=True))}.json"


def read_result(file: Path) -> RunResult | None:
    """None if it is missing or damaged: the run is then done again."""
    try:
        return RunResult(**json.loads(file.read_text(encoding="utf-8")))
    except (OSError, ValueError, TypeError):
        return None


def train_and_test(
    system: System, data: ExperimentData, seed: int, file: Path, progress: Progress
) -> RunResult:
    checkpoints = file.with_suffix(".checkpoints")
    texts = [example.text for example in data.test.values()]
    began = _clocks()
    model = system.model(data, seed, checkpoints, part(progress, 0, 0.9))
    ready = _clocks()
    spans = [prediction.spans for prediction in model.predict(texts, part(progress, 0.9, 1))]
    done = _clocks()
    card = model.card
    seconds = {"predict": done[0] - ready[0], "predict_cpu": done[1] - ready[1]}
    if isinstance(system, RecipeToTrain):
        seconds |= {"train": ready[0] - began[0], "train_cpu": ready[1] - began[1]}
    elif card.seconds is not None:
        seconds["train"] = card.seconds
    run = RunResult(
        seed=card.seed,
        judgments=card.judgments,
        spans={key: list(map(list, found)) for key, found in zip(data.test, spans, strict=True)},
        counts=count_clauses(texts, spans, data.truth).tolist(),
        rouge=rouge(list(map(excerpt, texts, spans)), [one.gist for one in data.test.values()]),
        dev_f1=card.scores.get("f1") if card.measured_by == "dev" else None,
        seen=len(data.test.keys() & card.documents),
        seconds=seconds,
    )
    write_atomically(file, json.dumps(asdict(run)))
    shutil.rmtree(checkpoints, ignore_errors=True)
    return run


def write_atomically(file: Path, content: str) -> None:
    """So that a killed experiment leaves the file as it was."""
    file.parent.mkdir(parents=True, exist_ok=True)
    unfinished = file.with_name(f".{uuid4().hex}.part")
    unfinished.write_text(content + "\n", encoding="utf-8")
    unfinished.replace(file)


def _clocks() -> tuple[float, float]:
    return time.perf_counter(), time.process_time()
