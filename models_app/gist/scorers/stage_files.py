"""A model's stages as a folder."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from models_app.core.model_files import reading_arrays, reading_json, write_arrays, write_json
from models_app.gist.features import update_features
from models_app.gist.scorers import weight_files
from models_app.gist.scorers.calibration import Calibration
from models_app.gist.scorers.correction_stage import CorrectionStage
from models_app.gist.scorers.ensemble_stage import EnsembleStage
from models_app.gist.scorers.ensembles import read_ensemble
from models_app.gist.scorers.fast import TreeLayer
from models_app.gist.scorers.holdings.net import SentenceNet
from models_app.gist.scorers.holdings.stage import HoldingsStage, SentenceScorer
from models_app.gist.scorers.stages import Stage
from models_app.gist.scorers.triage import TriageScorer
from models_app.updates.correction import Correction

LAYERS_FILE = "layers.json"
# Of the features that only the starter's stage reads, its citations and speakers among them.
_HOLDINGS_VERSION = 1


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
    if isinstance(stage, CorrectionStage):
        stage.correction.write(folder / f"correction-{index}.npz")
        return {
            "taught": stage.taught,
            "correction": update_features.VERSION,
            "shifts": stage.shifts,
        }
    if isinstance(stage, HoldingsStage):
        weight_files.write_featurizer(folder, index, stage.featurizer)
        write_arrays(folder / f"net-{index}.npz", asdict(stage.scorer.net))
        trees = weight_files.write_trees(folder, index, stage.scorer.trees)
        return {
            "taught": stage.taught,
            "trees": trees,
            "holdings": _HOLDINGS_VERSION,
            "triage": asdict(stage.triage),
        }
    assert isinstance(stage, TreeLayer)
    weight_files.write_featurizer(folder, index, stage.featurizer)
    return {
        "taught": stage.taught,
        "trust": stage.blend_weights,
        "least_evidence": stage.least_evidence,
        "trees": weight_files.write_trees(folder, index, stage.trees),
    } | ({"triage": asdict(stage.triage)} if stage.triage else {})


def _read_stage(folder: Path, index: int, record: dict[str, Any]) -> Stage:
    taught = dict(record["taught"])
    if "correction" in record:
        if record["correction"] != update_features.VERSION:
            raise ValueError(record["correction"])
        shifts = {name: float(shift) for name, shift in dict(record["shifts"]).items()}
        return CorrectionStage(Correction.read(folder / f"correction-{index}.npz"), shifts)
    if "holdings" in record:
        return _read_holdings_stage(folder, index, record)
    blend_weights = {
        category: float(record["trust"][category]) for category in ("", *record["trust"])
    }
    if "ensemble" in record:
        ensemble = read_ensemble(record["ensemble"], folder / f"ensemble-{index}")
        return EnsembleStage(ensemble, taught, Calibration(**record["calibration"]), blend_weights)
    featurizer = weight_files.read_featurizer(folder, index)
    trees = weight_files.read_trees(folder, index, record["trees"])
    triage = _read_triage(record["triage"]) if "triage" in record else None
    least_evidence = float(record["least_evidence"])
    return TreeLayer(featurizer, trees, taught, blend_weights, least_evidence, triage)


def _read_holdings_stage(folder: Path, index: int, record: dict[str, Any]) -> HoldingsStage:
    if record["holdings"] != _HOLDINGS_VERSION:
        raise ValueError(record["holdings"])
    with reading_arrays(folder / f"net-{index}.npz") as arrays:
        net = SentenceNet(**arrays)
    return HoldingsStage(
        weight_files.read_featurizer(folder, index),
        SentenceScorer(weight_files.read_trees(folder, index, record["trees"]), net),
        _read_triage(record["triage"]),
        dict(record["taught"]),
    )


def _read_triage(record: dict[str, Any]) -> TriageScorer:
    return TriageScorer([float(weight) for weight in record["weights"]], float(record["intercept"]))
