"""What a quick update needs of one item. Working it out is most of the cost, so it is stored."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from safetensors.numpy import load, save
from scipy import sparse

# Change it with `to_bytes`, so that what was stored in another form is worked out anew.
STORED_FORM = "safetensors 1"


@dataclass(frozen=True, eq=False)
class ItemFeatures:
    """An item has units, which are each labelled: one pair, or the sentences of a judgment."""

    # For each unit: the base model's log-odds, its span of the text, and what it counts for.
    log_odds: np.ndarray
    spans: np.ndarray
    sizes: np.ndarray
    # Rows of features, each scaled by how far its weight may be expected to move.
    rows: sparse.csr_array
    # How much of each row every unit gets, so that units can share one.
    mixing: sparse.csr_array
    # So many of the last rows describe the item as a whole.
    whole_item_rows: int = 0
    # Items of one category share a cut between yes and no.
    category: str = ""

    def to_bytes(self) -> bytes:
        arrays = {"log_odds": self.log_odds, "spans": self.spans, "sizes": self.sizes}
        for name, matrix in (("rows", self.rows), ("mixing", self.mixing)):
            parts = matrix.data, matrix.indices, matrix.indptr, np.array(matrix.shape)
            arrays |= {f"{name}{at}": part for at, part in enumerate(parts)}
        arrays["whole"] = np.array([self.whole_item_rows])
        arrays["category"] = np.frombuffer(self.category.encode(), np.uint8)
        # Every update reads hundreds of these, and an npz takes many times as long to open.
        return save({name: np.ascontiguousarray(array) for name, array in arrays.items()})

    @classmethod
    def from_bytes(cls, content: bytes) -> Self:
        saved = load(content)
        rows, mixing = (
            sparse.csr_array(
                tuple(saved[f"{name}{at}"] for at in range(3)), shape=tuple(saved[f"{name}3"])
            )
            for name in ("rows", "mixing")
        )
        units = saved["log_odds"], saved["spans"], saved["sizes"]
        category = saved["category"].tobytes().decode()
        return cls(*units, rows, mixing, int(saved["whole"][0]), category)


@dataclass(frozen=True, eq=False)
class LabelledFeatures:
    name: str
    features: ItemFeatures
    # For each unit, whether the answer was yes, and whether people agree on it.
    truth: np.ndarray
    settled: np.ndarray
