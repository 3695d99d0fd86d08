"""The parts of a model as files: arrays in npz, and trees in LightGBM's text format."""

import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any, TypeVar
from zipfile import BadZipFile

import numpy as np
from lightgbm import Booster

from models_app.digests import exact_digest
from models_app.gist.lexicon import Lexicon
from models_app.gist.phrases import Phrases
from models_app.gist.reader import Reader
from models_app.problems import Problem, gettext_noop

Arrays = TypeVar("Arrays")

# Raise this whenever a feature changes its meaning or its column.
FEATURES_VERSION = 2
_DAMAGE = (OSError, EOFError, ValueError, LookupError, TypeError, BadZipFile, zlib.error)


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Names the file in whatever goes wrong with it."""
    try:
        yield
    except _DAMAGE as error:
        raise Problem(
            gettext_noop("%(file)s is missing, damaged, or from another version of Riyu."),
            file=str(path),
        ) from error


def require_current(record: dict[str, Any]) -> None:
    if record["features"] != FEATURES_VERSION:
        raise ValueError(record["features"])


def write_arrays(path: Path, arrays: Any) -> None:
    """`arrays` is a dataclass of them."""
    np.savez_compressed(path, **asdict(arrays))


def read_arrays(path: Path, kind: Callable[..., Arrays]) -> Arrays:
    with reading(path), path.open("rb") as file, np.load(file) as saved:
        return kind(**saved)


def write_reader(folder: Path, index: int, reader: Reader) -> None:
    write_arrays(folder / f"lexicon-{index}.npz", reader.lexicon)
    write_arrays(folder / f"phrases-{index}.npz", reader.phrases)


def read_reader(folder: Path, index: int) -> Reader:
    return Reader(
        read_arrays(folder / f"lexicon-{index}.npz", Lexicon),
        read_arrays(folder / f"phrases-{index}.npz", Phrases),
    )


def write_trees(folder: Path, index: int, trees: Booster) -> str:
    """Gives the digest that `read_trees` asks for."""
    text = trees.model_to_string()
    (folder / f"trees-{index}.txt").write_text(text, encoding="utf-8")
    return exact_digest(text)


def read_trees(folder: Path, index: int, digest: str) -> Booster:
    with reading(path := folder / f"trees-{index}.txt"):
        text = path.read_text(encoding="utf-8")
        # LightGBM ends the whole process on some damaged files, so it is only given whole ones.
        if exact_digest(text) != digest:
            raise ValueError(digest)
    return Booster(model_str=text)
