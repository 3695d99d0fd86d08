"""Layers as files: arrays in npz, trees in LightGBM's text format."""

import json
import zlib
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from zipfile import BadZipFile

import numpy as np
from lightgbm import Booster

from models_app.digests import exact_digest
from models_app.gist.layers import Layer
from models_app.gist.lexicon import Lexicon
from models_app.problems import Problem, gettext_noop

# Raise this whenever a feature changes its meaning or its column.
FEATURES_VERSION = 1
LAYERS_FILE = "layers.json"
_DAMAGE = (OSError, EOFError, ValueError, LookupError, TypeError, BadZipFile, zlib.error)


def write_layers(folder: Path, layers: Sequence[Layer], threshold: float) -> None:
    records = []
    for index, layer in enumerate(layers):
        trees = layer.trees.model_to_string()
        (folder / f"trees-{index}.txt").write_text(trees, encoding="utf-8")
        np.savez_compressed(folder / f"lexicon-{index}.npz", **asdict(layer.lexicon))
        records.append({"taught": layer.taught, "trust": layer.trust, "trees": exact_digest(trees)})
    record = {"features": FEATURES_VERSION, "threshold": threshold, "layers": records}
    (folder / LAYERS_FILE).write_text(json.dumps(record, indent=1) + "\n", encoding="utf-8")


def read_layers(folder: Path) -> tuple[tuple[Layer, ...], float]:
    """The layers, and the threshold that goes with them."""
    try:
        record = json.loads((folder / LAYERS_FILE).read_text(encoding="utf-8"))
        if record["features"] != FEATURES_VERSION or not record["layers"]:
            raise _damaged(folder / LAYERS_FILE)
        layers = tuple(
            Layer(
                _read_lexicon(folder / f"lexicon-{index}.npz"),
                _read_trees(folder / f"trees-{index}.txt", layer["trees"]),
                dict(layer["taught"]),
                {kind: float(layer["trust"][kind]) for kind in ("", *layer["trust"])},
            )
            for index, layer in enumerate(record["layers"])
        )
        return layers, float(record["threshold"])
    except _DAMAGE as error:
        raise _damaged(folder / LAYERS_FILE) from error


def _read_lexicon(path: Path) -> Lexicon:
    try:
        with path.open("rb") as file, np.load(file) as saved:
            return Lexicon(**saved)
    except _DAMAGE as error:
        raise _damaged(path) from error


def _read_trees(path: Path, digest: str) -> Booster:
    try:
        trees = path.read_text(encoding="utf-8")
    except _DAMAGE as error:
        raise _damaged(path) from error
    # LightGBM ends the whole process on some damaged files, so it is only given whole ones.
    if exact_digest(trees) != digest:
        raise _damaged(path)
    return Booster(model_str=trees)


def _damaged(path: Path) -> Problem:
    return Problem(
        gettext_noop("%(file)s is missing, damaged, or from another version of Riyu."),
        file=str(path),
    )
