"""A causal classifier: grammar cues, wording and, in some recipes, a transformer, added up."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Self

import numpy as np

from models_app.causal.frozen import Frozen
from models_app.causal.linear import WEIGHTS_FILE, Linear, damaged, read_linear, train_linear
from models_app.causal.pairs import Labelled, Pair
from models_app.causal.recipes import Recipe
from models_app.progress import Progress, part, silent

if TYPE_CHECKING:
    from models_app.causal.tuned import Tuned

_NEURAL_FILE = "neural.json"


@dataclass(frozen=True)
class Verdicts:
    log_odds: np.ndarray
    confidence: np.ndarray
    # Whether every member is on the same side.
    agreed: np.ndarray


@dataclass(frozen=True, eq=False)
class Committee:
    linear: Linear
    neural: "Frozen | Tuned | None" = None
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
        recipe: Recipe,
        seed: int,
    ) -> Self:
        """People's labels enter only a fine-tuned member here. `teach` brings them to the rest."""
        middle = 1.0 if recipe.neural == "none" else 0.03
        linear, rest = Linear.blank(), part(progress, middle, 1)
        if recipe.linear:
            first = part(progress, 0, middle)
            linear = train_linear(training, development, first, recipe=recipe, seed=seed)
        if recipe.neural == "frozen":
            frozen = Frozen.train(training, development, recipe, seed, rest)
            return cls(linear, frozen, recipe.neural_weight)
        if recipe.neural == "tuned":
            from models_app.causal.tuning import fine_tune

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
        return bool(self.neural and self.neural.kind == "tuned")

    def without_cues(self) -> Self:
        """What was learnt from self-made labels, which know nothing of the cues."""
        return replace(self, linear=replace(self.linear, cues=Linear.blank().cues))

    def write(self, folder: Path) -> None:
        self.linear.write(folder / WEIGHTS_FILE)
        if self.neural:
            self.neural.write(folder)
            record = {
                "kind": self.neural.kind,
                "encoder": self.neural.encoder,
                "most_tokens": getattr(self.neural, "most_tokens", None),
                "marks_segments": getattr(self.neural, "marks_segments", None),
                "weight": self.neural_weight,
            }
            (folder / _NEURAL_FILE).write_text(json.dumps(record, indent=1), encoding="utf-8")

    @classmethod
    def read(cls, folder: Path, has_neural: bool) -> Self:
        linear = read_linear(folder / WEIGHTS_FILE)
        if not has_neural:
            return cls(linear)
        try:
            record = json.loads((folder / _NEURAL_FILE).read_text(encoding="utf-8"))
            encoder, weight = str(record["encoder"]), float(record["weight"])
            most_tokens = None if record["kind"] == Frozen.kind else int(record["most_tokens"])
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise damaged(folder / _NEURAL_FILE) from error
        if most_tokens is None:
            return cls(linear, Frozen.read(folder, encoder), weight)
        from models_app.causal.tuned import Tuned

        marks_segments = bool(record.get("marks_segments"))
        return cls(linear, Tuned.read(folder, encoder, most_tokens, marks_segments), weight)
