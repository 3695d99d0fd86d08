"""Stages as files: arrays in npz, trees in LightGBM's text format."""

import json
import zlib
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np
from lightgbm import Booster

from models_app.digests import exact_digest
from models_app.gist.blend import Blend
from models_app.gist.calibration import Calibration
from models_app.gist.ensembles import read_ensemble
from models_app.gist.layers import Layer
from models_app.gist.lexicon import Lexicon
from models_app.gist.stages import Stage
from models_app.problems import Problem, gettext_noop

# Raise this whenever a feature changes its meaning or its column.
FEATURES_VERSION = 1
LAYERS_FILE = "layers.json"
_DAMAGE = (OSError, EOFError, ValueError, LookupError, TypeError, BadZipFile, zlib.error)


def write_stages(folder: Path, stages: Sequence[Stage], threshold: float) -> None:
    records = [_write_stage(folder, index, stage) for index, stage in enumerate(stages)]
    record = {"features": FEATURES_VERSION, "threshold": threshold, "layers": records}
    (folder / LAYERS_FILE).write_text(json.dumps(record, indent=1) + "\n", encoding="utf-8")


def read_stages(folder: Path) -> tuple[tuple[Stage, ...], float]:
    """The stages, and the threshold that goes with them."""
    try:
        record = json.loads((folder / LAYERS_FILE).read_text(encoding="utf-8"))
        if record["features"] != FEATURES_VERSION or not record["layers"]:
            raise _damaged(folder / LAYERS_FILE)
        stages = tuple(_read_stage(folder, *numbered) for numbered in enumerate(record["layers"]))
        return stages, float(record["threshold"])
    except _DAMAGE as error:
        raise _damaged(folder / LAYERS_FILE) from error


def _write_stage(folder: Path, index: int, stage: Stage) -> dict[str, Any]:
    if isinstance(stage, Blend):
        (own := folder / f"ensemble-{index}").mkdir()
        stage.ensemble.write(own)
        record = {"ensemble": stage.ensemble.family, "calibration": asdict(stage.calibration)}
        return {"taught": stage.taught, "trust": stage.trust, **record}
    assert isinstance(stage, Layer)
    trees = stage.trees.model_to_string()
    (folder / f"trees-{index}.txt").write_text(trees, encoding="utf-8")
    np.savez_compressed(folder / f"lexicon-{index}.npz", **asdict(stage.lexicon))
    return {"taught": stage.taught, "trust": stage.trust, "trees": exact_digest(trees)}


def _read_stage(folder: Path, index: int, record: dict[str, Any]) -> Stage:
    taught = dict(record["taught"])
    trust = {kind: float(record["trust"][kind]) for kind in ("", *record["trust"])}
    if "ensemble" in record:
        ensemble = read_ensemble(record["ensemble"], folder / f"ensemble-{index}")
        return Blend(ensemble, taught, Calibration(**record["calibration"]), trust)
    lexicon = _read_lexicon(folder / f"lexicon-{index}.npz")
    return Layer(
        lexicon, _read_trees(folder / f"trees-{index}.txt", record["trees"]), taught, trust
    )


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
