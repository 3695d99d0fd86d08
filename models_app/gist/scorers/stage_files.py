"""A model's stages as a folder."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from models_app.core.model_files import reading_json, write_json
from models_app.gist.scorers import weight_files
from models_app.gist.scorers.calibration import Calibration
from models_app.gist.scorers.ensemble_stage import EnsembleStage
from models_app.gist.scorers.ensembles import read_ensemble
from models_app.gist.scorers.fast import TreeLayer
from models_app.gist.scorers.stages import Stage

LAYERS_FILE = "layers.json"


def write_stages(folder: Path, stages: Sequence[Stage], threshold: float) -> None:
    records = [_write_stage(folder, index, stage) for index, stage in enumerate(stages)]
    record = {"features": weight_files.FEATURES_VERSION, "threshold": threshold, "layers": records}
    write_json(folder / LAYERS_FILE, record)


def read_stages(folder: Path) -> tuple[tuple[Stage, ...], float]:
    """The stages, and the threshold that goes with them."""
    with reading_json(folder / LAYERS_FILE) as record:
        # An ensemble answers for its own files, so one alone outlives a change of features.
        if "ensemble" not in record["layers"][0] or len(record["layers"]) > 1:
            weight_files.require_current_features(record)
        stages = tuple(_read_stage(folder, *numbered) for numbered in enumerate(record["layers"]))
        return stages, float(record["threshold"])


def _write_stage(folder: Path, index: int, stage: Stage) -> dict[str, Any]:
    if isinstance(stage, EnsembleStage):
        (own := folder / f"ensemble-{index}").mkdir()
        stage.ensemble.write(own)
        record = {"ensemble": stage.ensemble.family, "calibration": asdict(stage.calibration)}
        return {"taught": stage.taught, "trust": stage.blend_weights, **record}
    assert isinstance(stage, TreeLayer)
    weight_files.write_featurizer(folder, index, stage.featurizer)
    return {
        "taught": stage.taught,
        "trust": stage.blend_weights,
        "least_evidence": stage.least_evidence,
        "trees": weight_files.write_trees(folder, index, stage.trees),
    }


def _read_stage(folder: Path, index: int, record: dict[str, Any]) -> Stage:
    taught = dict(record["taught"])
    blend_weights = {
        category: float(record["trust"][category]) for category in ("", *record["trust"])
    }
    if "ensemble" in record:
        ensemble = read_ensemble(record["ensemble"], folder / f"ensemble-{index}")
        return EnsembleStage(ensemble, taught, Calibration(**record["calibration"]), blend_weights)
    featurizer = weight_files.read_featurizer(folder, index)
    trees = weight_files.read_trees(folder, index, record["trees"])
    return TreeLayer(featurizer, trees, taught, blend_weights, float(record["least_evidence"]))
