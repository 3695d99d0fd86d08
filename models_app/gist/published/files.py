"""An ensemble as files: its recipe and dictionary in JSON, and its arrays in npz."""

import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np

from models_app.gist.published.ensemble import Ensemble
from models_app.gist.published.members import Member
from models_app.gist.published.representation import Representation
from models_app.gist.published.settings import PublishedRecipe
from models_app.gist.published.terms import Arrays
from models_app.gist.published.words import Segmenter
from models_app.problems import Problem, gettext_noop

# Raise this whenever a feature or a net changes its meaning.
FORMAT = 1
_DAMAGE = (OSError, EOFError, ValueError, LookupError, TypeError, BadZipFile, zlib.error)


def write_ensemble(folder: Path, name: str, ensemble: Ensemble) -> None:
    parts = ensemble.representation.fitted | {
        f"member-{index}": member.fitted for index, member in enumerate(ensemble.members)
    }
    flat: dict[str, Any] = {
        f"{part}/{key}": array for part, arrays in parts.items() for key, array in arrays.items()
    }
    np.savez_compressed(folder / f"{name}.npz", **flat)
    record = {
        "recipe": asdict(ensemble.recipe),
        "threshold": ensemble.threshold,
        "stack": list(ensemble.stack),
        "arrays": _shapes(flat),
        "dictionary": ensemble.representation.segmenter.dictionary,
    }
    write_record(folder / f"{name}.json", record)


def read_ensemble(folder: Path, name: str) -> Ensemble:
    with reading(folder / f"{name}.json") as record:
        recipe = PublishedRecipe(**record["recipe"])
        parts = _read_arrays(folder / f"{name}.npz", record["arrays"])
        members = [
            Member(kind, parts.pop(f"member-{index}"))
            for index, kind in enumerate(recipe.member_kinds)
        ]
        representation = Representation(recipe, Segmenter(recipe, record["dictionary"]), parts)
        stack = [float(weight) for weight in record["stack"]]
        return Ensemble(recipe, representation, members, stack, float(record["threshold"]))


def write_record(path: Path, record: dict[str, Any]) -> None:
    text = json.dumps({"format": FORMAT, **record}, ensure_ascii=False)
    path.write_text(text + "\n", encoding="utf-8")


@contextmanager
def reading(path: Path) -> Iterator[dict[str, Any]]:
    """A record. Whatever is amiss with it, now or as it is used, is reported as damage."""
    try:
        record = json.loads(path.read_text(encoding="utf-8"))
        if record["format"] != FORMAT:
            raise _damaged(path)
        yield record
    except _DAMAGE as error:
        raise _damaged(path) from error


def _read_arrays(path: Path, shapes: dict[str, list[int]]) -> dict[str, Arrays]:
    try:
        with path.open("rb") as file, np.load(file) as saved:
            flat = dict(saved)
    except _DAMAGE as error:
        raise _damaged(path) from error
    if _shapes(flat) != shapes:
        raise _damaged(path)
    parts: dict[str, Arrays] = {}
    for name, array in flat.items():
        part, key = name.split("/")
        parts.setdefault(part, {})[key] = array
    return parts


def _shapes(arrays: Arrays) -> dict[str, list[int]]:
    return {name: list(array.shape) for name, array in arrays.items()}


def _damaged(path: Path) -> Problem:
    return Problem(
        gettext_noop("%(file)s is missing, damaged, or from another version of Riyu."),
        file=str(path),
    )
