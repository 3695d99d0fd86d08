"""What `fast` and `best` both save: a featurizer in npz, and trees in LightGBM's text format."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

from models_app.core.model_files import reading, reading_arrays, write_arrays
from models_app.digests import exact_digest
from models_app.gist.features.featurizer import Featurizer
from models_app.gist.features.lexicon import Lexicon
from models_app.gist.features.stock_phrases import StockPhrases
from models_app.openmp import import_lightgbm

if TYPE_CHECKING:
    from lightgbm import Booster

# Raise this whenever a feature changes its meaning or its column.
FEATURES_VERSION = 2


def require_current_features(record: dict[str, Any]) -> None:
    if record["features"] != FEATURES_VERSION:
        raise ValueError(record["features"])


def write_featurizer(folder: Path, index: int, featurizer: Featurizer) -> None:
    write_arrays(folder / f"lexicon-{index}.npz", asdict(featurizer.lexicon))
    write_arrays(folder / f"phrases-{index}.npz", asdict(featurizer.phrases))


def read_featurizer(folder: Path, index: int) -> Featurizer:
    with reading_arrays(folder / f"lexicon-{index}.npz") as arrays:
        lexicon = Lexicon(**arrays)
    with reading_arrays(folder / f"phrases-{index}.npz") as arrays:
        return Featurizer(lexicon, StockPhrases(**arrays))


def write_trees(folder: Path, index: int, trees: "Booster") -> str:
    """Gives the digest that `read_trees` asks for."""
    text = trees.model_to_string()
    (folder / f"trees-{index}.txt").write_text(text, encoding="utf-8", newline="")
    return exact_digest(text)


def read_trees(folder: Path, index: int, digest: str) -> "Booster":
    with reading(path := folder / f"trees-{index}.txt"):
        text = path.read_text(encoding="utf-8")
        # LightGBM ends the whole process on some damaged files, so it is only given whole ones.
        if exact_digest(text) != digest:
            raise ValueError(digest)
    return import_lightgbm().Booster(model_str=text)
