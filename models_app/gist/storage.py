"""A model's stages as a folder."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from models_app.gist import files
from models_app.gist.blend import Blend
from models_app.gist.calibration import Calibration
from models_app.gist.ensembles import read_ensemble
from models_app.gist.layers import Layer
from models_app.gist.stages import Stage

LAYERS_FILE = "layers.json"


def write_stages(folder: Path, stages: Sequence[Stage], threshold: float) -> None:
    records = [_write_stage(folder, index, stage) for index, stage in enumerate(stages)]
    record = {"features": files.FEATURES_VERSION, "threshold": threshold, "layers": records}
    (folder / LAYERS_FILE).write_text(json.dumps(record, indent=1) + "\n", encoding="utf-8")


def read_stages(folder: Path) -> tuple[tuple[Stage, ...], float]:
    """The stages, and the threshold that goes with them."""
    with files.reading(folder / LAYERS_FILE):
        record = json.loads((folder / LAYERS_FILE).read_text(encoding="utf-8"))
        # An ensemble answers for its own files, so one alone outlives a change of features.
        if "ensemble" not in record["layers"][0] or len(record["layers"]) > 1:
            files.require_current(record)
        stages = tuple(_read_stage(folder, *numbered) for numbered in enumerate(record["layers"]))
        return stages, float(record["threshold"])


def _write_stage(folder: Path, index: int, stage: Stage) -> dict[str, Any]:
    if isinstance(stage, Blend):
        (own := folder / f"ensemble-{index}").mkdir()
        stage.ensemble.write(own)
        record = {"ensemble": stage.ensemble.family, "calibration": asdict(stage.calibration)}
        return {"taught": stage.taught, "trust": stage.trust, **record}
    assert isinstance(stage, Layer)
    files.write_reader(folder, index, stage.reader)
    return {
        "taught": stage.taught,
        "trust": stage.trust,
        "least_evidence": stage.least_evidence,
        "trees": files.write_trees(folder, index, stage.trees),
    }


def _read_stage(folder: Path, index: int, record: dict[str, Any]) -> Stage:
    taught = dict(record["taught"])
    trust = {kind: float(record["trust"][kind]) for kind in ("", *record["trust"])}
    if "ensemble" in record:
        ensemble = read_ensemble(record["ensemble"], folder / f"ensemble-{index}")
        return Blend(ensemble, taught, Calibration(**record["calibration"]), trust)
    reader = files.read_reader(folder, index)
    trees = files.read_trees(folder, index, record["trees"])
    return Layer(reader, trees, taught, trust, float(record["least_evidence"]))
