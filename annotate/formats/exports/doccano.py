"""A file for each annotator, or `all.jsonl` for confirmed labels, as doccano itself exports."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from annotate.formats.answers import Answer
from annotate.formats.exports.entries import Entry, remarks
from annotate.formats.exports.flat import json_line
from annotate.formats.tool_rows import EVERYONE
from annotate.formats.utf16 import to_units


def write_doccano(entries: Iterable[Entry], folder: Path) -> None:
    paths: dict[str, Path] = {}
    for entry in entries:
        for answer in entry.answers:
            if (person := answer.mark.annotator) not in paths:
                paths[person] = _free_path(folder, person)
            with paths[person].open("a", encoding="utf-8", newline="") as file:
                file.write(json_line(entry.about | _label(entry, answer) | remarks(entry, answer)))


def _free_path(folder: Path, person: str) -> Path:
    """Each row names its annotator too, since not every name can be a file's."""
    stem = re.sub(r"[^\w@.+-]|^\.|^readme$", "_", person, flags=re.IGNORECASE)[:50] or EVERYONE
    taken = {path.stem.casefold() for path in folder.iterdir()}
    while stem.casefold() in taken:
        stem += "_"
    return folder / f"{stem}.jsonl"


def _label(entry: Entry, answer: Answer) -> dict[str, Any]:
    if not entry.is_gist:
        return {"label": [answer.label]}
    text = entry.about["text"]
    spans = [[to_units(text, start), to_units(text, end), "gist"] for start, end in answer.spans]
    # To doccano, no spans means not yet labelled.
    return {"label": spans, "choice": answer.label}
