"""The neural classifiers. Each reads a window of units and gives log-odds for the middle one."""

import numpy as np
import torch
from scipy import sparse
from torch import Tensor, nn
from torch.nn import functional

from models_app.gist.study.settings import PublishedRecipe
from models_app.gist.study.table import PADDING, UnitTable

_CELLS = {"rnn": nn.RNN, "lstm": nn.LSTM, "gru": nn.GRU}
_KERNELS = (3, 4, 5)


class DenseBody(nn.Module):
    def __init__(self, recipe: PublishedRecipe) -> None:
        super().__init__()
        self.outputs = recipe.width
        inputs = [(2 * recipe.context + 1) * recipe.width, *[recipe.width] * (recipe.layers - 1)]
        self.layers = nn.ModuleList(nn.Linear(size, recipe.width) for size in inputs)

    def forward(self, windows: Tensor) -> Tensor:
        values = windows.flatten(1)
        for layer in self.layers:
            values = layer(values).relu()
        return values


class OneWayBody(nn.Module):
    """Its state at the middle unit, and at the end, where it has read what follows too."""

    def __init__(self, cell: str, recipe: PublishedRecipe) -> None:
        super().__init__()
        self.outputs = 2 * recipe.width
        self.layers = _stack(cell, recipe, recipe.layers, both_ways=False)

    def forward(self, windows: Tensor) -> Tensor:
        states = self.layers(windows)[0]
        return torch.cat([states[:, states.shape[1] // 2], states[:, -1]], 1)


class TwoWayBody(nn.Module):
    """Both directions' states at the middle unit. The top layer stops there, at half the cost."""

    def __init__(self, cell: str, recipe: PublishedRecipe) -> None:
        super().__init__()
        self.outputs = 2 * recipe.width
        below = recipe.layers - 1
        self.below = _stack(cell, recipe, below, both_ways=True) if below else None
        self.dropout = nn.Dropout(recipe.dropout)
        inputs = recipe.width * (2 if below else 1)
        self.onward = _CELLS[cell](inputs, recipe.width, batch_first=True)
        self.back = _CELLS[cell](inputs, recipe.width, batch_first=True)

    def forward(self, windows: Tensor) -> Tensor:
        if self.below:
            windows = self.dropout(self.below(windows)[0])
        middle = windows.shape[1] // 2
        onward = self.onward(windows[:, : middle + 1])[0]
        back = self.back(windows[:, middle:].flip(1))[0]
        return torch.cat([onward[:, -1], back[:, -1]], 1)


class TextCNNBody(nn.Module):
    """Pooling forgets which unit is being judged, so the filters' values there are kept too."""

    def __init__(self, recipe: PublishedRecipe) -> None:
        super().__init__()
        filters = recipe.width // 2
        self.outputs = 2 * filters * len(_KERNELS)
        self.filters = nn.ModuleList(
            nn.Conv1d(recipe.width, filters, size, padding=size // 2) for size in _KERNELS
        )

    def forward(self, windows: Tensor) -> Tensor:
        middle = windows.shape[1] // 2
        maps = [layer(windows.transpose(1, 2)) for layer in self.filters]
        kept = [values for one in maps for values in (one.max(2).values, one[:, :, middle])]
        return torch.cat(kept, 1).relu()


class WindowNet(nn.Module):
    def __init__(self, classifier: str, features: int, recipe: PublishedRecipe) -> None:
        super().__init__()
        self.context = recipe.context
        self.dropout = nn.Dropout(recipe.dropout)
        # A TF-IDF row has length 1; in a dense one, every column has that spread.
        spread = 0.3 if recipe.representation == "tfidf" else 0.5 * features**-0.5
        self.projection = nn.Parameter(torch.randn(features, recipe.width) * spread)
        self.body = _body(classifier, recipe)
        self.head = nn.Linear(self.body.outputs, 1)

    def forward(self, table: UnitTable, rows: np.ndarray) -> Tensor:
        windows = table.windows(rows, self.context)
        # Neighbouring windows share units, and each is projected once. Padding sorts first.
        units, places = np.unique(np.append(windows, PADDING), return_inverse=True)
        projected = functional.pad(self._project(table, units[1:]), (0, 0, 1, 0))
        inputs = functional.embedding(self._tensor(places[:-1].reshape(windows.shape)), projected)
        return self.head(self.dropout(self.body(inputs)))[:, 0].float()

    def _project(self, table: UnitTable, units: np.ndarray) -> Tensor:
        features = table.features[units]
        if not sparse.issparse(features):
            return self.dropout(self._tensor(features)) @ self.projection
        return functional.embedding_bag(
            self._tensor(features.indices).long(),
            self.projection,
            self._tensor(features.indptr[:-1]).long(),
            mode="sum",
            per_sample_weights=self.dropout(self._tensor(features.data)),
        )

    def _tensor(self, array: np.ndarray) -> Tensor:
        return torch.from_numpy(array).to(self.projection.device)


def _body(
    classifier: str, recipe: PublishedRecipe
) -> DenseBody | TextCNNBody | TwoWayBody | OneWayBody:
    if classifier == "dense":
        return DenseBody(recipe)
    if classifier == "textcnn":
        return TextCNNBody(recipe)
    return (
        TwoWayBody(classifier[2:], recipe)
        if classifier.startswith("bi")
        else OneWayBody(classifier, recipe)
    )


def _stack(cell: str, recipe: PublishedRecipe, layers: int, both_ways: bool) -> nn.Module:
    return _CELLS[cell](
        recipe.width,
        recipe.width,
        layers,
        batch_first=True,
        bidirectional=both_ways,
        dropout=recipe.dropout if layers > 1 else 0,
    )
