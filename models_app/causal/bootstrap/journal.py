"""What one bootstrap has done so far, on disk, so that it goes on after a kill or a wait."""

import json
import shutil
from collections.abc import Callable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from models_app.causal.bootstrap.mined_documents import MinedPair
from models_app.causal.bootstrap.selection import Selection
from models_app.causal.bootstrap.training_pairs import TrainingPairs
from models_app.causal.pairs import Pair
from models_app.causal.scorers.classifier import PairClassifier
from models_app.core.model_files import new_model_folder

_RECORD = "record.json"
_GROUPS = ("positives", "unlabelled", "hard_negatives")


@dataclass(frozen=True)
class Round:
    # Figures only, fit for a model's card.
    report: dict[str, Any]
    # By set and outcome; see `evaluation.sample_outcomes`.
    examples: dict[str, Any]
    classifier: PairClassifier


@dataclass(frozen=True)
class Journal:
    """Each step is done once: its result is read back if it is there."""

    folder: Path

    def training_pairs(self, make: Callable[[], TrainingPairs]) -> TrainingPairs:
        if not (record := self._read("harvest")):
            found = make()
            self._write("harvest", asdict(found) | {"barred": sorted(found.barred)})
            return found
        positives, unlabelled, negatives = (
            [
                MinedPair(Pair(**one["pair"]), one["likeness"], one["sentence"])
                for one in record[group]
            ]
            for group in _GROUPS
        )
        return TrainingPairs(
            record["mined"], positives, unlabelled, negatives, set(record["barred"])
        )

    def selection(self, number: int, make: Callable[[], Selection]) -> Selection:
        if record := self._read(f"selection-{number}"):
            return Selection(**record)
        self._write(f"selection-{number}", asdict(selection := make()))
        return selection

    def round(self, number: int, make: Callable[[Path], Round]) -> Round:
        """`make` is given a folder for checkpoints within the round."""
        name, scratch = f"round-{number}", self.folder / "training"
        if record := self._read(name):
            classifier = PairClassifier.read(self.folder / name, record["neural"])
            return Round(record["report"], record["examples"], classifier)
        done = make(scratch)
        neural = bool(done.classifier.neural)
        record = {"report": done.report, "examples": done.examples, "neural": neural}
        self._write(name, record, done.classifier)
        shutil.rmtree(scratch, ignore_errors=True)
        return done

    def has_round(self, number: int) -> bool:
        return (self.folder / f"round-{number}").exists()

    def _read(self, name: str) -> Any:
        file = self.folder / name / _RECORD
        return json.loads(file.read_text(encoding="ascii")) if file.exists() else None

    def _write(
        self, name: str, record: dict[str, Any], classifier: PairClassifier | None = None
    ) -> None:
        with new_model_folder(self.folder / name) as draft:
            (draft / _RECORD).write_text(json.dumps(record), encoding="ascii")
            if classifier:
                classifier.write(draft)
