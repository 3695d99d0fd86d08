"""A transformer fine-tuned to read two clauses together, with an output node for each answer."""

import os
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, Self

import numpy as np
import torch
from safetensors import SafetensorError
from safetensors.torch import save_file

from models_app.causal.pairs import Pair
from models_app.causal.scorers.frozen_encoder import tokenizable
from models_app.core.model_files import damaged_file
from models_app.neural.batches import batches_by_length
from models_app.neural.checkpoints import read_weights
from models_app.neural.devices import choose_device
from models_app.neural.memory import move_to_device, run_in_halves
from models_app.neural.precision import use_mixed_precision
from models_app.neural.pretrained import load_model, load_tokenizer
from models_app.problems import Problem, gettext_noop
from models_app.progress import Progress

_FILE = "tuned.safetensors"
_BATCH_TOKENS = {"cpu": 1024}
_GPU_BATCH_TOKENS = 16384


class PairNetwork:
    def __init__(self, encoder: str, most_tokens: int, marks_segments: bool) -> None:
        self.place = choose_device()
        self.tokenizer = load_tokenizer(encoder)
        self.most_tokens = min(most_tokens, self.tokenizer.model_max_length)
        model = load_model(
            encoder,
            "AutoModelForSequenceClassification",
            num_labels=2,
            ignore_mismatched_sizes=True,
        )
        self.model = move_to_device(model.float(), self.place).eval()
        self.marks_segments = marks_segments and getattr(model.config, "type_vocab_size", 0) > 1

    def tokens(self, pairs: Sequence[Pair]) -> list[dict[str, Any]]:
        """Japanese puts the predicate last, so a long clause loses its beginning."""
        self.tokenizer.truncation_side = "left"
        causes = [tokenizable(pair.cause) for pair in pairs]
        effects = [tokenizable(pair.effect) for pair in pairs]
        columns = self.tokenizer(
            causes,
            effects,
            truncation=True,
            max_length=self.most_tokens,
            # Left to itself (None), BertJapaneseTokenizer gives both clauses as one segment.
            return_token_type_ids=self.marks_segments or None,
        )
        return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]

    def __call__(self, rows: Sequence[dict[str, Any]]) -> torch.Tensor:
        padded = self.tokenizer.pad(list(rows), return_tensors="pt").to(self.place)
        with use_mixed_precision(self.place):
            return self.model(**padded).logits.float()

    @torch.no_grad()
    def outputs(self, rows: Sequence[dict[str, Any]], progress: Progress) -> np.ndarray:
        def work(batch: Sequence[int]) -> tuple[Sequence[int], np.ndarray]:
            return batch, self([rows[at] for at in batch]).cpu().numpy()

        found = np.zeros((len(rows), 2))
        budget = _BATCH_TOKENS.get(self.place.type, _GPU_BATCH_TOKENS)
        batches = batches_by_length(lengths(rows), budget)
        for done, batch in enumerate(batches):
            progress(done / len(batches))
            for some, logits in run_in_halves(work, batch):
                found[list(some)] = logits
        return found


def lengths(rows: Sequence[dict[str, Any]]) -> list[int]:
    return [len(row["input_ids"]) for row in rows]


@dataclass(frozen=True, eq=False)
class TunedEncoderScorer:
    method: ClassVar[str] = "tuned"
    encoder: str
    most_tokens: int
    # Whether training asked the tokenizer which clause each token is in. Scoring does the same.
    marks_segments: bool
    # Only what fine-tuning changed. The rest is the encoder's.
    weights: dict[str, torch.Tensor]
    source: Path | None = None

    def outputs(self, pairs: Sequence[Pair], progress: Progress) -> np.ndarray:
        return self._network.outputs(self._network.tokens(pairs), progress)

    @cached_property
    def _network(self) -> PairNetwork:
        network = PairNetwork(self.encoder, self.most_tokens, self.marks_segments)
        own = network.model.state_dict()
        if any(name not in own or own[name].shape != t.shape for name, t in self.weights.items()):
            raise Problem(
                gettext_noop("%(name)s is not the encoder that this model was trained with."),
                name=self.encoder,
            )
        network.model.load_state_dict(self.weights, strict=False)
        return network

    def write(self, folder: Path) -> None:
        """Versions that differ only in what labels taught share one copy of these weights."""
        if not (self.source and self.source.exists()):
            save_file(self.weights, folder / _FILE)
            return
        try:
            os.link(self.source, folder / _FILE)
        except OSError:
            # Another disk, or one without links, such as exFAT.
            shutil.copyfile(self.source, folder / _FILE)

    @classmethod
    def read(cls, folder: Path, encoder: str, most_tokens: int, marks_segments: bool) -> Self:
        try:
            return cls(
                encoder, most_tokens, marks_segments, read_weights(folder / _FILE), folder / _FILE
            )
        except (OSError, SafetensorError) as error:
            raise damaged_file(folder / _FILE) from error
