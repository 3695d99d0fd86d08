"""A causal classifier: grammar cues, wording and, in some recipes, a transformer, added up."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Self

import numpy as np

from models_app.causal.pairs import Labelled, Pair
from models_app.causal.recipes import CausalRecipe
from models_app.causal.scorers.frozen_encoder import FrozenEncoderScorer
from models_app.causal.scorers.linear import (
    WEIGHTS_FILE,
    LinearScorer,
    read_linear,
    train_linear,
)
from models_app.core.model_files import reading_json, write_json
from models_app.progress import Progress, part, silent

if TYPE_CHECKING:
    from models_app.causal.scorers.tuned_encoder import TunedEncoderScorer

_NEURAL_FILE = "neural.json"


@dataclass(frozen=True)
class Verdicts:
    log_odds: np.ndarray
    confidence: np.ndarray
    # Whether every member is on the same side.
    agreed: np.ndarray


@dataclass(frozen=True, eq=False)
class PairClassifier:
    linear: LinearScorer
    neural: "FrozenEncoderScorer | TunedEncoderScorer | None" = None
    neural_weight: float = 0.0

    @classmethod
    def train(
        cls,
        training: Sequence[Labelled],
        labelled: Sequence[Labelled],
        development: Sequence[Labelled],
        progress: Progress,
        checkpoints: Path,
        *,
        recipe: CausalRecipe,
        seed: int,
    ) -> Self:
        """Here, people's labels reach only a fine-tuned member. See `fit_to_labels`."""
        middle = 1.0 if recipe.neural == "none" else 0.03
        linear, rest = LinearScorer.blank(), part(progress, middle, 1)
        if recipe.linear:
            first = part(progress, 0, middle)
            linear = train_linear(training, development, first, recipe=recipe, seed=seed)
        if recipe.neural == "frozen":
            frozen = FrozenEncoderScorer.train(training, development, recipe, seed, rest)
            return cls(linear, frozen, recipe.neural_weight)
        if recipe.neural == "tuned":
            from models_app.causal.scorers.fine_tuning import fine_tune

            tuned = fine_tune(training, labelled, development, recipe, seed, rest, checkpoints)
            return cls(linear, tuned, recipe.neural_weight)
        return cls(linear)

    def log_odds(self, pairs: Sequence[Pair], progress: Progress = silent) -> np.ndarray:
        return self.verdicts(pairs, progress).log_odds

    def verdicts(self, pairs: Sequence[Pair], progress: Progress = silent) -> Verdicts:
        """Confidence is the size of the log-odds; for a net alone, its winning node's raw value."""
        votes, outputs = self.linear.votes(pairs), None
        if self.neural and pairs:
            outputs = self.neural.outputs(pairs, progress)
            votes = np.vstack([votes, self.neural_weight * (outputs[:, 1] - outputs[:, 0])])
        log_odds = votes.sum(axis=0)
        agreed = (votes.min(axis=0) >= 0) | (votes.max(axis=0) <= 0)
        if outputs is not None and self.is_fine_tuned and not votes[:2].any():
            return Verdicts(log_odds, outputs.max(axis=1), agreed)
        return Verdicts(log_odds, np.abs(log_odds), agreed)

    @property
    def is_fine_tuned(self) -> bool:
        return bool(self.neural and self.neural.method == "tuned")

    def without_cues(self) -> Self:
        """What was learnt from self-made labels, which know nothing of the cues."""
        return replace(self, linear=replace(self.linear, cues=LinearScorer.blank().cues))

    def write(self, folder: Path) -> None:
        self.linear.write(folder / WEIGHTS_FILE)
        if self.neural:
            self.neural.write(folder)
            record = {
                "kind": self.neural.method,
                "encoder": self.neural.encoder,
                "most_tokens": getattr(self.neural, "most_tokens", None),
                "marks_segments": getattr(self.neural, "marks_segments", None),
                "weight": self.neural_weight,
            }
            write_json(folder / _NEURAL_FILE, record)

    @classmethod
    def read(cls, folder: Path, has_neural: bool) -> Self:
        linear = read_linear(folder / WEIGHTS_FILE)
        if not has_neural:
            return cls(linear)
        with reading_json(folder / _NEURAL_FILE) as record:
            encoder, weight = str(record["encoder"]), float(record["weight"])
            most_tokens = (
                None if record["kind"] == FrozenEncoderScorer.method else int(record["most_tokens"])
            )
        if most_tokens is None:
            return cls(linear, FrozenEncoderScorer.read(folder, encoder), weight)
        from models_app.causal.scorers.tuned_encoder import TunedEncoderScorer

        marks_segments = bool(record.get("marks_segments"))
        return cls(
            linear, TunedEncoderScorer.read(folder, encoder, most_tokens, marks_segments), weight
        )
