"""An ensemble as files: its recipe and dictionary in JSON, and its arrays in npz."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any

from models_app.core.model_files import (
    damaged_file,
    reading_arrays,
    reading_json,
    write_arrays,
    write_json,
)
from models_app.gist.study.ensemble import VotingEnsemble
from models_app.gist.study.members import EnsembleMember
from models_app.gist.study.representation import Representation
from models_app.gist.study.settings import PublishedRecipe
from models_app.gist.study.terms import Arrays
from models_app.gist.study.words import Segmenter

# Raise this whenever a feature or a net changes its meaning.
FORMAT = 1


def write_ensemble(folder: Path, name: str, ensemble: VotingEnsemble) -> None:
    parts = ensemble.representation.fitted | {
        f"member-{index}": member.fitted for index, member in enumerate(ensemble.members)
    }
    flat: dict[str, Any] = {
        f"{part}/{key}": array for part, arrays in parts.items() for key, array in arrays.items()
    }
    write_arrays(folder / f"{name}.npz", flat)
    record = {
        "recipe": asdict(ensemble.recipe),
        "threshold": ensemble.threshold,
        "stack": list(ensemble.stack),
        "arrays": _shapes(flat),
        "dictionary": ensemble.representation.segmenter.dictionary,
    }
    write_record(folder / f"{name}.json", record)


def read_ensemble(folder: Path, name: str) -> VotingEnsemble:
    with reading_record(folder / f"{name}.json") as record:
        recipe = PublishedRecipe(**record["recipe"])
        parts = _read_arrays(folder / f"{name}.npz", record["arrays"])
        members = [
            EnsembleMember(classifier, parts.pop(f"member-{index}"))
            for index, classifier in enumerate(recipe.member_classifiers)
        ]
        representation = Representation(recipe, Segmenter(recipe, record["dictionary"]), parts)
        stack = [float(weight) for weight in record["stack"]]
        return VotingEnsemble(recipe, representation, members, stack, float(record["threshold"]))


def write_record(path: Path, record: dict[str, Any]) -> None:
    write_json(path, {"format": FORMAT, **record}, indent=None)


@contextmanager
def reading_record(path: Path) -> Iterator[dict[str, Any]]:
    with reading_json(path) as record:
        if record["format"] != FORMAT:
            raise damaged_file(path)
        yield record


def _read_arrays(path: Path, shapes: dict[str, list[int]]) -> dict[str, Arrays]:
    with reading_arrays(path) as flat:
        if _shapes(flat) != shapes:
            raise damaged_file(path)
    parts: dict[str, Arrays] = {}
    for name, array in flat.items():
        part, key = name.split("/")
        parts.setdefault(part, {})[key] = array
    return parts


def _shapes(arrays: Arrays) -> dict[str, list[int]]:
    return {name: list(array.shape) for name, array in arrays.items()}
