"""A net that reads a whole judgment both ways, and gives log-odds for each sentence."""

from typing import Self

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional


class JudgmentLSTM(nn.Module):
    def __init__(self, features: int, width: int, dropout: float = 0.0) -> None:
        super().__init__()
        self.dropout = dropout
        self.entry = nn.Linear(features, 2 * width)
        # Apart, since one two-way layer would read a short judgment's padding first.
        self.onward = nn.LSTM(2 * width, width, batch_first=True)
        self.back = nn.LSTM(2 * width, width, batch_first=True)
        self.head = nn.Linear(2 * width, 1)

    def forward(self, rows: Tensor, lengths: Tensor) -> Tensor:
        """`rows` is judgments by sentences by features, padded after each judgment's length."""
        alone = functional.gelu(self.entry(self._thinned(rows, self.dropout / 2)))
        places = torch.arange(rows.shape[1], device=rows.device)
        mirror = ((lengths[:, None] - 1 - places) % len(places))[..., None]
        given = self._thinned(alone, self.dropout)
        back = self.back(given.take_along_dim(mirror, 1))[0].take_along_dim(mirror, 1)
        in_context = alone + torch.cat([self.onward(given)[0], back], 2)
        return self.head(self._thinned(in_context, self.dropout))[..., 0].float()

    @torch.no_grad()
    def log_odds(self, rows: np.ndarray) -> np.ndarray:
        place = self.head.weight.device
        given = torch.tensor(rows[None], device=place), torch.tensor([len(rows)], device=place)
        return self(*given)[0].cpu().double().numpy()

    def arrays(self) -> dict[str, np.ndarray]:
        return {name: tensor.cpu().numpy() for name, tensor in self.state_dict().items()}

    @classmethod
    def restored(cls, **arrays: np.ndarray) -> Self:
        doubled, features = arrays["entry.weight"].shape
        # Building a net draws random numbers, and another thread may be training with them.
        with torch.device("meta"):
            net = cls(features, doubled // 2)
        if {name: tensor.shape for name, tensor in net.state_dict().items()} != {
            name: array.shape for name, array in arrays.items()
        }:
            raise ValueError(sorted(arrays))
        net.load_state_dict({name: torch.tensor(one) for name, one in arrays.items()}, assign=True)
        return net.eval()

    def _thinned(self, values: Tensor, share: float) -> Tensor:
        return functional.dropout(values, share, self.training)
