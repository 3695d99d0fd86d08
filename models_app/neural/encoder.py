"""Runs a frozen transformer over many short texts."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np
import torch

from models_app.neural.batches import batches_by_length
from models_app.neural.devices import choose_device
from models_app.neural.memory import move_to_device, run_in_halves
from models_app.neural.precision import choose_dtype
from models_app.neural.pretrained import identity, load_model, load_tokenizer
from models_app.neural.quantizing import quantize

MOST_TOKENS = 512
# A CPU is quickest while a batch's activations stay in its cache; a GPU wants to be filled.
_CPU_BATCH_TOKENS = {torch.bfloat16: 1024, torch.float32: 256}
_GPU_BATCH_TOKENS = 16384
# A fictional passage, which shows how large each channel gets.
_SAMPLE = (
    "按法院認定事實,應依證據,不得僅憑推測(刑事訴訟法第154條第2項參照)。上訴意旨略以:"
    "伊於民國110年3月5日並未到場,原判決「採證違法」等語;惟查,證人甲、乙所述相符,自難認為有理由。"
)


class Encoder:
    def __init__(self, name: str, device: torch.device) -> None:
        self.device = device
        self.tokenizer = load_tokenizer(name)
        dtype = choose_dtype(device)
        self.model = move_to_device(load_model(name).to(dtype), device).eval()
        self.budget = _CPU_BATCH_TOKENS[dtype] if device.type == "cpu" else _GPU_BATCH_TOKENS
        # XLNet has no limit, and says so with -1.
        positions = getattr(self.model.config, "max_position_embeddings", -1)
        self.most_tokens = min(
            MOST_TOKENS,
            self.tokenizer.model_max_length,
            positions if positions > 0 else MOST_TOKENS,
        )
        quantize(self.model, lambda: list(self.encode([_SAMPLE])))

    def encode(self, texts: Sequence[str]) -> Iterator[dict[str, np.ndarray]]:
        """The vectors of the texts, a batch at a time and the longest first."""
        tokens = self.tokenizer(list(texts), truncation=True, max_length=self.most_tokens)
        ids = tokens["input_ids"]

        def work(batch: Sequence[int]) -> dict[str, np.ndarray]:
            vectors = self._vectors([ids[index] for index in batch])
            return {texts[index]: row for index, row in zip(batch, vectors, strict=True)}

        for batch in batches_by_length([len(row) for row in ids], self.budget):
            yield from run_in_halves(work, batch)

    @torch.inference_mode()
    def _vectors(self, rows: list[list[int]]) -> np.ndarray:
        padded = self.tokenizer.pad({"input_ids": rows}, return_tensors="pt").to(self.device)
        ids, mask = padded["input_ids"], padded["attention_mask"]
        layers = self.model(ids, attention_mask=mask, output_hidden_states=True).hidden_states
        # [CLS] comes first for BERT and its kin, and last for XLNet.
        at = (ids == self.tokenizer.cls_token_id).int().argmax(1)
        weights = (mask / mask.sum(1, keepdim=True)).unsqueeze(1)
        vectors = [
            layers[-1][torch.arange(len(rows)), at].float(),
            (weights @ layers[-1].float())[:, 0],
            (weights @ layers[2 * len(layers) // 3].float())[:, 0],
        ]
        return torch.stack(vectors, 1).half().cpu().numpy()


def encoder_named(name: str) -> Encoder:
    """The last one used stays loaded."""
    return _loaded(name, identity(name), choose_device())


@lru_cache(maxsize=1)
def _loaded(name: str, version: str, device: torch.device) -> Encoder:
    return Encoder(name, device)
